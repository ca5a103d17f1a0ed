// What each exact operation must give, and the values that it is tried on.

import { bitWidth, isFloat, type ArithmeticOp, type IntegerType, type Literal, type NumberType } from '@weft/kernel-ir';

export function literalOf(type: IntegerType, value: bigint): Literal {
  if (type === 'i1') return Number(value & 1n);
  return type === 'i64' ? BigInt.asIntN(64, value) : Number(BigInt.asIntN(bitWidth(type), value));
}

export function samplesOf(type: NumberType): Literal[] {
  if (isFloat(type)) {
    const magnitudes = [0, 1e-45, 5e-324, 0.49999997, 0.5 - 2 ** -54, 0.5, 1, 1.5, 2.5, 3.7, 200.9, 40000.5, 8388609];
    const all = [...magnitudes, 2 ** 31, 3e9, 2 ** 52 + 1, 1e19, 1e30, 1.7e308, Infinity].flatMap((x) => [x, -x]);
    return [...all, NaN].map((x) => (type === 'f32' ? Math.fround(x) : x));
  }
  const width = BigInt(bitWidth(type));
  const limit = 1n << (width - 1n);
  const values = [0n, 1n, -1n, 2n, 7n, -100n, width - 1n, width, 32n, 64n, limit, limit - 1n, 0x1234_5678_9abc_def0n];
  return [...new Set(values.map((value) => literalOf(type, value)))];
}

export function integerDefinitions(
  width: number,
): Partial<Record<ArithmeticOp, (x: bigint, y: bigint) => bigint | boolean>> {
  const u = (x: bigint) => BigInt.asUintN(width, x);
  const amount = (y: bigint) => (u(y) > 64n ? 64n : u(y));
  const digits = (x: bigint) => u(x).toString(2).padStart(width, '0');
  const low = (x: bigint) => BigInt.asIntN(16, x);
  return {
    ...(width === 32 && { dotHalves: (x: bigint, y: bigint) => low(x) * low(y) + (x >> 16n) * (y >> 16n) }),
    add: (x, y) => x + y,
    sub: (x, y) => x - y,
    mul: (x, y) => x * y,
    div: (x, y) => (y ? x / y : -1n),
    divU: (x, y) => (y ? u(x) / u(y) : -1n),
    rem: (x, y) => (y ? x % y : x),
    remU: (x, y) => (y ? u(x) % u(y) : x),
    min: (x, y) => (x < y ? x : y),
    max: (x, y) => (x > y ? x : y),
    minU: (x, y) => (u(x) < u(y) ? x : y),
    maxU: (x, y) => (u(x) > u(y) ? x : y),
    and: (x, y) => x & y,
    or: (x, y) => x | y,
    xor: (x, y) => x ^ y,
    shl: (x, y) => x << amount(y),
    shr: (x, y) => x >> amount(y),
    shrU: (x, y) => u(x) >> amount(y),
    eq: (x, y) => x === y,
    ne: (x, y) => x !== y,
    lt: (x, y) => x < y,
    le: (x, y) => x <= y,
    ltU: (x, y) => u(x) < u(y),
    leU: (x, y) => u(x) <= u(y),
    abs: (x) => (x < 0n ? -x : x),
    neg: (x) => -x,
    clz: (x) => BigInt(`${digits(x)}1`.indexOf('1')),
    ctz: (x) => BigInt(width - `1${digits(x)}`.lastIndexOf('1')),
    popcount: (x) => BigInt(digits(x).replaceAll('0', '').length),
  };
}

const copysign = (x: number, y: number) => (y < 0 || Object.is(y, -0) ? -Math.abs(x) : Math.abs(x));
const round = (x: number) => copysign(Math.round(Math.abs(x)), x);

export const floatDefinitions: Partial<Record<ArithmeticOp, (x: number, y: number) => number>> = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => x / y,
  rem: (x, y) => x % y,
  min: Math.min,
  max: Math.max,
  minNum: (x, y) => (Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.min(x, y)),
  maxNum: (x, y) => (Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.max(x, y)),
  pickMin: (x, y) => (y < x ? y : x),
  pickMax: (x, y) => (x < y ? y : x),
  copysign,
  abs: Math.abs,
  neg: (x) => -x,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  sqrt: Math.sqrt,
  round,
  roundEven: (x) => (Math.abs(x % 1) === 0.5 ? 2 * round(x / 2) : round(x)),
};

export function convert(x: Literal, from: NumberType, to: NumberType, signed: boolean): Literal {
  const value = isFloat(from) ? x : (signed ? BigInt.asIntN : BigInt.asUintN)(bitWidth(from), BigInt(x));
  if (isFloat(to)) return to === 'f32' ? Math.fround(Number(value)) : Number(value);
  if (typeof value === 'bigint') return literalOf(to, value);
  const limit = 1n << BigInt(bitWidth(to) - Number(signed));
  const lowest = signed ? -limit : 0n;
  return literalOf(to, value >= limit ? limit - 1n : value <= lowest ? lowest : BigInt(Math.trunc(value) || 0));
}
