// Pooling whose windows follow from the sizes of its input and its result.
import { dims, i32, i64, index, type Dim } from '@weft/ir-core';
import { workingTypeOf, type ElementType } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { reduce } from '../ops/reduction.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range, type Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { requireIndexable } from './gathers.ts';
import {
  adding,
  averagePool,
  keepingGreatest,
  leastOf,
  maxPool,
  maxPoolIndices,
  ordinalIn,
  quotient,
  type Pool,
} from './pooling.ts';
import { filterAxis, filterAxisGradient, indexTable, type Filter } from './resampling.ts';

/** The last `count` axes of `x`. */
function imageAxes(x: Tensor, count: number): number[] {
  if (count > x.rank) x.builder.invalid(`${x} has too few axes for an image with ${count}`);
  return range(x.rank).slice(x.rank - count);
}

/** The sum over the last `count` axes, which are kept. It is in f32 if `x` is of a narrower float. */
export function globalSum(x: Tensor, count: number): Tensor {
  const axes = imageAxes(x, count);
  const [sums] = reduce([x.convert(workingTypeOf(x.type))], [0], axes, adding);
  return sums.reshape([...sums.shape, ...axes.map(() => 1)]);
}

/** The ordinary pool that does the same, if each size divides the image's. */
function regularPool(image: Shape, sizes: Shape): Pool | undefined {
  const strides = sizes.map((size, at) =>
    size !== 0 && dims.mod(image[at], size) === 0 ? dims.floorDiv(image[at], size) : 0,
  );
  if (!strides.every((stride): stride is number => typeof stride === 'number' && stride > 0)) return undefined;
  return { sizes: strides, strides, dilations: sizes.map(() => 1), low: sizes.map(() => 0), high: sizes.map(() => 0) };
}

/** Where a window starts and ends, when `from` elements are pooled to `to`. */
function edgesOf(place: Scalar, from: Dim, to: Dim): [Scalar, Scalar] {
  return [place.mul(from).div(to), place.add(1).mul(from).add(dims.sub(to, 1)).div(to)];
}

/** The length of the longest window, or at most. */
function longestWindow(from: Dim, to: Dim): Dim {
  if (to === 1) return from;
  if (typeof from !== 'number' || typeof to !== 'number') return dims.add(dims.ceilDiv(from, dims.max(to, 1)), 1);
  if (from === 0 || to === 0) return 1;
  // A window starts at a multiple of this, in units of 1 / to, and so at most that far short of the next element.
  let [step, rest] = [from, to];
  while (rest > 0) [step, rest] = [rest, step % rest];
  return Math.ceil((from + to - step) / to);
}

function summingFilter(builder: TensorBuilder, from: Dim, to: Dim, type: ElementType): Required<Filter> {
  return {
    first: indexTable(builder, to, (place) => edgesOf(place, from, to)[0]),
    counts: indexTable(builder, to, (place) => edgesOf(place, from, to).reduce((start, end) => end.sub(start))),
    weights: builder.full([longestWindow(from, to), to], 1, type),
  };
}

function averagingFilter(builder: TensorBuilder, from: Dim, to: Dim, type: ElementType): Filter {
  const { first, counts, weights } = summingFilter(builder, from, to, type);
  const shares = generate(builder, weights.shape, ([tap, place]) => {
    const count = counts.at([place]);
    return count.gt(tap.convert(i32)).select(builder.scalar(1, type).div(count.convert(type)), 0);
  });
  return { first, weights: shares };
}

/** Averages the last axes down, or up, to `sizes`. */
export function adaptiveAveragePool(x: Tensor, sizes: Shape): Tensor {
  const { builder } = x;
  const axes = imageAxes(x, sizes.length);
  const image = axes.map((axis) => x.shape[axis]);
  const type = workingTypeOf(x.type);
  builder.requireSizes(sizes);
  if (sizes.every((size, at) => builder.areEqual(size, image[at]))) return x;
  if (sizes.every((size) => size === 1))
    return quotient(globalSum(x, sizes.length), builder.full([], dims.product(image), type), x.type);
  const pool = regularPool(image, sizes);
  if (pool) return averagePool(x, pool, 'image');
  requireIndexable(x, [...x.shape.slice(0, axes[0]), ...sizes]);
  // One division at the end keeps a mean exact wherever its sum is, as that of a flat image.
  const filters = axes.flatMap((axis, at) =>
    builder.areEqual(image[at], sizes[at]) ? [] : { axis, ...summingFilter(builder, image[at], sizes[at], type) },
  );
  const sums = filters.reduce((y, filter) => filterAxis(y, filter.axis, filter), x);
  const counts = generate(builder, sizes, (position) =>
    filters
      .map((filter) => filter.counts.at([position[filter.axis - axes[0]]]).convert(type))
      .reduce((a, b) => a.mul(b)),
  );
  return quotient(sums, counts, x.type);
}

