// StableHLO's elementwise arithmetic.
import { defineOp } from '@weft/ir-core';
import { Constraints, INEXACT, INTEGER, type ElementClass } from './constraints.ts';
import { binary, toBoolean, toReal, unary } from './families.ts';

const FLOAT: readonly ElementClass[] = ['floating-point'];
const BITS: readonly ElementClass[] = ['boolean', ...INTEGER];
const SIGNED: readonly ElementClass[] = ['signed integer', ...INEXACT];
const NUMBER: readonly ElementClass[] = [...INTEGER, ...INEXACT];
const ANY: readonly ElementClass[] = ['boolean', ...NUMBER];

export const abs = unary('stablehlo.abs', SIGNED, toReal);
export const cbrt = unary('stablehlo.cbrt', INEXACT);
export const ceil = unary('stablehlo.ceil', FLOAT);
export const cosine = unary('stablehlo.cosine', INEXACT);
export const countLeadingZeros = unary('stablehlo.count_leading_zeros', INTEGER);
export const exp2 = unary('stablehlo.exp2', INEXACT);
export const exponential = unary('stablehlo.exponential', INEXACT);
export const exponentialMinusOne = unary('stablehlo.exponential_minus_one', INEXACT);
export const floor = unary('stablehlo.floor', FLOAT);
export const imag = unary('stablehlo.imag', INEXACT, toReal);
export const isFinite = unary('stablehlo.is_finite', FLOAT, toBoolean);
export const log = unary('stablehlo.log', INEXACT);
export const log2 = unary('stablehlo.log2', INEXACT);
export const logPlusOne = unary('stablehlo.log_plus_one', INEXACT);
export const logistic = unary('stablehlo.logistic', INEXACT);
export const negate = unary('stablehlo.negate', NUMBER);
export const not = unary('stablehlo.not', BITS);
export const popcnt = unary('stablehlo.popcnt', INTEGER);
export const real = unary('stablehlo.real', INEXACT, toReal);
export const roundNearestAfz = unary('stablehlo.round_nearest_afz', FLOAT);
export const roundNearestEven = unary('stablehlo.round_nearest_even', FLOAT);
export const rsqrt = unary('stablehlo.rsqrt', INEXACT);
export const sign = unary('stablehlo.sign', SIGNED);
export const sine = unary('stablehlo.sine', INEXACT);
export const sqrt = unary('stablehlo.sqrt', INEXACT);
export const tan = unary('stablehlo.tan', INEXACT);
export const tanh = unary('stablehlo.tanh', INEXACT);

export const add = binary('stablehlo.add', ANY);
export const and = binary('stablehlo.and', BITS);
export const atan2 = binary('stablehlo.atan2', INEXACT);
export const divide = binary('stablehlo.divide', NUMBER);
export const maximum = binary('stablehlo.maximum', ANY);
export const minimum = binary('stablehlo.minimum', ANY);
export const multiply = binary('stablehlo.multiply', ANY);
export const or = binary('stablehlo.or', BITS);
export const power = binary('stablehlo.power', NUMBER);
export const remainder = binary('stablehlo.remainder', NUMBER);
export const shiftLeft = binary('stablehlo.shift_left', INTEGER);
export const shiftRightArithmetic = binary('stablehlo.shift_right_arithmetic', INTEGER);
export const shiftRightLogical = binary('stablehlo.shift_right_logical', INTEGER);
export const subtract = binary('stablehlo.subtract', NUMBER);
export const xor = binary('stablehlo.xor', BITS);

/** `a * b + c`, rounded once. */
export const fma = defineOp({
  name: 'stablehlo.fma',
  operands: { a: 'one', b: 'one', c: 'one' },
  traits: ['pure'],
  format: '$a `,` $b `,` $c attr-dict `:` same-type',
  verify({ a, b, c }, op) {
    const check = new Constraints(op);
    check.elementIn('operands', a, FLOAT);
    check.sameTypes('operands and a result', [a, b, c, op.result]);
  },
});
