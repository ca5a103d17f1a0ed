import { describe, expect, test } from 'vitest';
import { data, evaluate, expectClose } from '../../test/evaluate.ts';
import { BINARY_VALUES, COMPLEX_VALUES, REAL_VALUES } from '../../test/function-values.ts';
import { map, special, type Scalar } from '../index.ts';

type Formula = (...operands: Scalar[]) => Scalar;

function formulaNamed(name: string): Formula {
  return (special as Record<string, Formula>)[name] ?? ((x) => x[name as 'exp']());
}

/** Each row holds the arguments of one call. */
function apply(formula: Formula, type: 'f16' | 'f32' | 'f64', rows: readonly (readonly number[])[]): readonly number[] {
  const columns = rows[0].map((_, at) =>
    data(
      type,
      [rows.length],
      rows.map((row) => row[at]),
    ),
  );
  return evaluate(columns, (operands) => map(operands, formula))[0].values;
}

describe.each([
  ['f32', 2 ** -23],
  ['f64', 2 ** -52],
] as const)('in %s', (type, ulp) => {
  const complex = (formula: Formula, ...operands: (readonly number[])[]): readonly number[] => {
    const inputs = operands.map((parts) => data(`complex<${type}>`, [parts.length / 2], parts));
    return evaluate(inputs, (given) => map(given, formula))[0].values;
  };

  test.each(Object.entries({ ...REAL_VALUES, ...BINARY_VALUES }))('%s is within 8 ulps', (name, rows) => {
    const actual = apply(
      formulaNamed(name),
      type,
      rows.map((row) => row.slice(0, -1)),
    );
    expectClose(
      actual,
      rows.map((row) => row[row.length - 1]),
      8 * ulp,
    );
  });

  test.each(Object.entries(COMPLEX_VALUES))('complex %s is within 4 ulps of the modulus', (name, rows) => {
    for (const [x, y, real, imag] of rows) {
      expectClose(complex(formulaNamed(name), [x, y]), [real, imag], 4 * ulp, Math.hypot(real, imag));
    }
  });

  test.each([
    ['lgamma', [0, -3, 1, 2, Infinity, -Infinity, NaN], [Infinity, Infinity, 0, 0, Infinity, Infinity, NaN]],
    ['digamma', [0, -2, Infinity, NaN], [NaN, NaN, Infinity, NaN]],
    ['erfInv', [1, -1, 0, 1.5, NaN], [Infinity, -Infinity, 0, NaN, NaN]],
    ['besselI1e', [0, Infinity, NaN], [0, 0, NaN]],
    ['sinh', [-0, -Infinity, 1000], [-0, -Infinity, Infinity]],
    ['cosh', [0, -Infinity, NaN], [1, Infinity, NaN]],
    ['asinh', [-0, -Infinity], [-0, -Infinity]],
    ['acosh', [1, 0.5, -1e30, Infinity], [0, NaN, NaN, Infinity]],
    ['atanh', [1, -1, 2, -Infinity], [Infinity, -Infinity, NaN, NaN]],
    ['acos', [1, 2], [0, NaN]],
  ])('%s at its edges', (name, arguments_, expected) => {
    expectClose(
      apply(
        formulaNamed(name),
        type,
        arguments_.map((x) => [x]),
      ),
      expected,
      0,
    );
  });

  test('zeta and polygamma outside their domains', () => {
    const zeta = apply(special.zeta, type, [
      [1, 2],
      [0.5, 2],
      [2, -3],
      [3, 0],
      [2.5, -0.5],
      [2, Infinity],
    ]);
    expect(zeta).toEqual([Infinity, NaN, Infinity, NaN, NaN, 0]);
    expect(
      apply(special.polygamma, type, [
        [-1, 2],
        [1.5, 2],
      ]),
    ).toEqual([NaN, NaN]);
  });

  test('complex division neither overflows nor loses its limits', () => {
    const big = 2 ** (type === 'f32' ? 100 : 1000);
    const dividends = [1, 7, 4 * big, 2 * big, 1, -1, 1, 1];
    const divisors = [3, 1, big, -big, 0, 0, Infinity, Infinity];
    expectClose(
      complex((a, b) => a.div(b), dividends, divisors),
      [1, 2, 1, 3, Infinity, -Infinity, 0, 0],
      2 * ulp,
    );
  });

  test('a branch cut follows the sign of zero', () => {
    expect(complex((z) => z.sqrt(), [-4, 0, -4, -0, 0, 0])).toEqual([0, 2, 0, -2, 0, 0]);
    expectClose(
      complex((z) => z.log(), [-1, 0, -1, -0, 0, 0]),
      [0, Math.PI, 0, -Math.PI, -Infinity, 0],
      ulp,
    );
  });

  test('the real part of complex log1p is accurate near the circle on which it is zero', () => {
    const [x, y] = [-0.4, 0.8].map(Math.fround);
    const [real] = complex((z) => z.log1p(), [x, y]);
    // In doubles the squares are exact, and so are their sums.
    expectClose([real], [Math.log1p(2 * x + x * x + y * y) / 2], 2 * ulp);
  });

  test('complex moduli and powers', () => {
    expectClose(
      complex((z) => z.abs(), [3e30, -4e30, 0, 0, NaN, Infinity]),
      [5e30, 0, Infinity],
      2 * ulp,
    );
    const powers = complex((a, b) => a.pow(b), [0, 1, 0, 0, 0, 0, 1, 1], [0, 1, 0, 0, 2, 0, 2, 0]);
    expectClose(powers, [Math.exp(-Math.PI / 2), 0, 1, 0, 0, 0, 0, 2], 4 * ulp, 2);
  });
});

test('narrow floats are computed in f32 and rounded once', () => {
  expect(apply(special.lgamma, 'f16', [[0.5], [100]])).toEqual([0.572265625, 359.25]);
});

test('nextAfter steps by one unit, through zero and to infinity', () => {
  const rows = [
    [1, 2],
    [1, 0],
    [-1, 0],
    [0, -1],
    [2 ** -24, 0],
    [65504, Infinity],
    [0, -0],
    [1, NaN],
  ];
  const expected = [1 + 2 ** -10, 1 - 2 ** -11, 2 ** -11 - 1, -(2 ** -24), 0, Infinity, -0, NaN];
  expect(apply(special.nextAfter, 'f16', rows)).toEqual(expected);
});
