// Sampling images at points that a tensor gives: grid sampling, affine grids and deformable convolution.
import { checkLimit, dims, i32, type Dim } from '@weft/ir-core';
import { workingTypeOf } from '../element-types.ts';
import { generate, map } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { convolution, type ImageConvolution } from './convolution.ts';
import { requireIndexable } from './gathers.ts';
import { cubicKernel, interpolationType, linearKernel } from './interpolation.ts';
import { countPlaces, slidingAxes } from './sliding.ts';

/** The options of `gridSample`. */
export interface GridSampling {
  readonly mode: 'nearest' | 'linear' | 'cubic';
  /** What lies beyond the image's edges. */
  readonly padding: 'zeros' | 'border' | 'reflection';
  /** Whether -1 and 1 are the centres of the outermost elements, rather than their outer edges. */
  readonly alignCorners: boolean;
}

/** The coordinate within an axis of `size` that stands for `at`. With zeros for padding, it stays outside. */
function folded(at: Scalar, size: Dim, { padding, alignCorners }: GridSampling): Scalar {
  const last = dims.sub(size, 1);
  if (padding !== 'reflection') return padding === 'border' ? at.clamp(0, last) : at;
  const [margin, length] = alignCorners ? [0, at.like(dims.max(last, 1))] : [0.5, at.like(size)];
  const phase = at.add(margin).abs().rem(length.mul(2));
  return phase.min(length.mul(2).sub(phase)).sub(margin).clamp(0, last);
}

/**
 * Samples each channel of `x` at `points`, a shape that starts with the batch. `coordinate` gives where a point lies along an
 * axis of the image, in elements. The result has the channels after the batch, and is not yet rounded to the type of `x`.
 */
function sampleAt(
  x: Tensor,
  points: Shape,
  coordinate: (point: Scalar[], axis: number) => Scalar,
  options: GridSampling,
): Tensor {
  const { builder } = x;
  const kernel = { nearest: undefined, linear: linearKernel, cubic: cubicKernel(-0.75) }[options.mode];
  const taps = kernel ? 2 * kernel.radius : 1;
  checkLimit('unrolledTerms', taps ** (x.rank - 2));
  const type = interpolationType(x.type);
  const shape = points.toSpliced(1, 0, x.shape[1]);
  requireIndexable(x, shape);
  // These tables serve every channel. The index -1 marks a tap that reads a zero.
  const tables = x.shape.slice(2).map((size, axis) => {
    const table = (compute: (centre: Scalar, tap: Scalar) => Scalar): Tensor =>
      generate(builder, [taps, ...points], ([tap, ...point]) => {
        const centre = coordinate(point, axis);
        return compute(centre, centre.floor().add(tap.convert(centre.type).sub(taps / 2 - 1)));
      });
    const indices = table((centre, tap) => {
      const at = kernel ? folded(tap, size, options) : folded(centre, size, options).roundEven();
      return at.ge(0).and(at.lt(size)).select(at, -1).convert(i32);
    });
    return { indices, weights: kernel && table((centre, tap) => kernel.weight(tap.sub(centre).abs()).convert(type)) };
  });
  return generate(builder, shape, ([batch, channel, ...place]) => {
    const along = (axis: number, outer: readonly Scalar[]): Scalar => {
      if (axis === tables.length) return x.at([batch, channel, ...outer]).convert(kernel ? type : x.type);
      const { indices, weights } = tables[axis];
      const terms = range(taps).map((tap) => {
        const at = indices.at([tap, batch, ...place]);
        const inner = along(axis + 1, [...outer, at]);
        const term = weights ? inner.mul(weights.at([tap, batch, ...place])) : inner;
        return options.padding === 'zeros' ? at.lt(0).select(0, term) : term;
      });
      return terms.reduce((a, b) => a.add(b));
    };
    return along(0, []);
  });
}

