// Axes that are known only at run time. The tensor is viewed as three axes, whose sizes are formulas in the chosen one.
import { checkLimit, dims, type Dim } from '@weft/ir-core';
import { perhapsUnit } from '../ops/broadcasting.ts';
import { normaliseAxis, range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';

/** An axis of `x`, which counts from the end if it is negative. A call fails if it is out of range. */
export function checkedAxis({ builder, rank }: Tensor, axis: Dim): Dim {
  if (typeof axis === 'number') return normaliseAxis(builder, axis, rank);
  const explain = (show: (size: Dim) => string): string =>
    `axis ${show(axis)} is out of range for a tensor of rank ${rank}`;
  builder.requireAtMost(-rank, axis, explain);
  builder.requireAtMost(axis, rank - 1, explain);
  return dims.mod(axis, Math.max(rank, 1));
}

/** `size` where `flag` is 1, and 1 where it is 0. As one atom, so that a product of these has one term. */
function sizeIf(flag: Dim, size: Dim): Dim {
  return dims.max(dims.mul(size, flag), dims.sub(1, flag));
}

/** The number of elements before, along and after an axis. */
export function sizesAround(shape: Shape, axis: Dim): [before: Dim, along: Dim, after: Dim] {
  const where = (flag: (at: number) => Dim): Dim => dims.product(shape.map((size, at) => sizeIf(flag(at), size)));
  return [where((at) => dims.less(at, axis)), where((at) => dims.equal(at, axis)), where((at) => dims.less(axis, at))];
}

/** Applies a reduction that may be done one axis after another. `reduceMiddle` is given a tensor of rank 3. */
export function reduceAtRunTime(
  x: Tensor,
  given: readonly Dim[],
  keep: boolean,
  reduceMiddle: (view: Tensor) => Tensor,
): Tensor {
  const { builder, rank, shape } = x;
  if (given.length > rank) builder.invalid(`${given.length} axes of ${x} can't be reduced`);
  checkLimit('runTimeAxes', given.length);
  let result = x;
  let stays: Dim[] = shape.map(() => 1);
  const keptShape = (): Shape => shape.map((size, at) => sizeIf(stays[at], size));
  for (const axis of given.map((each) => checkedAxis(x, each))) {
    result = reduceMiddle(result.reshape(sizesAround(keptShape(), axis)));
    stays = stays.map((flag, at) => dims.min(flag, dims.sub(1, dims.equal(at, axis))));
  }
  builder.requireEqual(dims.sum(stays), rank - given.length, (show) => `the axes ${show(given)} must be distinct`);
  if (keep) return result.reshape(keptShape().map((size) => perhapsUnit(builder, size)));
  const becomes = (at: number, to: number): Dim => dims.min(stays[at], dims.equal(dims.sum(stays.slice(0, at)), to));
  return result.reshape(
    range(rank - given.length).map((to) => dims.product(shape.map((size, at) => sizeIf(becomes(at, to), size)))),
  );
}
