// The work items of a matrix product, which count through batches, blocks of rows, and units of columns.
import type { Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { unflatten } from '@weft/schedule-core';
import type { ItemWriter } from '../item-writer.ts';

/** Consecutive items that have the same rows. */
export interface ItemRun {
  readonly batch: Value;
  readonly rowBlock: Value;
  readonly firstUnit: Value;
  readonly units: Value;
  /** Whether this thread's run before had the same rows too, so that what it made of them is still in scratch memory. */
  readonly isResumed: Value;
}

export function forEachItemRun(
  k: ItemWriter,
  itemExtents: readonly [Dim, Dim, Dim],
  mostUnits: number,
  body: (run: ItemRun) => void,
): void {
  const [{ b }, extents] = [k, itemExtents.map((extent) => k.value(extent))];
  b.while(
    [k.begin, k.previous],
    ([item]) => b.lt(item, k.end),
    ([item, previous]) => {
      const [batch, rowBlock, firstUnit] = unflatten(b, item, extents);
      const units = b.min(b.min(b.sub(k.end, item), b.sub(extents[2], firstUnit)), mostUnits);
      const isResumed = b.apply('ltU', b.sub(previous, b.sub(item, firstUnit)), extents[2]);
      body({ batch, rowBlock, firstUnit, units, isResumed });
      return [b.add(item, units), item];
    },
  );
}
