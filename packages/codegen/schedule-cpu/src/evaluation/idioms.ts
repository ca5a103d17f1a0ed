// Ops whose surroundings allow a shorter lowering: those of a softmax and its mask, and the gate of a tanh GELU.
import { linalg, matchCombiner, type Access, type LoopNest } from '@weft/dialect-linalg';
import { arith, math, scalarValueOf } from '@weft/dialect-standard';
import { AffineMap, type OpDefinition, type Operation, type Value as Source } from '@weft/ir-core';
import { compare, quickExp2 } from '@weft/kernel-ir';
import type { Dispatch } from '../dispatch/dispatch.ts';
import { toIndex, type Lowering } from './scalar-ops.ts';

export function idiomFor(dispatch: Dispatch, op: Operation): Lowering | undefined {
  if (op.result.type.text === 'f64') return undefined;
  if (comparesPosition(op)) return comparisonOfWords;
  if (isShiftedExp(dispatch, op)) return shiftedExp;
  if (isSoftmaxDivision(dispatch, op)) return byReciprocal;
  return isTanhPlusOne(op) ? tanhPlusOne : undefined;
}

/** The argument is at most 0, and its own rounding has already cost as much as that of the product here. */
const shiftedExp: Lowering = (b, [x]) => quickExp2(b, b.mul(x, Math.LOG2E));

/** The divisor is from 1 to the length of the row, so its reciprocal is a normal number. */
const byReciprocal: Lowering = (b, [x, sum]) => b.mul(x, b.div(1, sum));

/** 1 + tanh(x) = 2 / (1 + exp(-2x)), which also avoids the cancellation where x is negative. */
const tanhPlusOne: Lowering = (b, [first, second]) => {
  const tanh = [first, second].find(({ op }) => op === 'tanh');
  if (!tanh) return b.add(first, second);
  const exponent = b.apply('pickMin', b.mul(tanh.operands[0], -2 * Math.LOG2E), 128);
  return b.div(2, b.add(quickExp2(b, exponent), 1));
};

/**
 * A position is strictly between the extremes of 32 bits, so it compares with any integer as it does with that integer
 * saturated. A bound that all lanes share is saturated once, and the vectors are half as long.
 */
const comparisonOfWords: Lowering = (b, operands, op) => {
  const isShared = operands.every(({ lanes }, at) => lanes === 1 || isPosition(op.operands[at]));
  const [x, y] = isShared ? operands.map((operand) => toIndex(b, operand)) : operands;
  return compare(b, arith.cmpi.read(op).predicate, x, y);
};

function comparesPosition(op: Operation): boolean {
  return arith.cmpi.is(op) && op.operands.some(isPosition) && !arith.cmpi.read(op).predicate.startsWith('u');
}

function isPosition({ type, definingOp: op }: Source): boolean {
  return type.text === 'i64' && arith.indexCast.is(op) && linalg.indexOp.is(op?.operands[0].definingOp);
}

function isTanhPlusOne(op: Operation): boolean {
  const isLoneTanh = (value: Source): boolean => math.tanh.is(value.definingOp) && value.hasOneUse;
  return arith.addf.is(op) && op.operands.some(isLoneTanh) && op.operands.some((value) => scalarValueOf(value) === 1);
}

/** exp(x - max(x)) */
function isShiftedExp(dispatch: Dispatch, op: Operation | undefined): boolean {
  const difference = math.exp.match(op)?.operand.definingOp;
  if (!difference || !arith.subf.is(difference)) return false;
  return rowAndItsReduction(dispatch, difference, arith.maximumf, -Infinity) !== undefined;
}

/** e / sum(e), where e is exp(x - max(x)) */
function isSoftmaxDivision(dispatch: Dispatch, op: Operation): boolean {
  const row = arith.divf.is(op) ? rowAndItsReduction(dispatch, op, arith.addf, 0) : undefined;
  return isShiftedExp(dispatch, row && dispatch.producerOf(row)?.op.body.terminator.operands[row.index].definingOp);
}

/** The tensor whose element is `op`'s first operand, if the second is the reduction of that element's row. */
function rowAndItsReduction(
  dispatch: Dispatch,
  op: Operation,
  combiner: OpDefinition,
  identity: number,
): Source | undefined {
  const nest = op.parent && dispatch.producerOf(op.parent.result);
  const [row, reduced] = op.operands.map((operand) => nest && inputOf(nest, operand));
  const reduction = reduced && dispatch.producerOf(reduced.value);
  if (!row?.map.isPermutation || !reduction) return undefined;
  if (reduced.map !== AffineMap.identity(row.map.loopCount, reduction.parallelCount)) return undefined;
  const match = matchCombiner(reduction, reduced.value.index);
  const term = match?.definition === combiner ? inputOf(reduction, match.term) : undefined;
  const initial = linalg.fill.match(reduction.outputs[reduced.value.index].value)?.value;
  const isOfRow = term?.value === row.value && term.map === row.map;
  return isOfRow && initial && scalarValueOf(initial) === identity ? row.value : undefined;
}

function inputOf({ op, inputs }: LoopNest, scalar: Source): Access | undefined {
  return scalar.owner === op.body ? inputs.at(scalar.index) : undefined;
}
