// Computes an expression for many threads at once, by the definitions that emitters are tested against.
import { bitWidth, isFloat, type ArithmeticOp, type Expression, type Literal } from '@weft/kernel-ir';
import type { IntegerType, NumberType, Op } from '@weft/kernel-ir';
import { convert, floatDefinitions, integerDefinitions, literalOf } from '../emitter/definitions.ts';
import type { Elements } from './memory.ts';

export type Step = (threads: readonly number[], results: Elements, x: Elements, y: Elements, z: Elements) => void;
type Scalar = (x: Literal, y: Literal, z: Literal) => Literal;

/** The simulator computes any other function of floats with the kernel IR's own library. */
const FLOATS: Partial<Record<Op, (x: number, y: number, z: number) => number | boolean>> = {
  ...floatDefinitions,
  eq: (x, y) => x === y,
  ne: (x, y) => x !== y,
  lt: (x, y) => x < y,
  le: (x, y) => x <= y,
  mulAdd: (x, y, z) => x * y + z,
  exp: Math.exp,
  quickExp2: (x) => 2 ** x,
};

/** Undefined for an expression that must be lowered first. */
export function stepOf(expression: Expression): Step | undefined {
  const { op, operands } = expression;
  const common = COMMON[`${op} ${operands[operands.length - 1].type}`];
  if (common) return common as Step;
  const scalar = scalarOf(expression);
  if (!scalar) return undefined;
  return (threads, results, x, y, z) => {
    for (const thread of threads) results[thread] = scalar(x[thread], y[thread], z[thread]);
  };
}

function scalarOf({ op, type, operands }: Expression): Scalar | undefined {
  const [from, to] = [operands[0].type, type] as NumberType[];
  if (op === 'select') return (x, y, z) => (x ? y : z);
  if (op === 'convert' || op === 'convertU') return (x) => convert(x, from, to, op === 'convert');
  if (op === 'bitcast') {
    const [narrow, wide] = [new Int32Array(1), new BigInt64Array(1)];
    const views = { i32: narrow, i64: wide, f32: new Float32Array(narrow.buffer), f64: new Float64Array(wide.buffer) };
    const [source, result]: Elements[] = [from, to].map((each) => views[each as keyof typeof views]);
    return (x) => ((source[0] = x), result[0]);
  }
  if (isFloat(from)) {
    const [define, round] = [FLOATS[op], to === 'f32' ? Math.fround : Number];
    return define && ((x, y, z) => round(Number(define(x as number, y as number, z as number))));
  }
  const define = integerDefinitions(bitWidth(from))[op as ArithmeticOp];
  const signed = (x: Literal): bigint => BigInt(from === 'i1' ? -x : x);
  return define && ((x, y) => literalOf(to as IntegerType, BigInt(define(signed(x), signed(y)))));
}

type Numbers = Float64Array;
type Loop = (threads: readonly number[], results: Numbers, x: Numbers, y: Numbers, z: Numbers) => void;

const select: Loop = (all, r, x, y, z) => all.forEach((t) => (r[t] = x[t] ? y[t] : z[t]));
const and: Loop = (all, r, x, y) => all.forEach((t) => (r[t] = x[t] & y[t]));

/** Nearly all the time goes to these, by their last operand's type. A loop of its own lets the engine compile each tightly. */
const COMMON: Partial<Record<string, Loop>> = {
  'add i32': (all, r, x, y) => all.forEach((t) => (r[t] = (x[t] + y[t]) | 0)),
  'sub i32': (all, r, x, y) => all.forEach((t) => (r[t] = (x[t] - y[t]) | 0)),
  'mul i32': (all, r, x, y) => all.forEach((t) => (r[t] = Math.imul(x[t], y[t]))),
  'divU i32': (all, r, x, y) => all.forEach((t) => (r[t] = y[t] ? ((x[t] >>> 0) / (y[t] >>> 0)) | 0 : -1)),
  'shl i32': (all, r, x, y) => all.forEach((t) => (r[t] = y[t] >>> 5 ? 0 : x[t] << y[t])),
  'shrU i32': (all, r, x, y) => all.forEach((t) => (r[t] = y[t] >>> 5 ? 0 : (x[t] >>> y[t]) | 0)),
  'min i32': (all, r, x, y) => all.forEach((t) => (r[t] = Math.min(x[t], y[t]))),
  'max i32': (all, r, x, y) => all.forEach((t) => (r[t] = Math.max(x[t], y[t]))),
  'eq i32': (all, r, x, y) => all.forEach((t) => (r[t] = +(x[t] === y[t]))),
  'ne i32': (all, r, x, y) => all.forEach((t) => (r[t] = +(x[t] !== y[t]))),
  'lt i32': (all, r, x, y) => all.forEach((t) => (r[t] = +(x[t] < y[t]))),
  'xor i32': (all, r, x, y) => all.forEach((t) => (r[t] = x[t] ^ y[t])),
  'and i32': and,
  'and i1': and,
  'select i32': select,
  'select f32': select,
  'add f32': (all, r, x, y) => all.forEach((t) => (r[t] = Math.fround(x[t] + y[t]))),
  'mul f32': (all, r, x, y) => all.forEach((t) => (r[t] = Math.fround(x[t] * y[t]))),
  'mulAdd f32': (all, r, x, y, z) => all.forEach((t) => (r[t] = Math.fround(x[t] * y[t] + z[t]))),
};
