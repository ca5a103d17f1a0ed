// Resizing along any axes. A frontend says where each result lies in the input, and this samples there.
import { dims, i32, i64, type Dim } from '@weft/ir-core';
import { isIntegral, type ElementType } from '../element-types.ts';
import { generate, map } from '../ops/elementwise.ts';
import { reduce } from '../ops/reduction.ts';
import { readIntegers } from '../read-back.ts';
import type { Scalar } from '../scalar/scalar.ts';
import type { Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { interpolationType, type InterpolationKernel } from './interpolation.ts';
import { adding } from './pooling.ts';
import { filterAxis, filterAxisGradient, indexTable, type Filter } from './resampling.ts';

/** An axis to resize, and its new size. */
export interface ResizedAxis {
  readonly axis: number;
  readonly size: Dim;
  /** Where a place in the result lies in the input. Both are of the image's `interpolationType`. */
  source(place: Scalar): Scalar;
  /** For antialiasing: how far apart the results lie in the input, as a tensor of rank 0. Above 1, it widens the kernel. */
  readonly step?: Tensor;
}

/** How `resize` samples. */
export interface Resize {
  /** A kernel, or a function that rounds a coordinate to that of the one element to take. */
  readonly method: InterpolationKernel | ((coordinate: Scalar) => Scalar);
  /** Whether taps beyond the edges are left out, rather than repeat the edge. */
  readonly excludeOutside?: boolean;
  /** The result where the point sampled is outside the input. */
  readonly outside?: number;
}

/** A scale that is a multiple of the inverse of this gives exact products, so its sizes are a formula. */
const EXACT_DENOMINATOR = 256;

/** `size` times a scale of rank 0, multiplied in the scale's type and rounded down. */
export function scaledSize(size: Dim, scale: Tensor): Dim {
  const { builder } = scale;
  const known = scale.splat?.constant;
  if (typeof known === 'number' && !(known > 0 && known < Infinity))
    builder.invalid(`the scale ${known} must be positive`);
  if (typeof known === 'number' && typeof size !== 'number') {
    for (let denominator = 1; denominator <= EXACT_DENOMINATOR; denominator *= 2)
      if (Number.isInteger(known * denominator)) return dims.floorDiv(dims.mul(size, known * denominator), denominator);
  }
  return readIntegers(scale.map((factor) => factor.mul(size).floor().convert(i64)))[0];
}

function tapCount(from: Dim, { size, step }: ResizedAxis, { radius }: InterpolationKernel): Dim {
  const known = step ? step.splat?.constant : 1;
  if (typeof known === 'number') return Math.ceil(2 * radius * Math.max(known, 1));
  // However the result's size was rounded, a step is at most `from / (size - 1)`, or twice `from` for one result.
  return dims.max(dims.ceilDiv(dims.mul(from, 4 * radius), dims.max(dims.mul(dims.sub(size, 1), 2), 1)), 2 * radius);
}

function filterOf(builder: TensorBuilder, from: Dim, resized: ResizedAxis, options: Resize, type: ElementType): Filter {
  const { method, excludeOutside } = options;
  const { size, step } = resized;
  const centre = (place: Scalar): Scalar => resized.source(place.convert(type));
  if (typeof method === 'function')
    return {
      first: indexTable(builder, size, (place) => method(centre(place))),
      weights: builder.full([1, size], 1, type),
    };
  const width = (): Scalar => (step ? step.at([]).max(1) : builder.scalar(1, type));
  const start = (place: Scalar): Scalar =>
    step
      ? centre(place).sub(width().mul(method.radius)).floor().add(1)
      : centre(place)
          .floor()
          .sub(method.radius - 1);
  const first = indexTable(builder, size, start);
  const weights = generate(builder, [tapCount(from, resized, method), size], ([tap, place]) => {
    const at = first.at([place]).add(tap.convert(i32));
    const weight = method.weight(at.convert(type).sub(centre(place)).abs().div(width()));
    return excludeOutside ? at.ge(0).and(at.lt(from)).select(weight, 0) : weight;
  });
  if (!step && !excludeOutside) return { first, weights };
  const [totals] = reduce([weights], [0], [0], adding);
  return { first, weights: map([weights, totals], (weight, total) => total.eq(0).select(weight, weight.div(total))) };
}

/** Samples `x` at new positions along some axes. */
export function resize(x: Tensor, axes: readonly ResizedAxis[], options: Resize): Tensor {
  const { builder } = x;
  const { method, outside } = options;
  const type = interpolationType(x.type);
  const shape = axes.reduce((sizes, { axis, size }) => sizes.with(axis, size), x.shape);
  builder.requireSizes(shape);
  for (const { axis, size } of axes)
    builder.requireAtMost(
      dims.min(size, 1),
      x.shape[axis],
      (show) => `the empty ${show(x.shape)} can't be resized to ${show(shape)}`,
    );
  if (axes.length === 0) return x;
  if (shape.includes(0)) return builder.full(shape, 0, x.type);

  const filters = axes.map((resized) => ({
    ...resized,
    filter: filterOf(builder, x.shape[resized.axis], resized, options, type),
  }));
  let result: Tensor;
  if (typeof method === 'function') {
    result = generate(builder, shape, (position) =>
      x.at(filters.reduce((at, { axis, filter }) => at.with(axis, filter.first.at([position[axis]])), position)),
    );
  } else {
    // The last axis is gathered one element at a time, so its turn comes when the tensor is smallest.
    const shrinks = filters.some(({ axis, size }) => builder.isAtMost(dims.add(size, 1), x.shape[axis]));
    const ordered = filters.toSorted((a, b) => (shrinks ? a.axis - b.axis : b.axis - a.axis));
    const sums = ordered.reduce((y, { axis, filter }) => filterAxis(y, axis, filter), x);
    result = (isIntegral(x.type) ? sums.map((sum) => sum.roundEven()) : sums).convert(x.type);
  }
  if (outside === undefined) return result;
  return generate(builder, shape, (position) => {
    const tests = axes.map((resized) => {
      const coordinate = resized.source(position[resized.axis].convert(type));
      return coordinate.lt(0).or(coordinate.gt(dims.sub(x.shape[resized.axis], 1)));
    });
    return tests.reduce((a, b) => a.or(b)).select(builder.scalar(outside, type).convert(x.type), result.at(position));
  });
}

/** The gradient of `resize` of a tensor of `shape`, given that of its result. */
export function resizeGradient(gradient: Tensor, shape: Shape, axes: readonly ResizedAxis[], options: Resize): Tensor {
  const { builder, type } = gradient;
  const spread = axes.reduce((y, resized) => {
    const from = shape[resized.axis];
    return filterAxisGradient(
      y,
      resized.axis,
      from,
      filterOf(builder, from, resized, options, interpolationType(type)),
    );
  }, gradient);
  return spread.convert(type);
}
