// Runs the checks of the exact operations on a GPU, and those of what a shader's compiler would like to rewrite.

import { bitsType, bitWidth, narrowFloatTypes, type ArithmeticOp, type NarrowFloatType } from '@weft/kernel-ir';
import { decodeNarrowFloat, encodeNarrowFloat } from '@weft/module-format';
import { test } from 'vitest';
import { bitCasts, conversions, floatArithmetic, integerArithmetic, integerTypes } from './checks.ts';
import { multiplyAdd, narrowFloats, selection } from './checks.ts';
import { literalOf, samplesOf } from './definitions.ts';
import { pairs, type Body, type Check } from './map-lanes.ts';
import { expectThreads, type GpuProcessor } from './map-threads.ts';
import { controlFlow } from './statements.ts';

const types = [...integerTypes, 'f32'] as const;
const { fround } = Math;

export function testGpuOperations(processor: GpuProcessor): void {
  test.each(integerTypes)('arithmetic on %s', (type) => expectThreads(processor, integerArithmetic(type, true)));

  test('arithmetic and comparisons on f32', () => {
    const normal = samplesOf('f32').filter((x) => Math.abs(Number(x)) !== fround(1e-45));
    const constants = [0, -0, 0.25, -3, Infinity, -Infinity, NaN];
    return expectThreads(processor, [
      ...floatArithmetic('f32', false, normal),
      ...floatArithmetic('f32', true, constants),
    ]);
  });

  test('operations on the bits of a float keep subnormals, and NaNs of either sign', () => {
    const onBits = new Set<string>([
      'min',
      'max',
      'minNum',
      'maxNum',
      'abs',
      'neg',
      'copysign',
      'sqrt',
      'floor',
      'ceil',
    ]);
    const subnormal = [0, 1e-45, 3e-41, 1e-38, 1].flatMap((x) => [fround(x), fround(-x)]);
    const checks = floatArithmetic('f32', false, subnormal).filter(({ name }) => onBits.has(name));
    return expectThreads(processor, [...checks, ...(['min', 'max'] as const).map(withNans)]);
  });

  test('no rewrite changes a result by more than a rounding', () => expectThreads(processor, temptations()));

  test('conversions', () =>
    expectThreads(processor, [...types.flatMap((from) => conversions(from, types)), ...tiesOfLongIntegers()]));

  test('selections, multiply-adds, bit casts, loops, branches and exits', () =>
    expectThreads(processor, [
      ...types.map(selection),
      ...types.slice(1).map(multiplyAdd),
      ...bitCasts(['f32']),
      ...controlFlow(),
    ]));

  test('narrow floats widen exactly and round once', () =>
    expectThreads(processor, [
      ...(['f16', 'bf16'] as const).flatMap((format) => narrowFloats(format, ['f32'])),
      ...narrowFloatTypes.filter((format) => bitWidth(format) <= 8).flatMap(smallFloats),
    ]));
}

function withNans(op: ArithmeticOp): Check {
  const nans = [0x7f800001, 0x7fc00000, -0x7fffff, -1];
  const [xs, ys] = pairs(nans, [0, 1 << 31, 0x3f800000, -0x40800000, 0x7f800000, -0x800000, ...nans]);
  return {
    name: `${op} with a NaN`,
    inputs: [
      [...xs, ...ys],
      [...ys, ...xs],
    ].map((values) => ({ type: 'i32', values })),
    body: (b, x, y) => b.apply(op, b.bitcast(x, 'f32'), b.bitcast(y, 'f32')),
    expected: [...xs, ...ys].map(() => NaN),
  };
}

/** Expressions that algebra on real numbers would shorten. */
function temptations(): Check[] {
  const [xs, ys] = pairs([-0, 0.3, 2.5, -1e10, 1e30, Infinity, NaN].map(fround));
  const check = (name: string, body: Body, define: (x: number, y: number) => number): Check => ({
    name,
    inputs: [xs, ys].map((values) => ({ type: 'f32', values })),
    body,
    expected: xs.map((x, at) => fround(define(x, ys[at]))),
  });
  const big = 1.5 * 2 ** 23;
  // prettier-ignore
  return [
    check('x - x', (b, x) => b.sub(x, x), (x) => x - x),
    check('(x + y) - (x + y)', (b, x, y) => b.sub(b.add(x, y), b.add(x, y)), (x, y) => fround(x + y) - fround(x + y)),
    check('x + x (-1)', (b, x) => b.add(x, b.mul(x, -1)), (x) => x - x),
    check('(x + c) - c', (b, x) => b.sub(b.add(x, big), big), (x) => fround(x + big) - big),
    check('(x + c) + -c', (b, x) => b.add(b.add(x, big), -big), (x) => fround(x + big) - big),
    check('(x + y) - y', (b, x, y) => b.sub(b.add(x, y), y), (x, y) => fround(x + y) - y),
    check('(x - y) + y', (b, x, y) => b.add(b.sub(x, y), y), (x, y) => fround(x - y) + y),
    check('x y - x', (b, x, y) => b.sub(b.mul(x, y), x), (x, y) => fround(x * y) - x),
    check('x c / c', (b, x) => b.div(b.mul(x, 2 ** 64), 2 ** 64), (x) => fround(x * 2 ** 64) / 2 ** 64),
    check('x / x', (b, x) => b.div(x, x), (x) => x / x),
    check('x y = x y', (b, x, y) => b.eq(b.mul(x, y), b.mul(x, y)), (x, y) => Number(!Number.isNaN(x * y))),
    check('|x + y| < ∞', (b, x, y) => b.lt(b.abs(b.add(x, y)), Infinity), (x, y) => Number(Number.isFinite(x + y))),
  ];
}

/** At, below and above a tie between two f32. A double holds each of them exactly. */
function tiesOfLongIntegers(): Check[] {
  const around = (exponent: number) =>
    [1, 3].flatMap((odd) => [-1, 0, 1].map((step) => 2 ** exponent + odd * 2 ** (exponent - 24) + step));
  return (
    [
      ['i32', 'convert', [25, 30].flatMap(around).flatMap((x) => [x, -x])],
      ['i32', 'convertU', around(31)],
      ['i64', 'convert', [25, 31, 32, 40, 52].flatMap(around).flatMap((x) => [x, -x])],
    ] as const
  ).map(([type, op, numbers]) => ({
    name: `${op} of a tie from ${type}`,
    inputs: [{ type, values: numbers.map((x) => literalOf(type, BigInt(x))) }],
    body: (b, x) => b[op](x, 'f32'),
    expected: numbers.map(fround),
  }));
}

/** Every value of a type of eight bits or fewer, and the numbers at and beside each tie. */
function smallFloats(format: NarrowFloatType): Check[] {
  const codes = Array.from({ length: 2 ** bitWidth(format) }, (_, code) => code);
  const values = codes.map((code) => decodeNarrowFloat(format, code));
  const ties = values
    .slice(1)
    .map((value, at) => (value + values[at]) / 2)
    .filter(Number.isFinite);
  const xs = [...ties.flatMap((tie) => [1 - 2 ** -23, 1, 1 + 2 ** -23].map((scale) => fround(tie * scale))), Infinity];
  return [
    {
      name: `widening ${format}`,
      inputs: [{ type: bitsType(format), values: codes }],
      body: (b, x) => b.fromBits(format, x),
      expected: values,
    },
    {
      name: `rounding to ${format}`,
      inputs: [{ type: 'f32', values: xs }],
      body: (b, x) => b.roundTo(format, x),
      expected: xs.map((x) => values[encodeNarrowFloat(format, x)]),
    },
  ];
}
