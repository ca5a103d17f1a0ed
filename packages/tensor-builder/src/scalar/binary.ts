// The operations on two scalars: for each, its form in every domain and how it folds.
import { arith, math, type BinaryOp } from '@weft/dialect-standard';
import { dims, type Dim } from '@weft/ir-core';
import { domainOf, realTypeOf, type Domain } from '../element-types.ts';
import * as complex from './complex.ts';
import { emit } from './emit.ts';
import type { Scalar } from './scalar.ts';
import { exactDimsOf, isRepresentable, truncatedQuotient, truncatedRemainder } from './symbolic.ts';

type Formula = (a: Scalar, b: Scalar) => Scalar;

interface Rule extends Partial<Record<Domain | 'integer', BinaryOp | Formula>> {
  readonly onIntegers?: (a: bigint, b: bigint, width: number) => bigint;
  /** Only where IEEE 754 fixes the result, so that output never depends on the engine that compiles. */
  readonly onFloats?: (a: number, b: number) => number;
  readonly onSizes?: (a: Dim, b: Dim) => Dim | undefined;
}

const or: Formula = (a, b) => a.or(b);
const and: Formula = (a, b) => a.and(b);
const onBits = (combine: (a: Dim, b: Dim) => Dim) => (a: Dim, b: Dim) =>
  [a, b].every((bit) => dims.isAtMost(0, bit) && dims.isAtMost(bit, 1)) ? combine(a, b) : undefined;
const shift = (amount: bigint, width: number): bigint => (amount < 0n || amount > width ? BigInt(width) : amount);

// prettier-ignore
const RULES = {
  add: { integer: arith.addi, float: arith.addf, boolean: or, complex: (a, b) => complex.add(a, b),
    onIntegers: (a, b) => a + b, onFloats: (a, b) => a + b, onSizes: dims.add },
  sub: { integer: arith.subi, float: arith.subf, complex: (a, b) => complex.sub(a, b),
    onIntegers: (a, b) => a - b, onFloats: (a, b) => a - b, onSizes: dims.sub },
  mul: { integer: arith.muli, float: arith.mulf, boolean: and, complex: (a, b) => complex.mul(a, b),
    onIntegers: (a, b) => a * b, onFloats: (a, b) => a * b, onSizes: dims.mul },
  div: { signed: arith.divsi, unsigned: arith.divui, float: arith.divf, complex: (a, b) => complex.div(a, b),
    onIntegers: (a, b) => (b === 0n ? -1n : a / b), onFloats: (a, b) => a / b, onSizes: truncatedQuotient },
  rem: { signed: arith.remsi, unsigned: arith.remui, float: arith.remf,
    onIntegers: (a, b) => (b === 0n ? a : a % b), onFloats: (a, b) => a % b, onSizes: truncatedRemainder },
  min: { signed: arith.minsi, unsigned: arith.minui, float: arith.minimumf, boolean: and,
    complex: (a, b) => a.lt(b).select(a, b), onIntegers: (a, b) => (a < b ? a : b), onFloats: Math.min, onSizes: dims.min },
  max: { signed: arith.maxsi, unsigned: arith.maxui, float: arith.maximumf, boolean: or,
    complex: (a, b) => a.gt(b).select(a, b), onIntegers: (a, b) => (a > b ? a : b), onFloats: Math.max, onSizes: dims.max },
  pow: { integer: integerPower, float: floatPower, complex: (a, b) => complex.pow(a, b) },
  atan2: { float: math.atan2, complex: (a, b) => complex.atan2(a, b) },
  copySign: { float: math.copysign },
  and: { integer: arith.andi, boolean: arith.andi, onIntegers: (a, b) => a & b, onSizes: onBits(dims.min) },
  or: { integer: arith.ori, boolean: arith.ori, onIntegers: (a, b) => a | b, onSizes: onBits(dims.max) },
  xor: { integer: arith.xori, boolean: arith.xori, onIntegers: (a, b) => a ^ b,
    onSizes: onBits((a, b) => dims.sub(dims.max(a, b), dims.min(a, b))) },
  shiftLeft: { integer: arith.shli, onIntegers: (a, b, width) => a << shift(b, width) },
  shiftRightLogical: { integer: arith.shrui, onIntegers: (a, b, width) => BigInt.asUintN(width, a) >> shift(b, width) },
  shiftRightArithmetic: { integer: arith.shrsi, onIntegers: (a, b, width) => BigInt.asIntN(width, a) >> shift(b, width) },
} satisfies Record<string, Rule>;

export type BinaryName = keyof typeof RULES;

export function applyBinary(name: BinaryName, a: Scalar, b: Scalar): Scalar {
  const rule: Rule = RULES[name];
  const domain = domainOf(a.type);
  const form = rule[domain] ?? (domain === 'signed' || domain === 'unsigned' ? rule.integer : undefined);
  if (!form) return a.builder.invalid(`'${name}' is not defined for elements of type ${a.type.text}`);
  if (typeof form === 'function') return form(a, b);
  return fold(rule, a, b) ?? emit(a.builder, form, { lhs: a.value, rhs: b.value }, a.type);
}

function fold({ onIntegers, onFloats, onSizes }: Rule, a: Scalar, b: Scalar): Scalar | undefined {
  const [x, y] = [a.constant, b.constant];
  if (typeof x === 'number' && typeof y === 'number') return onFloats && a.like(onFloats(x, y));
  if (typeof x === 'bigint' && typeof y === 'bigint') {
    return onIntegers && a.like(onIntegers(x, y, realTypeOf(a.type).width));
  }
  const commutesWithWrapping = onSizes === dims.add || onSizes === dims.sub || onSizes === dims.mul;
  if (!onSizes) return undefined;
  const [p, q] = commutesWithWrapping ? [a.dim, b.dim] : (exactDimsOf(a, b) ?? []);
  const dim = p === undefined || q === undefined ? undefined : onSizes(p, q);
  return dim !== undefined && isRepresentable(dim, a.type) ? a.like(dim) : undefined;
}

/** The exponents for which one correctly rounded operation gives the power, special values included. */
function floatPower(base: Scalar, exponent: Scalar): Scalar {
  if (exponent.constant === 1) return base;
  if (exponent.constant === 2) return base.square();
  if (exponent.constant === -1) return base.like(1).div(base);
  return emit(base.builder, math.powf, { lhs: base.value, rhs: exponent.value }, base.type);
}

/** By repeated squaring. A negative exponent gives the truncated reciprocal: zero, unless the base is 1 or -1. */
function integerPower(base: Scalar, exponent: Scalar): Scalar {
  const { width } = realTypeOf(base.type);
  const isUnsigned = domainOf(base.type) === 'unsigned';
  const known = exponent.constant;
  const bitCount = known !== undefined && known >= 0 ? known.toString(2).length : width;
  let [power, square] = [base.like(1), base];
  for (let bit = 0; bit < bitCount; bit++) {
    if (bit > 0) square = square.square();
    const shifted = isUnsigned ? exponent.shiftRightLogical(bit) : exponent.shiftRightArithmetic(bit);
    const isSet = shifted.and(1).ne(0);
    if (isSet.constant !== 0n) power = isSet.select(power.mul(square), power);
  }
  if (isUnsigned) return power;
  const isNegative = exponent.lt(0);
  return isNegative.constant === 0n ? power : isNegative.and(base.abs().ne(1)).select(0, power);
}
