// Ops whose surroundings allow a shorter lowering: those of a softmax and its mask, and the gates of SiLU and GELU.
import { linalg, matchCombiner, type Access, type LoopNest } from '@weft/dialect-linalg';
import { arith, math, scalarValueOf } from '@weft/dialect-standard';
import { AffineMap, type OpDefinition, type Operation, type Value as Source } from '@weft/ir-core';
import { compare, quickErfPlusOne, type ArithmeticOp, type Value } from '@weft/kernel-ir';
import type { Dispatch } from '../dispatch/dispatch.ts';
import { toIndex, type Lowering } from './scalar-ops.ts';

export function idiomFor(dispatch: Dispatch, op: Operation): Lowering | undefined {
  if (op.result.type.text === 'f64') return undefined;
  if (comparesPosition(op)) return comparisonOfWords;
  if (isShiftedExp(dispatch, op)) return shiftedExp;
  if (isSoftmaxDivision(dispatch, op)) return byReciprocal;
  if (isLogistic(op)) return logistic;
  if (isOnePlus(math.erf, op)) return erfPlusOne;
  return isOnePlus(math.tanh, op) ? tanhPlusOne : undefined;
}

/** The argument is at most 0, and its own rounding has already cost as much as that of the product here. */
const shiftedExp: Lowering = (b, [x]) => b.apply('quickExp2', b.mul(x, Math.LOG2E));

/** The divisor is from 1 to the length of the row, so its reciprocal is a normal number. */
const byReciprocal: Lowering = (b, [x, sum]) => b.mul(x, b.div(1, sum));

/** x / (1 + exp(y)) */
const logistic: Lowering = (b, [x, sum]) => {
  const y = argumentOf('exp', sum.op === 'add' ? sum.operands : []);
  if (!y) return b.div(x, sum);
  const exponent = y.op === 'neg' ? b.mul(y.operands[0], -Math.LOG2E) : b.mul(y, Math.LOG2E);
  return b.mul(x, b.apply('quickLogistic', exponent));
};

/** 1 + tanh(x) = 2 / (1 + exp(-2x)), which also avoids the cancellation where x is negative. */
const tanhPlusOne: Lowering = (b, terms) => {
  const x = argumentOf('tanh', terms);
  return x ? b.mul(b.apply('quickLogistic', b.mul(x, -2 * Math.LOG2E)), 2) : b.add(terms[0], terms[1]);
};

/** The sum keeps only the absolute accuracy of erf(x). */
const erfPlusOne: Lowering = (b, terms) => {
  const x = argumentOf('erf', terms);
  if (!x) return b.add(terms[0], terms[1]);
  const constant = x.op === 'mul' || x.op === 'div' ? Number(x.operands[1].literal) : NaN;
  const isScaled = constant >= 1 / 2 && constant <= 2;
  return isScaled ? quickErfPlusOne(b, x.operands[0], x.op === 'mul' ? constant : 1 / constant) : quickErfPlusOne(b, x);
};

/** There is none if the builder has folded the function away. */
function argumentOf(name: ArithmeticOp, terms: readonly Value[]): Value | undefined {
  return terms.find(({ op }) => op === name)?.operands[0];
}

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

/** Whether `op` adds 1 to a function whose result nothing else needs. */
function isOnePlus(definition: OpDefinition, op: Operation | undefined): boolean {
  if (!op || !arith.addf.is(op)) return false;
  const isLone = (value: Source): boolean => value.definingOp?.definition === definition && value.hasOneUse;
  return op.operands.some(isLone) && op.operands.some((value) => scalarValueOf(value) === 1);
}

/** 1 / (1 + exp(y)), or x / (1 + exp(-x)). Any other numerator could magnify a quotient that has been flushed to zero. */
function isLogistic(op: Operation): boolean {
  const [x, sum] = op.operands;
  if (!arith.divf.is(op) || !sum.hasOneUse || !isOnePlus(math.exp, sum.definingOp)) return false;
  const isOfNegation = (term: Source): boolean => arith.negf.match(math.exp.match(term)?.operand)?.operand === x;
  return scalarValueOf(x) === 1 || (sum.definingOp as Operation).operands.some(isOfNegation);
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

/** The input of which `scalar` is the element, if it is one of the body's arguments. */
export function inputOf({ op, inputs }: LoopNest, scalar: Source): Access | undefined {
  return scalar.owner === op.body ? inputs.at(scalar.index) : undefined;
}
