// Every exact operation on every type, with inputs and the results that its definition gives.

import { bitWidth, compare } from '@weft/kernel-ir';
import type { ArithmeticOp, FloatType, IntegerType, Literal, NumberType } from '@weft/kernel-ir';
import { convert, floatDefinitions, integerDefinitions, literalOf, samplesOf } from './definitions.ts';
import { pairs, type Body, type Check, type Column } from './map-lanes.ts';

export const integerTypes = ['i1', 'i8', 'i16', 'i32', 'i64'] as const;

/** With `byConstants`, an operation's last operand is also each constant, which folds or lowers differently. */
function checksOf(
  { type, values: samples }: Column,
  byConstants: boolean,
  op: ArithmeticOp,
  arity: number,
  define: (x: Literal, y: Literal) => Literal,
): Check[] {
  const [xs, ys] = pairs(samples);
  const expected = xs.map((x, at) => define(x, ys[at]));
  const inputs = [xs, ys].slice(0, arity).map((values) => ({ type, values }));
  const loaded: Check = { name: op, inputs, body: (b, ...operands) => b.apply(op, ...operands), expected };
  if (arity === 1 || !byConstants) return [loaded];
  const position = { type: 'i32', values: xs.map((_, at) => at % samples.length) } as const;
  const body: Body = (b, x, at) =>
    samples.map((y) => b.apply(op, x, y)).reduce((rest, result, which) => b.select(b.eq(at, which), result, rest));
  return [loaded, { name: `${op} by a constant`, inputs: [inputs[0], position], body, expected }];
}

export function integerArithmetic(type: IntegerType, byConstants: boolean): Check[] {
  const signed = (x: Literal) => BigInt.asIntN(bitWidth(type), BigInt(x));
  return Object.entries(integerDefinitions(bitWidth(type))).flatMap(([op, define]) =>
    checksOf({ type, values: samplesOf(type) }, byConstants, op as ArithmeticOp, define.length, (x, y) => {
      const result = define(signed(x), signed(y));
      return typeof result === 'boolean' ? Number(result) : literalOf(type, result);
    }),
  );
}

export function floatArithmetic(type: FloatType, byConstants: boolean, values = samplesOf(type)): Check[] {
  const narrow = type === 'f32' ? Math.fround : Number;
  const checks = Object.entries(floatDefinitions).flatMap(([op, define]) =>
    checksOf({ type, values }, byConstants, op as ArithmeticOp, define.length, (x, y) =>
      narrow(define(Number(x), Number(y))),
    ),
  );
  return [...checks, ...comparisons(type)];
}

function comparisons(type: NumberType): Check[] {
  const [xs, ys] = pairs([-1, 0, -0, Infinity, NaN]);
  const outcomes = xs.map((x, at) => (x < ys[at] ? 'l' : x > ys[at] ? 'g' : x === ys[at] ? 'e' : 'u'));
  const ordered = { oeq: 'e', one: 'lg', olt: 'l', ole: 'le', ogt: 'g', oge: 'ge', ord: 'leg', false: '' };
  const unordered = { ueq: 'ue', une: 'ulg', ult: 'ul', ule: 'ule', ugt: 'ug', uge: 'uge', uno: 'u', true: 'uleg' };
  return Object.entries({ ...ordered, ...unordered }).map(([predicate, holds]) => ({
    name: predicate,
    inputs: [xs, ys].map((values) => ({ type, values })),
    body: (b, x, y) => compare(b, predicate, x, y),
    expected: outcomes.map((outcome) => Number(holds.includes(outcome))),
  }));
}

export function conversions(from: NumberType, types: readonly NumberType[]): Check[] {
  const values = samplesOf(from);
  return types.flatMap((to) =>
    (['convert', 'convertU'] as const).map((op) => ({
      name: `${op} from ${from} to ${to}`,
      inputs: [{ type: from, values }],
      body: (b, x) => b[op](x, to),
      expected: values.map((x) => convert(x, from, to, op === 'convert')),
    })),
  );
}

