// The error of the kernel IR's maths library in units in the last place.

import { quickErfPlusOne, type ArithmeticOp, type FloatType } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { binaryInputs, exactErfc, pow, spread, ulps, unaryInputs } from './accuracy.ts';
import { mapLanes, type Variant } from './map-lanes.ts';

const evaluate = (op: ArithmeticOp, type: FloatType, columns: number[][], variant: Variant) =>
  mapLanes(
    variant,
    columns.map((values) => ({ type, values })),
    (b, ...operands) => b.apply(op, ...operands),
  ).map(Number);

export function testMaths(variant: Variant): void {
  function expectWithin(
    bound: number,
    op: ArithmeticOp,
    type: FloatType,
    inputs: number[][],
    reference: (...columns: number[][]) => number[],
  ) {
    const columns = inputs.map((column) => (type === 'f32' ? column.map(Math.fround) : column));
    const exact = reference(...columns);
    const errors = evaluate(op, type, columns, variant).map((actual, at) => ulps(type, actual, exact[at]));
    const worst = errors.reduce((best, error, at) => (error > errors[best] ? at : best), 0);
    expect(errors[worst], `${op}(${columns.map((column) => column[worst]).join(', ')})`).toBeLessThanOrEqual(bound);
  }

  // The f64 bounds include the reference's own error, of up to one ulp.
  test.each([
    ['exp', 1.5, 2, Math.exp],
    ['expm1', 2, 2, Math.expm1],
    ['log', 1.5, 2, Math.log],
    ['log1p', 2, 2, Math.log1p],
    ['tanh', 3, 4, Math.tanh],
    ['sin', 1, 2, Math.sin],
    ['cos', 1, 2, Math.cos],
    ['tan', 1, 4, Math.tan],
    ['cbrt', 1, 1, Math.cbrt],
    ['rsqrt', 1.5, 1, (x: number) => 1 / Math.sqrt(x)],
  ] as const)('%s is within %d ulps for f32 and %d for f64', (op, single, double, reference) => {
    expectWithin(single, op, 'f32', unaryInputs('f32'), (xs) => xs.map((x) => reference(x)));
    expectWithin(double, op, 'f64', unaryInputs('f64'), (xs) => xs.map((x) => reference(x)));
  });

  test.each([
    ['pow', 1.5, 2, pow],
    ['atan2', 1, 3, Math.atan2],
  ] as const)('%s is within %d ulps for f32 and %d for f64', (op, single, double, reference) => {
    for (const [type, bound] of [
      ['f32', single],
      ['f64', double],
    ] as const) {
      expectWithin(bound, op, type, binaryInputs(type), (xs, ys) => xs.map((x, at) => reference(x, ys[at])));
    }
  });

  test('erf and erfc of f64 are within 2 and 4 ulps', () => {
    const xs = [...spread(-6, 6, 600), ...spread(6, 27.2, 40)];
    expectWithin(4, 'erfc', 'f64', [xs], (xs) => xs.map(exactErfc));
    const large = spread(0.5, 6, 300);
    expectWithin(2, 'erf', 'f64', [large], (xs) => xs.map((x) => 1 - exactErfc(x)));
    const series = (x: number) => (2 / Math.sqrt(Math.PI)) * (x - x ** 3 / 3 + x ** 5 / 10);
    expectWithin(2, 'erf', 'f64', [spread(-1e-3, 1e-3, 300)], (xs) => xs.map(series));
    const limits = [[0, -0, Infinity, -Infinity, NaN]];
    expect(evaluate('erf', 'f64', limits, variant)).toEqual([0, -0, 1, -1, NaN]);
    expect(evaluate('erfc', 'f64', limits, variant)).toEqual([1, 1, 0, 2, NaN]);
  });

  test.each(['erf', 'erfc'] as const)('%s of f32 is within 3 ulps of that of f64', (op) => {
    expectWithin(3, op, 'f32', unaryInputs('f32'), (xs) => evaluate(op, 'f64', [xs], variant));
  });

  test('quickExp2 is within 3 ulps for normal results, and saturates outside them', () => {
    const quick = (values: number[]) =>
      mapLanes(variant, [{ type: 'f32', values }], (b, x) => b.apply('quickExp2', x)).map(Number);
    const xs = [...spread(-126, 127), ...spread(-1, 1)].map(Math.fround);
    expect(Math.max(...quick(xs).map((actual, at) => ulps('f32', actual, 2 ** xs[at])))).toBeLessThanOrEqual(3);
    expect(quick([-Infinity, -127, 0, 128, NaN])).toEqual([0, 0, 1, Infinity, NaN]);
  });

  test('quickLogistic is within 10 ulps for normal results, and saturates outside them', () => {
    const quick = (values: number[]) =>
      mapLanes(variant, [{ type: 'f32', values }], (b, x) => b.apply('quickLogistic', x)).map(Number);
    const xs = [...spread(-200, 126), ...spread(-4, 4)].map(Math.fround);
    const errors = quick(xs).map((actual, at) => ulps('f32', actual, 1 / (1 + 2 ** xs[at])));
    expect(Math.max(...errors)).toBeLessThanOrEqual(10);
    expect(quick([-Infinity, -1e30, 0, 128, 1e30, Infinity, NaN])).toEqual([1, 1, 0.5, 0, 0, 0, NaN]);
  });

  test.each([1, Math.SQRT1_2, 2])(
    '1 + erf of %d x is within 5e-7, and 2e-8 in its tail, and reaches its limits',
    (scale) => {
      const quick = (values: number[]) =>
        mapLanes(variant, [{ type: 'f32', values }], (b, x) => quickErfPlusOne(b, x, scale)).map(Number);
      const xs = spread(-6, 6).map(Math.fround);
      const exact = evaluate('erfc', 'f64', [xs.map((x) => -x * scale)], variant);
      const errors = quick(xs).map((actual, at) => Math.abs(actual - exact[at]));
      expect(Math.max(...errors)).toBeLessThan(5e-7);
      expect(Math.max(...errors.filter((_, at) => exact[at] < 4e-4))).toBeLessThan(2e-8);
      expect(quick([-Infinity, -3e38, -30, 0, 6, 1e20, Infinity, NaN])).toEqual([0, 0, 0, 1, 2, 2, 2, NaN]);
    },
  );

  test('sin and cos are accurate beside multiples of a quarter turn', () => {
    const xs = [...spread(1, 2e6).map((turns) => (Math.round(turns) * Math.PI) / 2), 6381956970095103 * 2 ** 797];
    expectWithin(2, 'sin', 'f64', [xs], (xs) => xs.map(Math.sin));
    expectWithin(2, 'cos', 'f64', [xs], (xs) => xs.map(Math.cos));
  });
}
