// Moves ops earlier in their block, with what they need.
import type { Block, Operation } from '@weft/ir-core';
import { dependenciesOf } from '../host-blocks.ts';

/** `later` has the ops that stand after `anchor`, with their positions. Those that move are taken out of it. */
export function moveAhead(
  wanted: readonly (Operation | undefined)[],
  anchor: Operation,
  later: Map<Operation | undefined, number>,
): void {
  const needed = new Set(wanted);
  const moving: [Operation, number][] = [];
  for (const op of needed) {
    const position = later.get(op);
    if (!op || position === undefined) continue;
    later.delete(op);
    moving.push([op, position]);
    for (const { definingOp } of dependenciesOf(op)) needed.add(definingOp);
  }
  for (const [op] of moving.sort(([, a], [, b]) => a - b)) (anchor.block as Block).insert(op, anchor);
}
