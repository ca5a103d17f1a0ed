// Resize, and Upsample, which it replaced.
import { dims, f32, i64, type Dim } from '@weft/ir-core';
import {
  conform,
  generate,
  map,
  normaliseAxis,
  range,
  readIntegers,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import {
  cubicKernel,
  elementsOf,
  interpolationType,
  linearKernel,
  resize,
  scaledSize,
} from '@weft/tensor-builder/library';
import type { Resize, ResizedAxis } from '@weft/tensor-builder/library';
import { floatOr, floats, integers, oneOf, optional, type AttributeValues } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

/** One axis, as a coordinate transformation sees it. */
interface Stretch {
  readonly from: Dim;
  readonly to: Dim;
  /** `to` before it is rounded. */
  exactLength(): Scalar;
  /** Divides by the scale. */
  unscale(length: Scalar): Scalar;
  /** The start and the end of the region of interest, as shares of the axis. */
  region(): Scalar[];
}

const halfPixel = (place: Scalar, axis: Stretch): Scalar => axis.unscale(place.add(0.5)).sub(0.5);

/** Where a place in the result lies in the input. */
const transformations = {
  half_pixel: halfPixel,
  half_pixel_symmetric: (place, axis) =>
    halfPixel(place, axis).add(axis.unscale(place.like(axis.to)).sub(axis.from).div(-2)),
  pytorch_half_pixel: (place, axis) => place.like(axis.to).gt(1).select(halfPixel(place, axis), 0),
  align_corners(place, axis) {
    const exactGaps = axis.exactLength().sub(1);
    return exactGaps.gt(0).select(place.mul(dims.sub(axis.from, 1)).div(exactGaps), 0);
  },
  asymmetric: (place, axis) => axis.unscale(place),
  tf_half_pixel_for_nn: (place, axis) => axis.unscale(place.add(0.5)),
  tf_crop_and_resize(place, axis) {
    const [[start, end], last] = [axis.region(), dims.sub(axis.from, 1)];
    const steps = place.like(axis.to).gt(1).select(place, 0.5);
    return steps
      .mul(end.sub(start))
      .mul(last)
      .div(dims.max(dims.sub(axis.to, 1), 1))
      .add(start.mul(last));
  },
} satisfies Record<string, (place: Scalar, axis: Stretch) => Scalar>;

const roundings = {
  round_prefer_floor: (at) => at.sub(0.5).ceil(),
  round_prefer_ceil: (at) => at.add(0.5).floor(),
  floor: (at) => at.floor(),
  ceil: (at) => at.ceil(),
} satisfies Record<string, (at: Scalar) => Scalar>;

const keysOf = <T extends object>(table: T): (keyof T & string)[] => Object.keys(table) as (keyof T & string)[];

const attributes = {
  mode: oneOf('nearest', 'linear', 'cubic'),
  coordinate_transformation_mode: oneOf(...keysOf(transformations)),
  nearest_mode: oneOf(...keysOf(roundings)),
  keep_aspect_ratio_policy: oneOf('stretch', 'not_larger', 'not_smaller'),
  axes: optional(integers),
  antialias: false,
  cubic_coeff_a: -0.75,
  exclude_outside: false,
  extrapolation_value: floatOr(0),
};
type Attributes = AttributeValues<typeof attributes>;

/** The size of each resized axis, and its scale, unless that is just the ratio of the sizes. */
function targetsOf(
  x: Tensor,
  from: readonly Dim[],
  scales: Tensor | undefined,
  sizes: Tensor | undefined,
  op: Attributes,
): [Dim, Tensor?][] {
  const { builder } = x;
  if (scales && !sizes)
    return elementsOf(conform(scales, [from.length])).map((scale, at) => [scaledSize(from[at], scale), scale]);
  if (!sizes || scales) return builder.invalid('Resize needs either scales or sizes');
  const wanted = readIntegers(conform(sizes, [from.length]));
  if (op.keep_aspect_ratio_policy === 'stretch') return wanted.map((size) => [size]);
  const scale = wanted
    .map((size, at) => builder.full([], size, f32).map((value) => value.div(from[at])))
    .reduce((a, b) => map([a, b], (p, q) => (op.keep_aspect_ratio_policy === 'not_larger' ? p.min(q) : p.max(q))));
  return from.map((size) => [readIntegers(scale.map((factor) => factor.mul(size).round().convert(i64)))[0], scale]);
}

function resizeNode([x, ...rest]: [Tensor, ...(Tensor | undefined)[]], op: Attributes): Tensor {
  const { builder } = x;
  const [roi, scales, sizes] = rest.map((input) => (input?.shape.includes(0) ? undefined : input));
  const axes = op.axes?.map((axis) => normaliseAxis(builder, axis, x.rank)) ?? range(x.rank);
  if (new Set(axes).size < axes.length) builder.invalid(`the axes [${axes.join(', ')}] must be distinct`);
  const type = interpolationType(x.type);
  const transformation = op.coordinate_transformation_mode;
  const isCropped = transformation === 'tf_crop_and_resize';
  const bounds =
    isCropped && roi
      ? elementsOf(conform(roi, [2 * axes.length]))
      : range(2 * axes.length).map((at) => builder.full([], at >= axes.length, type));

  const targets = targetsOf(
    x,
    axes.map((axis) => x.shape[axis]),
    scales,
    sizes,
    op,
  );
  const resized = targets.flatMap(([to, scale], at): ResizedAxis[] => {
    const [from, region] = [x.shape[axes[at]], [bounds[at], bounds[axes.length + at]]];
    const isWhole = region.every((bound, side) => bound.splat?.constant === side);
    if (builder.areEqual(from, to) && (!scale || scale.splat?.constant === 1) && isWhole) return [];
    const stretch: Stretch = {
      from,
      to,
      exactLength: () => (scales && scale ? scale.at([]).mul(from).convert(type) : builder.scalar(to, type)),
      // Multiplying first keeps a coordinate that is a whole or a half exact, which decides the nearest element.
      unscale: (length) => (scale ? length.div(scale.at([]).convert(type)) : length.mul(from).div(to)),
      region: () => region.map((bound) => bound.at([]).convert(type)),
    };
    const source = (place: Scalar): Scalar => {
      const coordinate = transformations[transformation](place, stretch);
      // An axis that keeps its size is copied, though this transformation would shift it.
      return transformation === 'tf_half_pixel_for_nn'
        ? stretch.unscale(place.like(1)).eq(1).select(place, coordinate)
        : coordinate;
    };
    const step = op.antialias ? generate(builder, [], () => stretch.unscale(builder.scalar(1, type))) : undefined;
    return [{ axis: axes[at], size: to, source, step }];
  });
  const method = { nearest: roundings[op.nearest_mode], linear: linearKernel, cubic: cubicKernel(op.cubic_coeff_a) }[
    op.mode
  ];
  return resize(x, resized, {
    method,
    excludeOutside: op.exclude_outside,
    outside: isCropped ? op.extrapolation_value : undefined,
  });
}

/** Before opset 11, coordinates are scaled about the first element. The nearest is rounded down, or up along an axis that shrinks. */
function upsample(x: Tensor, scales: readonly Tensor[], mode: string): Tensor {
  const { builder } = x;
  if (scales.length !== x.rank) builder.invalid(`${x} needs ${x.rank} scales, but there are ${scales.length}`);
  const resized = scales.flatMap((scale, axis): ResizedAxis[] => {
    const source = (place: Scalar): Scalar => {
      const factor = scale.at([]).convert(place.type);
      const at = place.div(factor);
      return mode === 'nearest' ? factor.lt(1).select(at.ceil(), at) : at;
    };
    return scale.splat?.constant === 1 ? [] : [{ axis, size: scaledSize(x.shape[axis], scale), source }];
  });
  const method: Resize['method'] = mode === 'nearest' ? roundings.floor : linearKernel;
  return resize(x, resized, { method });
}

const early = { mode: oneOf('nearest', 'linear', 'bilinear') };

export const resizing: readonly Lowering[] = [
  onnx('Upsample(X)', { since: 7, attributes: { ...early, scales: floats } }, ([x], { scales, mode }, { builder }) =>
    upsample(
      x,
      scales.map((scale) => builder.full([], scale, f32)),
      mode,
    ),
  ),
  ...(
    [
      ['Upsample(X, scales)', 9],
      ['Resize(X, scales)', 10],
    ] as const
  ).map(([signature, since]) =>
    onnx(signature, { since, attributes: early }, ([x, scales], { mode }) =>
      upsample(x, elementsOf(conform(scales, [x.rank])), mode),
    ),
  ),
  onnx('Resize(X, roi?, scales?, sizes?)', { since: 11, attributes }, resizeNode),
];
