// Where weights are arguments, a batch norm's scale is computed after the convolution that it scales, whose kernel then
// can't take it in its epilogue. Vectors that need no other kernel take little memory, so they are computed first.
import { linalg } from '@weft/dialect-linalg';
import type { Block, Operation, Value } from '@weft/ir-core';
import { dependenciesOf } from '../host-blocks.ts';
import { isBarrier, needsKernel } from './group-ops.ts';
import { moveAhead } from './move-ahead.ts';

/** More channels than a layer has. A longer vector is data, which should not be held from the start. */
const MAX_LENGTH = 2 ** 14;

function isShortVector({ tensorType: { shape, isStatic } }: Value): boolean {
  return isStatic && shape.length <= 1 && shape.every((size) => size <= MAX_LENGTH);
}

export function hoistVectors(block: Block): void {
  /** The first kernel since the last barrier. */
  let first: Operation | undefined;
  /** The ops that stand after it, with their positions, and those of them that could not stand before it. */
  const [later, pinned] = [new Map<Operation | undefined, number>(), new Set<Operation | undefined>()];
  block.operations.forEach((op, position) => {
    if (isBarrier(op)) {
      first = undefined;
      later.clear();
      return pinned.clear();
    }
    const isVector = linalg.generic.is(op) && op.operands.every(isShortVector);
    const mayMove = isVector || !needsKernel(op);
    if (!mayMove) first ??= op;
    if (!first) return;
    later.set(op, position);
    if (!mayMove || dependenciesOf(op).some(({ definingOp }) => pinned.has(definingOp))) pinned.add(op);
    else if (isVector) moveAhead([op], first, later);
  });
}
