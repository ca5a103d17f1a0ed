// Tables of offsets, which make any operand look like a matrix: an element is at its row's offset plus its column's.
// So a convolution's windows, a transpose or a slice need no code of their own.

import { i32, pointerType, type KernelBuilder, type Operand, type Routine, type Value } from '@weft/kernel-ir';
import { unflatten } from '@weft/schedule-core';
import type { Table } from './block.ts';
import { GROUP, range } from './factor.ts';

/** A loop, and how many elements of an operand one step of it moves by. */
export interface Axis<T> {
  readonly extent: T;
  readonly stride: T;
}

export function offsetAt(b: KernelBuilder, position: Value, axes: readonly Axis<Value>[]): Value {
  const extents = axes.map(({ extent }) => extent);
  return unflatten(b, position, extents).reduce(
    (sum, at, axis) => b.add(sum, b.mul(at, axes[axis].stride)),
    b.index(0),
  );
}

/**
 * Covers the positions from `start` up to `end` with runs. `body` is given where each begins and the most that it may
 * cover, and returns how much it did.
 */
export function forEachRun(
  b: KernelBuilder,
  start: Value,
  end: Value,
  body: (position: Value, remaining: Value) => Value,
): void {
  b.while(
    [start],
    ([position]) => b.lt(position, end),
    ([position]) => [b.add(position, body(position, b.sub(end, position)))],
  );
}

/** Fills a table with the offsets of `count` points from `start` on, then repeats the last `padding` times. */
export function fillOffsets(
  b: KernelBuilder,
  { offsets, runs }: Table,
  axes: readonly Axis<Value>[],
  start: Operand,
  count: Operand,
  padding: number,
): void {
  const loops = axes.length > 0 ? axes : [{ extent: b.index(1), stride: b.index(0) }];
  const layout = loops.flatMap(({ extent, stride }) => [extent, stride]);
  b.call(offsetsRoutine(loops.length), [offsets, runs, start, count, padding, ...layout]);
}

function offsetsRoutine(rank: number): Routine {
  return {
    name: `offsets_${rank}d`,
    parameters: [pointerType, pointerType, ...range(3 + 2 * rank).map(() => i32)],
    results: [],
    build(b, [table, runs, start, count, padding, ...layout]) {
      const axes = range(rank).map((axis) => ({ extent: layout[2 * axis], stride: layout[2 * axis + 1] }));
      const { extent, stride } = axes[rank - 1];
      const steps = b.mul(b.iota(GROUP), stride);
      const isDense = b.convert(b.eq(stride, 1), 'i32');
      forEachRun(b, b.index(0), count, (done, remaining) => {
        const position = b.add(start, done);
        const extents = axes.map((axis) => axis.extent);
        const length = b.min(remaining, b.sub(extent, unflatten(b, position, extents)[rank - 1]));
        // What the last store writes past the run is overwritten by the next run, or by the padding.
        b.for(done, b.add(done, length), GROUP, [b.add(steps, offsetAt(b, position, axes))], (entry, [offsets]) => {
          b.store('i32', table, entry, offsets);
          b.store('i32', runs, entry, b.and(b.sub(b.sub(b.add(done, length), entry), b.iota(GROUP)), isDense));
          return [b.add(offsets, b.mul(stride, GROUP))];
        });
        return length;
      });
      const last = b.loadSplat('i32', table, b.max(b.sub(count, 1), 0), GROUP);
      b.loop(count, b.add(count, padding), GROUP, (entry) => {
        b.store('i32', table, entry, last);
        b.store('i32', runs, entry, b.constant('i32', 0, GROUP));
      });
      return [];
    },
  };
}
