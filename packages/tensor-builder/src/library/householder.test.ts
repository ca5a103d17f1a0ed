// The known values are LAPACK's.
import { describe, expect, test } from 'vitest';
import { data, evaluate, expectClose, scattered } from '../../test/evaluate.ts';
import { expectNegligible, hardMatrices, skewOf, TYPES } from '../../test/matrices.ts';
import { matmul, type Tensor } from '../index.ts';
import { applyReflections, basisOf, factorisePivotedQr, factoriseQr, reduceToHessenberg, triangleOf } from './index.ts';
import { adjoint, diagonalOf, Matrices } from './matrices.ts';

describe.each(TYPES)('in %s', (type, epsilon) => {
  test.each([
    [5, 3, 1],
    [3, 5, 2 ** 100],
    [4, 4, 2 ** -100],
    [1, 1, 1],
    [3, 0, 1],
  ])('QR of %i × %i matrices of scale %d', (height, width, scale) => {
    const body = ([a]: Tensor[]): Tensor[] => {
      const qr = factoriseQr(a);
      const [q, r] = [basisOf(qr, a.shape[1]), triangleOf(qr, a.shape[1])];
      return [
        matmul(q, r)
          .sub(a)
          .mul(1 / scale),
        skewOf(q),
        diagonalOf(r).imag,
      ];
    };
    for (const error of evaluate([hardMatrices(type, height, width, scale)], body, height > width)) {
      expectNegligible(error, 16 * epsilon);
    }
  });

  test('pivoting orders the diagonal', () => {
    const [error, diagonal] = evaluate([hardMatrices(type, 5, 4)], ([a]) => {
      const qr = factorisePivotedQr(a);
      const reordered = new Matrices(a).each([5, 4], (read, row, column) => read(a, row, read(qr.columns, column)));
      return [matmul(basisOf(qr, 4), triangleOf(qr, 4)).sub(reordered), diagonalOf(qr.factors).map((x) => x.abs())];
    });
    expectNegligible(error, 16 * epsilon);
    const { values } = diagonal;
    expect(values.filter((value, at) => at % 4 > 0 && value > values[at - 1] + 8 * epsilon)).toEqual([]);
  });
});

test('the packed form, in which a column with nothing to eliminate keeps its sign', () => {
  const [factors, scales] = evaluate([data('f64', [2, 2], [3, 1, 4, 2])], ([a]) =>
    Object.values({ ...factoriseQr(a) }),
  );
  expectClose(factors.values, [-5, -2.2, 0.5, 0.4], 1e-14);
  expectClose(scales.values, [1.6, 0], 1e-14);
});

test('marked columns lead, whatever their lengths', () => {
  const inputs = [data('f32', [3, 3], [3, 0, 0, 0, 1, 0, 0, 0, 5]), data('i1', [3], [0, 1, 0])];
  expect(evaluate(inputs, ([a, marks]) => factorisePivotedQr(a, marks).columns)[0].values).toEqual([1, 2, 0]);
});

test.each([false, true].flatMap((left) => [false, true].map((isAdjoint) => ({ left, isAdjoint }))))(
  'reflections apply as their product does, with %j',
  (how) => {
    const inputs = [scattered('complex<f64>', [4, 3]), scattered('complex<f64>', [4, 4], 2)];
    const [error] = evaluate(inputs, ([a, x]) => {
      const qr = factoriseQr(a);
      const q = how.isAdjoint ? adjoint(basisOf(qr, 4)) : basisOf(qr, 4);
      return applyReflections(qr, x, how).sub(how.left ? matmul(q, x) : matmul(x, q));
    });
    expectNegligible(error, 1e-14);
  },
);

test('the Hessenberg form', () => {
  const a = data('f64', [3, 3], [1, 2, 3, 3, 5, 6, 4, 8, 9]);
  const [factors, scales] = evaluate([a], ([x]) => Object.values({ ...reduceToHessenberg(x) }), true);
  expectClose(factors.values, [1, -3.6, 0.2, -5, 14.28, 1.04, 0.5, -0.96, -0.28], 1e-14, 1);
  expectClose(scales.values, [1.6, 0], 1e-14);
});
