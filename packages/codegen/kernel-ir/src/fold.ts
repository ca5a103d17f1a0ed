// Evaluates operations on constants.

import type { Expression, Literal } from './ir.ts';
import type { Op } from './operations.ts';
import { bitWidth, isFloat, type LaneType } from './types.ts';

/** Wraps or rounds a number to the form in which constants of `type` hold it. */
export function normaliseLiteral(type: LaneType, literal: Literal): Literal {
  if (isFloat(type)) return type === 'f32' ? Math.fround(Number(literal)) : Number(literal);
  if (typeof literal === 'number' && !Number.isInteger(literal)) throw new Error(`${literal} is not an ${type}`);
  if (type === 'i64') return BigInt.asIntN(64, BigInt(literal));
  const word = typeof literal === 'number' ? literal : Number(BigInt.asIntN(32, literal));
  const spare = 32 - bitWidth(type);
  return type === 'i1' ? word & 1 : (word << spare) >> spare;
}

type Folds<T> = Partial<Record<Op, (a: T, b: T) => T | boolean>>;

const comparisons: Folds<Literal> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
};

const floatFolds: Folds<number> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  neg: (a) => -a,
  sqrt: Math.sqrt,
};

/** Index arithmetic, which is most of what is folded, needs no bigints. */
const wordFolds: Folds<number> = { add: (a, b) => a + b, sub: (a, b) => a - b, mul: Math.imul, neg: (a) => -a };

const shiftAmount = (amount: bigint): bigint => (amount < 0n || amount > 64n ? 64n : amount);

const integerFolds: Folds<bigint> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => (b === 0n ? -1n : a / b),
  rem: (a, b) => (b === 0n ? a : a % b),
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a < b ? b : a),
  neg: (a) => -a,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << shiftAmount(b),
  shr: (a, b) => a >> shiftAmount(b),
  convert: (a) => a,
};

/** Each unsigned operation is the signed one on operands that are read as unsigned. */
export const signedForms: Partial<Record<Op, Op>> = {
  divU: 'div',
  remU: 'rem',
  minU: 'min',
  maxU: 'max',
  shrU: 'shr',
  ltU: 'lt',
  leU: 'le',
  convertU: 'convert',
};

/** The value of an expression whose operands are all constants, where it is known exactly. It is not yet normalised. */
export function fold({ op, type, operands }: Expression): Literal | undefined {
  if (operands[0].literal === undefined) return undefined;
  const literals: Literal[] = [];
  for (const { literal } of operands) {
    if (literal === undefined) return undefined;
    literals.push(literal);
  }
  const source = operands[0].type;
  const onWords = source === 'i32' ? wordFolds[op] : undefined;
  let result: Literal | boolean | undefined;
  if (onWords) result = onWords(Number(literals[0]), Number(literals[1]));
  else if (isFloat(source)) {
    const [a, b] = literals.map(Number);
    result = op === 'convert' && isFloat(type) ? a : (floatFolds[op] ?? comparisons[op])?.(a, b);
    // A literal does not keep the sign or payload of a NaN.
    if (Number.isNaN(result)) return undefined;
  } else {
    // Going through a double would round twice.
    if (source === 'i64' && type === 'f32') return undefined;
    const signed = signedForms[op];
    const [a, b] = literals.map((value) => (signed ? BigInt.asUintN : BigInt.asIntN)(bitWidth(source), BigInt(value)));
    result = (integerFolds[signed ?? op] ?? comparisons[signed ?? op])?.(a, b);
  }
  return typeof result === 'boolean' ? Number(result) : result;
}
