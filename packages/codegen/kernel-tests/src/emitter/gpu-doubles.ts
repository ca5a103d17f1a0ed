// The operations on f64, for a GPU that has them. It may flush subnormals.

import type { ArithmeticOp, Literal } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { binaryInputs, everyMagnitude, exactErfc, pow, spread, ulps, unaryInputs } from './accuracy.ts';
import {
  bitCasts,
  conversions,
  floatArithmetic,
  integerTypes,
  multiplyAdd,
  narrowFloats,
  selection,
} from './checks.ts';
import { samplesOf } from './definitions.ts';
import { pairs, type Body, type Check } from './map-lanes.ts';
import { expectThreads, mapThreads, type GpuProcessor } from './map-threads.ts';

type Bound = readonly [ArithmeticOp, ulps: number, reference: (...operands: number[]) => number, inputs: number[][]];

export function testGpuDoubles(processor: GpuProcessor): void {
  const isSubnormal = (x: number): boolean => x !== 0 && Math.abs(x) < 2 ** -1022;

  test('arithmetic and comparisons on f64', () => {
    const normal = samplesOf('f64').filter((x) => !isSubnormal(Number(x)));
    const checks = floatArithmetic('f64', false, normal).map((check) => {
      const kept = (values: readonly Literal[]) => values.filter((_, row) => !isSubnormal(Number(check.expected[row])));
      const inputs = check.inputs.map(({ type, values }) => ({ type, values: kept(values) }));
      return { ...check, inputs, expected: kept(check.expected) };
    });
    return expectThreads(processor, checks);
  });

  test('quotients and roots of f64 are correctly rounded, and remainders exact, at every magnitude', () => {
    const edges = [5e-324, 3e-310, 2 ** -1022, 1 - 2 ** -53, 1, 1 + 2 ** -52, 2 - 2 ** -52, 49, Number.MAX_VALUE];
    const [extremes, multiples] = [pairs(edges), pairs(spread(1, 9e7, 40).map(Math.round))];
    const products = multiples[0].map((x, at) => x * multiples[1][at]);
    const xs = [...extremes[0], ...everyMagnitude('f64'), ...spread(1, 4), ...products];
    const ys = [...extremes[1], ...everyMagnitude('f64', 3), ...spread(1, 2, undefined, 3), ...multiples[1]];
    const check = (op: ArithmeticOp, columns: number[][], exact: (...operands: number[]) => number): Check => {
      const all = xs.map((_, row) => columns.map((column) => column[row]));
      const rows = all.filter((row) => !isSubnormal(exact(...row)));
      return {
        name: op,
        inputs: columns.map((_, column) => ({ type: 'f64', values: rows.map((row) => row[column]) })),
        body: (b, ...operands) => b.apply(op, ...operands),
        expected: rows.map((row) => exact(...row)),
      };
    };
    return expectThreads(processor, [
      check('div', [xs, ys], (x, y) => x / y),
      check('rem', [xs, ys], (x, y) => x % y),
      check('sqrt', [xs], Math.sqrt),
    ]);
  });

  test('rounding up or down, and changing the sign, keep a subnormal f64 in sight', () => {
    const values = [0, 5e-324, 1e-310, 1].flatMap((x) => [x, -x]);
    const names = ['floor', 'ceil', 'abs', 'neg', 'copysign'];
    return expectThreads(
      processor,
      floatArithmetic('f64', false, values).filter(({ name }) => names.includes(name)),
    );
  });

  test('conversions, selections, multiply-adds and bit casts of f64', () =>
    expectThreads(processor, [
      ...conversions('f64', integerTypes),
      ...integerTypes.flatMap((from) => conversions(from, ['f64'])),
      ...[selection('f64'), multiplyAdd('f64'), ...bitCasts(['f64'])],
      ...narrowFloats('f16', ['f64']),
    ]));

  // The bounds include the reference's own error, of up to one ulp.
  test('the maths library is within its bounds on f64', async () => {
    const [unary, binary] = [unaryInputs('f64'), binaryInputs('f64')];
    const bounds: Bound[] = [
      ['exp', 2, Math.exp, unary],
      ['log', 2, Math.log, unary],
      ['tanh', 4, Math.tanh, unary],
      ['sin', 2, Math.sin, unary],
      ['cbrt', 1, Math.cbrt, unary],
      ['erfc', 4, exactErfc, [spread(-6, 6, 100)]],
      ['pow', 2, pow, binary],
      ['atan2', 3, Math.atan2, binary],
    ];
    const rowsOf = ([, , reference, columns]: Bound): number[][] =>
      columns[0]
        .map((_, row) => columns.map((column) => column[row]))
        .filter((row) => ![...row, reference(...row)].some(isSubnormal));
    const tables = bounds.map(rowsOf);
    const mappings = bounds.map(([op], at) => ({
      inputs: tables[at][0].map((_, column) => ({
        type: 'f64' as const,
        values: tables[at].map((row) => row[column]),
      })),
      body: ((b, ...operands) => b.apply(op, ...operands)) satisfies Body,
    }));
    const results = await mapThreads(processor, mappings);
    bounds.forEach(([op, bound, reference], at) => {
      const errors = tables[at].map((row, place) => ulps('f64', Number(results[at][place]), reference(...row)));
      const worst = errors.reduce((best, error, place) => (error > errors[best] ? place : best), 0);
      expect.soft(errors[worst], `${op}(${tables[at][worst]}) = ${results[at][worst]}`).toBeLessThanOrEqual(bound);
    });
  });
}
