// What a contraction's sums start from, and the type in which they are taken.
import { linalg, type LoopNest } from '@weft/dialect-linalg';
import { denseValueOf, scalarValueOf } from '@weft/dialect-standard';
import type { Value } from '@weft/ir-core';
import { bitWidth, computeType, type NumberType } from '@weft/kernel-ir';
import { storageOf } from './views.ts';

/** Whether a tensor is known to hold zeros. Sums begin at +0, so adding a zero of either sign changes nothing. */
export function isZero(tensor: Value): boolean {
  const op = tensor.definingOp;
  if (op && linalg.fill.is(op)) return Number(scalarValueOf(op.operands[0])) === 0;
  const dense = denseValueOf(tensor);
  return dense?.isSplat === true && Number(dense.at(0)) === 0;
}

/** Sums of narrow integers wrap to the same bits when they are taken in 32. */
export function sumTypeOf(nest: LoopNest): NumberType | undefined {
  const { result } = nest.op;
  const type = computeType(storageOf(result));
  if (type === 'i1' || result.tensorType.element.kind === 'index') return undefined;
  return bitWidth(type) < 32 ? 'i32' : type;
}
