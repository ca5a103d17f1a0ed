// Where weights are arguments, a batch norm's scale is computed after the convolution that it scales, whose kernel then
// can't take it in its epilogue. Vectors that need no other kernel take little memory, so they are computed first.
import { linalg } from '@weft/dialect-linalg';
import type { Block, Operation, Value } from '@weft/ir-core';
import { dependenciesOf } from '../host-blocks.ts';
import { isBarrier, needsKernel } from './group-ops.ts';

/** More channels than a layer has. A longer vector is data, which should not be held from the start. */
const MAX_LENGTH = 2 ** 14;

function isShortVector({ tensorType: { shape, isStatic } }: Value): boolean {
  return isStatic && shape.length <= 1 && shape.every((size) => size <= MAX_LENGTH);
}

export function hoistVectors(block: Block): void {
  /** The first kernel since the last barrier. */
  let first: Operation | undefined;
  /** The ops that stand after it, and whether each could stand before it. */
  const later = new Map<Operation | undefined, { isMovable: boolean; position: number }>();
  block.operations.forEach((op, position) => {
    if (isBarrier(op)) {
      first = undefined;
      return later.clear();
    }
    const isVector = linalg.generic.is(op) && op.operands.every(isShortVector);
    const mayMove = isVector || !needsKernel(op);
    if (!mayMove) first ??= op;
    if (!first) return;
    const isMovable = mayMove && dependenciesOf(op).every(({ definingOp }) => later.get(definingOp)?.isMovable ?? true);
    later.set(op, { isMovable, position });
    if (!isMovable || !isVector) return;

    const moving: [Operation, number][] = [];
    const needed = new Set<Operation | undefined>([op]);
    for (const each of needed) {
      const place = later.get(each);
      if (!each || !place) continue;
      later.delete(each);
      moving.push([each, place.position]);
      for (const { definingOp } of dependenciesOf(each)) needed.add(definingOp);
    }
    for (const [each] of moving.sort(([, a], [, b]) => a - b)) block.insert(each, first);
  });
}
