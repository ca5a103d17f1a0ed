// The error of the maths library on a GPU, which has no f64 and may flush subnormals.

import { quickErfPlusOne, type ArithmeticOp } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { binaryInputs, everyMagnitude, exactErfc, pow, spread, ulps, unaryInputs } from './accuracy.ts';
import { pairs, type Body } from './map-lanes.ts';
import { expectThreads, mapThreads, type GpuProcessor } from './map-threads.ts';

type Bound = readonly [
  op: ArithmeticOp,
  ulps: number,
  reference: (...operands: number[]) => number,
  inputs: number[][],
];

const LEAST_NORMAL = 2 ** -126;
const isSubnormal = (x: number): boolean => x !== 0 && Math.abs(x) < LEAST_NORMAL;
const columnsOf = (columns: number[][]) => columns.map((values) => ({ type: 'f32' as const, values }));

/** Without `withEstimates`, it tests only the functions whose bounds do not depend on the machine's own estimates. */
export function testGpuMaths(processor: GpuProcessor, withEstimates = true): void {
  /** Subnormal operands are left out, and a subnormal result may be zero. */
  async function expectWithin(bounds: readonly Bound[]): Promise<void> {
    const mappings = bounds.map(([op, , , columns]) => {
      const isKept = (_: number, row: number) => !columns.some((column) => isSubnormal(Math.fround(column[row])));
      const body: Body = (b, ...operands) => b.apply(op, ...operands);
      return { inputs: columnsOf(columns.map((column) => column.filter(isKept).map(Math.fround))), body };
    });
    const results = await mapThreads(processor, mappings);
    bounds.forEach(([op, bound, reference], position) => {
      const rowOf = (row: number) => mappings[position].inputs.map(({ values }) => values[row]);
      const errors = results[position].map((actual, row) => {
        const exact = reference(...rowOf(row));
        return isSubnormal(exact) && Object.is(actual, exact * 0) ? 0 : ulps('f32', Number(actual), exact);
      });
      const worst = errors.reduce((best, error, row) => (error > errors[best] ? row : best), 0);
      expect
        .soft(errors[worst], `${op}(${rowOf(worst).join(', ')}) = ${results[position][worst]}`)
        .toBeLessThanOrEqual(bound);
    });
  }

  test('quotients and roots are correctly rounded, and remainders exact, at every magnitude', () => {
    const extremes = pairs([0, LEAST_NORMAL, 1 - 2 ** -24, 1, 1 + 2 ** -23, 3, 2 ** 127, 3.4028234e38, -Infinity, NaN]);
    const multiples = pairs(spread(1, 4000, 100).map(Math.round));
    const xs = [
      ...extremes[0],
      ...everyMagnitude('f32'),
      ...spread(1, 2),
      ...multiples[0].map((x, at) => x * multiples[1][at]),
    ];
    const ys = [...extremes[1], ...everyMagnitude('f32', 3), ...spread(1, 2, undefined, 3), ...multiples[1]];
    return expectWithin([
      ['div', 0.5, (x, y) => x / y, [xs, ys]],
      ['rem', 0, (x, y) => x % y, [xs, ys]],
      ['sqrt', 0.5, Math.sqrt, [xs]],
    ]);
  });

  test('exponentials and logarithms are within their bounds', () => {
    const inputs = unaryInputs('f32');
    const errorInputs = [[...spread(-4.5, 4.5, 300), ...spread(4, 10, 40), 1e-20, 0, -0, 1e30, -Infinity, NaN]];
    return expectWithin([
      ['exp', 1.5, Math.exp, inputs],
      ['expm1', 2, Math.expm1, inputs],
      ['log', 1.5, Math.log, inputs],
      ['log1p', 2, Math.log1p, inputs],
      ['tanh', 3, Math.tanh, inputs],
      ['cbrt', 1, Math.cbrt, inputs],
      ['erf', 2, (x) => (Math.abs(x) < 1e-9 ? (2 / Math.sqrt(Math.PI)) * x : 1 - erfc(x)), errorInputs],
      ['erfc', 3.5, erfc, errorInputs],
      ['pow', 1.5, pow, binaryInputs('f32')],
    ]);
  });

  test('trigonometry is within its bounds, also beside multiples of a quarter turn', () => {
    const nearAxes = [...spread(1, 2e5).map((turns) => (Math.round(turns) * Math.PI) / 2), 16367173 * 2 ** 72];
    const inputs = [[...unaryInputs('f32')[0], ...nearAxes]];
    return expectWithin([
      ['sin', 1, Math.sin, inputs],
      ['cos', 1, Math.cos, inputs],
      ['tan', 2, Math.tan, inputs],
      ['atan2', 2, Math.atan2, binaryInputs('f32')],
    ]);
  });

  if (!withEstimates) return;

  // The bounds are WGSL's: 2 ulps for an inverse root, 2.5 for a reciprocal, and 3 + 2 |x| for 2^x.
  test("the machine's own estimates are within their bounds", () =>
    expectWithin([
      ['rsqrt', 2, (x) => 1 / Math.sqrt(x), unaryInputs('f32')],
      ['quickExp2', 5, (x) => 2 ** x, [spread(-1, 1)]],
      ['quickExp2', 255, (x) => 2 ** x, [spread(-126, 126)]],
      ['quickLogistic', 15, (x) => 1 / (1 + 2 ** x), [spread(-4, 4)]],
    ]));

  test('the quick functions reach their limits', () => {
    const check = (name: string, body: Body, xs: number[], expected: number[]) => ({
      name,
      inputs: columnsOf([xs]),
      body,
      expected,
    });
    const limits = [-Infinity, -1e30, -200, 200, 1e30, Infinity, NaN];
    return expectThreads(processor, [
      check('quickExp2', (b, x) => b.apply('quickExp2', x), [-Infinity, -1e30, -200, 0, NaN], [0, 0, 0, 1, NaN]),
      check('quickLogistic', (b, x) => b.apply('quickLogistic', x), limits, [1, 1, 1, 0, 0, 0, NaN]),
      check('1 + erf', (b, x) => quickErfPlusOne(b, x), limits, [0, 0, 0, 2, 2, 2, NaN]),
    ]);
  });
}

function erfc(x: number): number {
  if (Number.isNaN(x)) return NaN;
  return Math.abs(x) > 11 ? 1 - Math.sign(x) : Math.abs(x) < 1e-9 ? 1 : exactErfc(x);
}