export function selection(type: NumberType): Check {
  const [xs, ys] = pairs(samplesOf(type));
  const conditions = xs.map((_, at) => Number(at % 3 === 1));
  return {
    name: `select on ${type}`,
    inputs: [{ type: 'i1', values: conditions }, ...[xs, ys].map((values) => ({ type, values }))],
    body: (b, condition, x, y) => b.select(condition, x, y),
    expected: conditions.map((condition, at) => (condition ? xs : ys)[at]),
  };
}

/** On small integers, where it makes no difference whether the product is rounded. */
export function multiplyAdd(type: NumberType): Check {
  const [xs, ys] = pairs([-9, -2, 1, 3, 10]);
  const addends = xs.map((_, at) => at);
  return {
    name: `mulAdd on ${type}`,
    inputs: [xs, ys, addends].map((values) => ({ type, values })),
    body: (b, ...operands) => b.apply('mulAdd', ...operands),
    expected: addends.map((addend, at) => (type === 'i64' ? BigInt : Number)(xs[at] * ys[at] + addend)),
  };
}

export function bitCasts(floatTypes: readonly FloatType[]): Check[] {
  return floatTypes.flatMap((type) => {
    const floats = samplesOf(type)
      .map(Number)
      .filter((x) => !Number.isNaN(x));
    const [integer, bits] =
      type === 'f32'
        ? (['i32', new Int32Array(Float32Array.from(floats).buffer)] as const)
        : (['i64', new BigInt64Array(Float64Array.from(floats).buffer)] as const);
    return [
      {
        name: `the bits of ${type}`,
        inputs: [{ type, values: floats }],
        body: (b, x) => b.bitcast(x, integer),
        expected: [...bits],
      },
      {
        name: `${type} from bits`,
        inputs: [{ type: integer, values: [...bits] }],
        body: (b, x) => b.bitcast(x, type),
        expected: floats,
      },
    ];
  });
}

export function narrowFloats(format: 'f16' | 'bf16', floatTypes: readonly FloatType[]): Check[] {
  const [fractionBits, bias] = format === 'f16' ? [10, 15] : [7, 127];
  const infinity = (2 * bias + 1) << fractionBits;
  const codes = Array.from({ length: infinity }, (_, code) => code);
  const decode = (code: number) => {
    const exponent = Math.max(code >> fractionBits, 1);
    return (code - ((exponent - 1) << fractionBits)) * 2 ** (exponent - bias - fractionBits);
  };
  const widening: Check = {
    name: 'widening',
    inputs: [{ type: 'i16', values: [...codes, infinity, infinity + 1, 0x8000, 0x8001] }],
    body: (b, x) => b.fromBits(format, x),
    expected: [...codes.map(decode), Infinity, NaN, -0, -decode(1)],
  };
  const roundings = floatTypes.flatMap((type): Check[] => {
    const tie = (code: number) => (decode(code) + decode(code + 1)) / 2;
    const step = (code: number) => (type === 'f32' ? Math.max(tie(code) * 2 ** -23, 2 ** -149) : tie(code) * 2 ** -50);
    return [
      {
        name: `rounding ${type} at, below and above each tie`,
        inputs: [
          { type, values: codes.flatMap((code) => [tie(code), tie(code) - step(code), tie(code) + step(code)]) },
        ],
        body: (b, x) => b.toBits(format, x),
        expected: codes.flatMap((code) => [code + (code & 1), code, code + 1]),
      },
      {
        name: `rounding the extremes of ${type}`,
        inputs: [{ type, values: [NaN, -Infinity, 1e300, -0, -1e-300] }],
        body: (b, x) => b.roundTo(format, x),
        expected: [NaN, -Infinity, Infinity, -0, -0],
      },
    ];
  });
  return [widening, ...roundings];
}