/** The gradient of `adaptiveAveragePool` of an image with `rank` axes in a tensor of `shape`, given that of its result. */
export function adaptiveAveragePoolGradient(gradient: Tensor, shape: Shape, rank: number): Tensor {
  if (gradient.rank !== shape.length)
    gradient.builder.invalid(`the gradient ${gradient} must have the rank of the input, ${shape.length}`);
  const { builder, type } = gradient;
  const spread = imageAxes(gradient, rank).reduce((y, axis) => {
    return filterAxisGradient(
      y,
      axis,
      shape[axis],
      averagingFilter(builder, shape[axis], y.shape[axis], workingTypeOf(type)),
    );
  }, gradient);
  return conform(spread, shape).convert(type);
}

/**
 * The maximum of each window and its `i64` ordinal in the image. For a position in the result, `edges` gives where the window
 * starts and ends along each of the last axes. No window is longer than `longest`.
 */
function maxOfWindows(
  x: Tensor,
  sizes: Shape,
  longest: Shape,
  edges: (position: Scalar[]) => Scalar[][],
): [Tensor, Tensor] {
  const { builder, rank } = x;
  const [leading, image] = [x.shape.slice(0, rank - sizes.length), x.shape.slice(rank - sizes.length)];
  const shape = [...leading, ...sizes, ...longest];
  requireIndexable(x, shape);
  // A short window repeats its last element, which changes neither result.
  const taps = (read: (position: Scalar[]) => Scalar): Tensor =>
    generate(builder, shape, (position) => {
      const inner = edges(position.slice(0, rank)).map(([start, end], at) =>
        start.add(position[rank + at]).min(end.sub(1)),
      );
      return read([...position.slice(0, leading.length), ...inner]);
    });
  const values = (): Tensor => taps((position) => x.at(position));
  const ordinals = taps((position) => ordinalIn(image, position.slice(leading.length)).convert(i32));
  const axes = range(sizes.length).map((at) => rank + at);
  return [
    reduce([values()], [leastOf(x.type)], axes, ([a], [b]) => [a.max(b)])[0],
    reduce([values(), ordinals], [leastOf(x.type), -1], axes, keepingGreatest)[1].convert(i64),
  ];
}

/** The maxima of the last axes, pooled to `sizes`, and their `i64` ordinals in the image. */
export function adaptiveMaxPool(x: Tensor, sizes: Shape): [Tensor, Tensor] {
  const axes = imageAxes(x, sizes.length);
  if (axes.length === 0) return [x, x.builder.full(x.shape, 0, i64)];
  const image = axes.map((axis) => x.shape[axis]);
  x.builder.requireSizes(sizes);
  const pool = regularPool(image, sizes);
  if (pool) return [maxPool(x, pool), maxPoolIndices(x, pool)];
  const longest = sizes.map((size, at) => longestWindow(image[at], size));
  return maxOfWindows(x, sizes, longest, (position) =>
    axes.map((axis, at) => edgesOf(position[axis], image[at], sizes[at])),
  );
}

/**
 * Likewise for windows of the sizes `window`, spread evenly but for a shift from 0 to 1. `shiftAt` gives that for a position
 * in the leading axes and an axis of the image.
 */
export function fractionalMaxPool(
  x: Tensor,
  sizes: Shape,
  window: Shape,
  shiftAt: (leading: Scalar[], axis: number) => Scalar,
): [Tensor, Tensor] {
  const axes = imageAxes(x, sizes.length);
  const slack = axes.map((axis, at) => {
    x.builder.requireAtMost(dims.add(sizes[at], window[at]), dims.add(x.shape[axis], 1), (show) => {
      return `${show(sizes)} windows of ${show(window)} don't fit in ${show(x.shape)}`;
    });
    return dims.sub(x.shape[axis], window[at]);
  });
  return maxOfWindows(x, sizes, window, (position) =>
    axes.map((axis, at) => {
      const shift = shiftAt(position.slice(0, axes[0]), at);
      const last = dims.sub(sizes[at], 1);
      const step = shift.like(slack[at]).div(dims.max(last, 1));
      const spread = position[axis]
        .convert(shift.type)
        .add(shift)
        .mul(step)
        .convert(index)
        .sub(shift.mul(step).convert(index));
      const start = position[axis].eq(last).select(spread.like(slack[at]), spread);
      return [start, start.add(window[at])];
    }),
  );
}
