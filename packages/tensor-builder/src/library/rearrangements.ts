// Repeating elements, and moving them by fixed rules.
import { dims, index, type Dim } from '@weft/ir-core';
import { generate } from '../ops/elementwise.ts';
import { broadcast } from '../ops/layout.ts';
import { checkPerAxis, range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { abbreviate } from './size-formulas.ts';

/** Repeats each axis whole, or each of its elements in turn. */
function repeated(x: Tensor, counts: Shape, isWhole: boolean): Tensor {
  const { builder, shape } = x;
  checkPerAxis(builder, shape, { repeats: counts });
  for (const count of counts)
    builder.requireAtMost(0, count, (show) => `the repeats ${show(counts)} must not be negative`);
  const [spread, axes]: [Dim[], number[]] = [[], []];
  shape.forEach((size, axis) => {
    const count = counts[axis];
    const isSplit = size !== 1 && count !== 1;
    axes.push(spread.length + Number(isSplit && isWhole));
    spread.push(...(isSplit ? (isWhole ? [count, size] : [size, count]) : [dims.mul(size, count)]));
  });
  return broadcast(x, spread, axes).reshape(shape.map((size, axis) => dims.mul(size, counts[axis])));
}

/** Copies of `x` side by side, with a count for each axis. */
export function tile(x: Tensor, counts: Shape): Tensor {
  return repeated(x, counts, true);
}

/** Each slice along `axis`, `count` times in a row. */
export function repeatEach(x: Tensor, axis: number, count: Dim): Tensor {
  return repeated(x, x.shape.map((): Dim => 1).with(axis, count), false);
}

/** Moves elements toward the end of each axis by its shift. Those that leave come back at the start. */
export function roll(x: Tensor, shifts: Shape): Tensor {
  const { builder, shape } = x;
  const starts = shape.map((size, axis) =>
    abbreviate(builder, dims.mod(dims.mul(shifts[axis], -1), dims.max(size, 1))),
  );
  return generate(builder, shape, (position) =>
    x.at(
      position.map((at, axis) => {
        if (starts[axis] === 0) return at;
        const from = at.add(starts[axis]);
        return from.lt(shape[axis]).select(from, from.sub(shape[axis]));
      }),
    ),
  );
}

/** Zeroes what lies below, or above, a diagonal of each matrix. `offset` has rank 0, and is positive above the main one. */
export function triangle(x: Tensor, part: 'upper' | 'lower', offset: Tensor): Tensor {
  if (x.rank < 2) x.builder.invalid(`a triangle needs a matrix, not ${x}`);
  return generate(x.builder, x.shape, (position) => {
    const [row, column] = position.slice(-2);
    const isKept = column.sub(row).compare(part === 'upper' ? 'ge' : 'le', offset.at([]).convert(index));
    return isKept.select(x.at(position), 0);
  });
}

/** Which varies more slowly along the channels that hold a block: the channel, or the position in the block. */
export type BlockOrder = 'channel-major' | 'block-major';

function dividedBy({ builder, shape }: Tensor, axis: number, divisor: number): Dim {
  if (divisor < 1) builder.invalid(`a block's size must be positive, not ${divisor}`);
  builder.requireEqual(dims.mod(shape[axis], divisor), 0, (show) => {
    return `axis ${axis} of the shape ${show(shape)} must be a multiple of ${divisor}`;
  });
  return dims.floorDiv(builder.facts.simplify(shape[axis]), divisor);
}

/** Views the last three axes as `parts`, permutes those, and views them as `merged`. */
function regroup(x: Tensor, parts: Shape, permutation: readonly number[], merged: Shape): Tensor {
  const batch = x.shape.slice(0, -3);
  const order = [...range(batch.length), ...permutation.map((axis) => batch.length + axis)];
  return x
    .reshape([...batch, ...parts])
    .transpose(order)
    .reshape([...batch, ...merged]);
}

function imageShape(x: Tensor): Shape {
  return x.rank >= 3 ? x.shape.slice(-3) : x.builder.invalid(`expected channels, height and width, but found ${x}`);
}

/** Trades channels, the third axis from the end, for square blocks of pixels. */
export function depthToSpace(x: Tensor, block: number, order: BlockOrder): Tensor {
  const [, height, width] = imageShape(x);
  const channels = dividedBy(x, x.rank - 3, block * Math.abs(block));
  const merged = [channels, dims.mul(height, block), dims.mul(width, block)];
  return order === 'channel-major'
    ? regroup(x, [channels, block, block, height, width], [0, 3, 1, 4, 2], merged)
    : regroup(x, [block, block, channels, height, width], [2, 3, 0, 4, 1], merged);
}

/** The inverse of `depthToSpace`. */
export function spaceToDepth(x: Tensor, block: number, order: BlockOrder): Tensor {
  const [channels] = imageShape(x);
  const [height, width] = [2, 1].map((fromEnd) => dividedBy(x, x.rank - fromEnd, block));
  const permutation = order === 'channel-major' ? [0, 2, 4, 1, 3] : [2, 4, 0, 1, 3];
  return regroup(x, [channels, height, block, width, block], permutation, [
    dims.mul(channels, block * block),
    height,
    width,
  ]);
}

/** Deals the slices along `axis` out of `groups` equal runs, one from each in turn. */
export function interleaveGroups(x: Tensor, axis: number, groups: number): Tensor {
  const grouped = x.reshape(x.shape.toSpliced(axis, 1, groups, dividedBy(x, axis, groups)));
  return grouped.transpose(range(grouped.rank).toSpliced(axis, 2, axis + 1, axis)).reshape(x.shape);
}
