// Every exact operation on every type, against its definition.

import { bitWidth, compare, isFloat } from '@weft/kernel-ir';
import type { ArithmeticOp, IntegerType, Literal, NumberType } from '@weft/kernel-ir';
import { describe, expect, test } from 'vitest';
import { mapLanes, pairs } from '../../test/map-lanes.ts';

const integerTypes = ['i1', 'i8', 'i16', 'i32', 'i64'] as const;
const floatTypes = ['f32', 'f64'] as const;
const variants = [{ lanes: 1 }, { lanes: 4 }, { lanes: 8, relaxedSimd: true }];

function literalOf(type: IntegerType, value: bigint): Literal {
  if (type === 'i1') return Number(value & 1n);
  return type === 'i64' ? BigInt.asIntN(64, value) : Number(BigInt.asIntN(bitWidth(type), value));
}

function samplesOf(type: NumberType): Literal[] {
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

function integerDefinitions(width: number): Partial<Record<ArithmeticOp, (x: bigint, y: bigint) => bigint | boolean>> {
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

const floatDefinitions: Partial<Record<ArithmeticOp, (x: number, y: number) => number>> = {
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

/** Checks an operation with its last operand loaded, and also as each constant, which folds or lowers differently. */
function check(
  variant: (typeof variants)[number],
  type: NumberType,
  op: ArithmeticOp,
  arity: number,
  define: (x: Literal, y: Literal) => Literal,
) {
  const samples = samplesOf(type);
  const [xs, ys] = pairs(samples);
  const expected = xs.map((x, at) => define(x, ys[at]));
  const columns = [xs, ys].slice(0, arity).map((values) => ({ type, values }));
  expect(
    mapLanes(variant, columns, (b, ...operands) => b.apply(op, ...operands)),
    op,
  ).toEqual(expected);
  const position = { type: 'i32', values: xs.map((_, at) => at % samples.length) } as const;
  if (arity === 1) return;
  const withConstants = mapLanes(variant, [columns[0], position], (b, x, at) =>
    samples.map((y) => b.apply(op, x, y)).reduce((rest, result, which) => b.select(b.eq(at, which), result, rest)),
  );
  expect(withConstants, `${op} by a constant`).toEqual(expected);
}

describe.each(variants)('at %o', (variant) => {
  test.each(integerTypes)('arithmetic on %s', (type) => {
    const signed = (x: Literal) => BigInt.asIntN(bitWidth(type), BigInt(x));
    for (const [op, define] of Object.entries(integerDefinitions(bitWidth(type)))) {
      check(variant, type, op as ArithmeticOp, define.length, (x, y) => {
        const result = define(signed(x), signed(y));
        return typeof result === 'boolean' ? Number(result) : literalOf(type, result);
      });
    }
  });

  test.each(floatTypes)('arithmetic on %s', (type) => {
    const narrow = type === 'f32' ? Math.fround : Number;
    for (const [op, define] of Object.entries(floatDefinitions)) {
      check(variant, type, op as ArithmeticOp, define.length, (x, y) => narrow(define(Number(x), Number(y))));
    }
  });

  test.each(floatTypes)('comparisons of %s', (type) => {
    const [xs, ys] = pairs([-1, 0, -0, Infinity, NaN]);
    const outcomes = xs.map((x, at) => (x < ys[at] ? 'l' : x > ys[at] ? 'g' : x === ys[at] ? 'e' : 'u'));
    const ordered = { oeq: 'e', one: 'lg', olt: 'l', ole: 'le', ogt: 'g', oge: 'ge', ord: 'leg', false: '' };
    const unordered = { ueq: 'ue', une: 'ulg', ult: 'ul', ule: 'ule', ugt: 'ug', uge: 'uge', uno: 'u', true: 'uleg' };
    for (const [predicate, holds] of Object.entries({ ...ordered, ...unordered })) {
      const columns = [xs, ys].map((values) => ({ type, values }));
      const results = mapLanes(variant, columns, (b, x, y) => compare(b, predicate, x, y));
      expect(results, predicate).toEqual(outcomes.map((outcome) => Number(holds.includes(outcome))));
    }
  });

  test.each([...integerTypes, ...floatTypes])('conversions from %s', (from) => {
    const values = samplesOf(from);
    for (const to of [...integerTypes, ...floatTypes]) {
      for (const op of ['convert', 'convertU'] as const) {
        const results = mapLanes(variant, [{ type: from, values }], (b, x) => b[op](x, to));
        expect(results, `${op} to ${to}`).toEqual(values.map((x) => convert(x, from, to, op === 'convert')));
      }
    }
  });

  test.each([
    ['f16', 10, 15],
    ['bf16', 7, 127],
  ] as const)('%s widens exactly and rounds once', (format, fractionBits, bias) => {
    const infinity = (2 * bias + 1) << fractionBits;
    const codes = Array.from({ length: infinity }, (_, code) => code);
    const decode = (code: number) => {
      const exponent = Math.max(code >> fractionBits, 1);
      return (code - ((exponent - 1) << fractionBits)) * 2 ** (exponent - bias - fractionBits);
    };
    const widen = (values: number[]) => mapLanes(variant, [{ type: 'i16', values }], (b, x) => b.fromBits(format, x));
    expect(widen(codes).findIndex((value, code) => value !== decode(code))).toBe(-1);
    expect(widen([infinity, infinity + 1, 0x8000, 0x8001])).toEqual([Infinity, NaN, -0, -decode(1)]);

    for (const [type, nudge] of [
      ['f32', 2 ** -23],
      ['f64', 2 ** -50],
    ] as const) {
      const narrow = (values: number[]) => mapLanes(variant, [{ type, values }], (b, x) => b.toBits(format, x));
      const tie = (code: number) => (decode(code) + decode(code + 1)) / 2;
      const step = (code: number) => Math.max(tie(code) * nudge, type === 'f32' ? 2 ** -149 : 0);
      expect(narrow(codes.map(tie)).findIndex((bits, code) => bits !== code + (code & 1))).toBe(-1);
      expect(narrow(codes.map((code) => tie(code) - step(code))).findIndex((bits, code) => bits !== code)).toBe(-1);
      expect(narrow(codes.map((code) => tie(code) + step(code))).findIndex((bits, code) => bits !== code + 1)).toBe(-1);
      const values = [NaN, -Infinity, 1e300, -0, -1e-300];
      expect(mapLanes(variant, [{ type, values }], (b, x) => b.roundTo(format, x))).toEqual([
        NaN,
        -Infinity,
        Infinity,
        -0,
        -0,
      ]);
    }
  });
});

function convert(x: Literal, from: NumberType, to: NumberType, signed: boolean): Literal {
  const value = isFloat(from) ? x : (signed ? BigInt.asIntN : BigInt.asUintN)(bitWidth(from), BigInt(x));
  if (isFloat(to)) return to === 'f32' ? Math.fround(Number(value)) : Number(value);
  if (typeof value === 'bigint') return literalOf(to, value);
  const limit = 1n << BigInt(bitWidth(to) - Number(signed));
  const lowest = signed ? -limit : 0n;
  return literalOf(to, value >= limit ? limit - 1n : value <= lowest ? lowest : BigInt(Math.trunc(value) || 0));
}

test.each(integerTypes)('constants of %s fold to what the kernel computes', (type) => {
  const [xs, ys] = pairs(samplesOf(type));
  const columns = [xs, ys].map((values) => ({ type, values }));
  for (const [name, { length }] of Object.entries(integerDefinitions(0))) {
    const op = name as ArithmeticOp;
    let folded: (Literal | undefined)[] = [];
    const computed = mapLanes({ lanes: 1 }, columns.slice(0, length), (b, ...operands) => {
      folded = xs.map((x, at) => b.apply(op, ...[b.constant(type, x), ys[at]].slice(0, length)).literal);
      return b.apply(op, ...operands);
    });
    expect(
      folded.map((literal, at) => literal ?? computed[at]),
      op,
    ).toEqual(computed);
  }
});