/** The last axis of `grid` holds a point's coordinates, from -1 to 1, with that along the image's last axis first. */
export function gridSample(x: Tensor, grid: Tensor, options: GridSampling): Tensor {
  const { builder } = x;
  const rank = x.rank - 2;
  if (rank < 1 || grid.rank !== x.rank) builder.invalid(`the image ${x} can't be sampled by the grid ${grid}`);
  const points = [x.shape[0], ...grid.shape.slice(1, -1)];
  const coordinates = conform(grid, [...points, rank]);
  const coordinate = (point: Scalar[], axis: number): Scalar => {
    const size = x.shape[axis + 2];
    const share = coordinates
      .at([...point, rank - 1 - axis])
      .convert(interpolationType(grid.type))
      .add(1);
    return options.alignCorners ? share.div(2).mul(dims.sub(size, 1)) : share.mul(size).sub(1).div(2);
  };
  return sampleAt(x, points, coordinate, options).convert(x.type);
}

/** The grid that applies each affine matrix to an image of `shape`, whose axes are the batch, the channels and then space. */
export function affineGrid(matrices: Tensor, shape: Shape, alignCorners: boolean): Tensor {
  const { builder, type } = matrices;
  const [batch, , ...image] = shape;
  const rank = image.length;
  if (rank !== 2 && rank !== 3) builder.invalid(`an affine grid needs 4 or 5 sizes, not ${shape.length}`);
  const theta = conform(matrices, [batch, rank, rank + 1]).convert(workingTypeOf(type));
  return generate(builder, [theta.shape[0], ...image, rank], ([at, ...position]) => {
    const entry = (column: number): Scalar => theta.at([at, position[rank], column]);
    const terms = image.map((size, axis) => {
      const centred = position[axis].mul(2).add(1).sub(size).convert(theta.type);
      return centred.div(alignCorners ? dims.max(dims.sub(size, 1), 1) : size).mul(entry(rank - 1 - axis));
    });
    return terms
      .reduceRight((a, b) => a.add(b))
      .add(entry(rank))
      .convert(type);
  });
}

export interface Deformation {
  /** For each group of channels, each tap and each axis of the image, a map of how far that tap is moved. */
  readonly offsets: Tensor;
  /** Likewise, a factor for each tap. */
  readonly mask: Tensor | undefined;
  readonly groups: number;
}

/** A convolution whose taps are moved and scaled. They are gathered as channels, which a convolution of one tap then sums. */
export function deformableConvolution(
  x: Tensor,
  weights: Tensor,
  bias: Tensor | undefined,
  { offsets, mask, groups }: Deformation,
  options: ImageConvolution,
): Tensor {
  const { builder } = x;
  const [[batch, channels, ...image], [outputs, inputs, ...sizes]] = [x.shape, weights.shape];
  if (x.rank < 3 || weights.rank !== x.rank)
    builder.invalid(`the input ${x} and the weights ${weights} must have one rank, at least 3`);
  if (groups < 1) builder.invalid(`a convolution can't have ${groups} groups of offsets`);
  const axes = slidingAxes(x, sizes, options);
  const [places, taps, images] = [countPlaces(x, axes), dims.product(sizes), dims.mul(batch, groups)];
  const perTap = (tensor: Tensor, count: number): Tensor =>
    conform(tensor, [batch, dims.product([groups, taps, count]), ...places]).reshape([
      images,
      ...sizes,
      count,
      ...places,
    ]);
  const moves = perTap(offsets, axes.length);
  const coordinate = ([at, ...position]: Scalar[], axis: number): Scalar => {
    const [tap, place] = [position.slice(0, axes.length), position.slice(axes.length)];
    const { stride, dilation, low } = axes[axis];
    const move = moves.at([at, ...tap, axis, ...place]).convert(interpolationType(x.type));
    return place[axis].mul(stride).add(tap[axis].mul(dilation)).sub(low).convert(move.type).add(move);
  };
  const grouped = x.reshape([images, dims.floorDiv(channels, groups), ...image]);
  let samples = sampleAt(grouped, [images, ...sizes, ...places], coordinate, {
    mode: 'linear',
    padding: 'zeros',
    alignCorners: true,
  });
  if (mask) {
    const factors = perTap(mask, 1).reshape([images, 1, ...sizes, ...places]);
    samples = map([samples, factors], (sample, factor) => sample.mul(factor.convert(sample.type)));
  }
  const [ones, zeros] = [1, 0].map((value) => axes.map(() => value));
  return convolution(
    samples.reshape([batch, dims.mul(channels, taps), ...places]),
    weights.reshape([outputs, dims.mul(inputs, taps), ...ones]),
    bias,
    { strides: ones, dilations: ones, low: zeros, high: zeros, groups: options.groups },
  ).convert(x.type);
}
