// Float arithmetic. Each op computes a double, which writing to a narrower register rounds.
import type { ScalarType } from '@weft/ir-core';
import { arith, math } from '@weft/dialect-standard';
import { decodeNarrowFloat, encodeNarrowFloat } from '@weft/module-format';
import { erf, erfc } from './error-function.ts';
import type { OpCompiler, OpTable } from './op-compiler.ts';
import { narrowFloatType, type Register } from './registers.ts';

type Formula = (a: number, b: number) => number;

/** Drops the excess precision that a register has for a narrow float. */
export function rounderTo(type: ScalarType): (value: number) => number {
  const narrow = narrowFloatType(type);
  return narrow ? (value) => decodeNarrowFloat(narrow, encodeNarrowFloat(narrow, value)) : (value) => value;
}

/** A unary op is given its operand twice. */
function floatOp(formula: Formula): OpCompiler {
  return (registers, result, [lhs, rhs = lhs]) => {
    const [[results, to], [floats, a], [, b]] = [result, lhs, rhs].map((register) => registers.numberAt(register));
    return () => void (results[to] = formula(floats[a], floats[b]));
  };
}

/** An op that would make excess precision plain, and so rounds its operands first. */
function observing(formula: Formula): OpCompiler {
  return (registers, result, operands, op) => {
    const round = rounderTo(operands[0].type);
    const rounded: Formula = narrowFloatType(operands[0].type) ? (a, b) => formula(round(a), round(b)) : formula;
    return floatOp(rounded)(registers, result, operands, op);
  };
}

const SIGN = 1 << 31;

/** An op that changes the sign bit alone, even of a NaN. `sign` takes and gives words whose top bit is a sign. */
function signOp(sign: Formula): OpCompiler {
  const signWord = ({ type, slot }: Register): number => 2 * slot + (type.width === 64 ? 1 : 0);
  return (registers, result, [lhs, rhs = lhs]) => {
    const [{ words }, move, to, other] = [registers, registers.move(result, lhs), signWord(result), signWord(rhs)];
    return () => {
      move();
      words[to] = (words[to] & ~SIGN) | (sign(words[to], words[other]) & SIGN);
    };
  };
}

// Contractions spend their time in these two. Calling a formula would box each operand, and take twice as long.
const add: OpCompiler = (registers, result, operands) => {
  const [[floats, to], [, a], [, b]] = [result, ...operands].map((register) => registers.numberAt(register));
  return () => void (floats[to] = floats[a] + floats[b]);
};

const multiply: OpCompiler = (registers, result, operands) => {
  const [[floats, to], [, a], [, b]] = [result, ...operands].map((register) => registers.numberAt(register));
  return () => void (floats[to] = floats[a] * floats[b]);
};

/** The outcomes of a comparison for which each predicate holds. `?` is unordered. */
// prettier-ignore
const OUTCOMES = {
  false: '', oeq: '=', ogt: '>', oge: '>=', olt: '<', ole: '<=', one: '<>', ord: '<=>',
  uno: '?', ueq: '?=', ugt: '?>', uge: '?>=', ult: '?<', ule: '?<=', une: '?<>', true: '?<=>',
};

const compare: OpCompiler = (registers, result, operands, op) => {
  const outcomes = OUTCOMES[arith.cmpf.read(op).predicate];
  const [less, equal, greater, unordered] = [...'<=>?'].map((outcome) => (outcomes.includes(outcome) ? -1 : 0));
  const formula: Formula = (a, b) => (a < b ? less : a > b ? greater : a === b ? equal : unordered);
  return observing(formula)(registers, result, operands, op);
};

function ignoringNaN(formula: Formula): Formula {
  return (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : formula(a, b));
}

function roundHalfToEven(x: number): number {
  return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
}

/** JavaScript's power gives NaN in the cases where IEEE 754's gives 1. */
function power(base: number, exponent: number): number {
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

export const floatOps: OpTable = [
  [arith.addf, add],
  [arith.mulf, multiply],
  [arith.subf, floatOp((a, b) => a - b)],
  [arith.divf, floatOp((a, b) => a / b)],
  [arith.remf, observing((a, b) => a % b)],
  [arith.minimumf, floatOp(Math.min)],
  [arith.maximumf, floatOp(Math.max)],
  [arith.minnumf, floatOp(ignoringNaN(Math.min))],
  [arith.maxnumf, floatOp(ignoringNaN(Math.max))],
  [arith.cmpf, compare],
  [arith.negf, signOp((own) => ~own)],
  [math.absf, signOp(() => 0)],
  [math.copysign, signOp((_, other) => other)],
  [math.floor, observing(Math.floor)],
  [math.ceil, observing(Math.ceil)],
  [math.trunc, observing(Math.trunc)],
  [math.round, observing((x) => Math.sign(x) * Math.round(Math.abs(x)))],
  [math.roundeven, observing(roundHalfToEven)],
  [math.sqrt, floatOp(Math.sqrt)],
  [math.rsqrt, floatOp((x) => 1 / Math.sqrt(x))],
  [math.cbrt, floatOp(Math.cbrt)],
  [math.exp, floatOp(Math.exp)],
  [math.expm1, floatOp(Math.expm1)],
  [math.log, floatOp(Math.log)],
  [math.log1p, floatOp(Math.log1p)],
  [math.tanh, floatOp(Math.tanh)],
  [math.erf, floatOp(erf)],
  [math.erfc, floatOp(erfc)],
  [math.sin, floatOp(Math.sin)],
  [math.cos, floatOp(Math.cos)],
  [math.tan, floatOp(Math.tan)],
  [math.atan2, floatOp(Math.atan2)],
  [math.powf, floatOp(power)],
];
