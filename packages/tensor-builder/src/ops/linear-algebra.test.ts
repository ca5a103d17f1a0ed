import { tensorToNumbers } from '@weft/module-format';
import { test } from 'vitest';
import { check, data, evaluate, expectClose, scattered } from '../../test/evaluate.ts';
import { cholesky, generate, matmul, triangularSolve, type Tensor } from '../index.ts';

const FLAGS = [false, true];
const SYSTEMS = FLAGS.flatMap((left) =>
  FLAGS.flatMap((lower) =>
    FLAGS.flatMap((unitDiagonal) =>
      (['none', 'transpose', 'adjoint'] as const).map((transpose) => ({ left, lower, unitDiagonal, transpose })),
    ),
  ),
);

/** One triangle of `a`, and `elsewhere` in the other. */
function triangle(a: Tensor, lower: boolean, elsewhere: number, diagonal?: number): Tensor {
  return generate(a.builder, a.shape, (position) => {
    const [row, column] = position.slice(-2);
    const value = row.compare(lower ? 'ge' : 'le', column).select(a.at(position), elsewhere);
    return diagonal === undefined ? value : row.eq(column).select(diagonal, value);
  });
}

test.each(SYSTEMS)('the solution satisfies %j', (system) => {
  const { left, lower, unitDiagonal, transpose } = system;
  const inputs = [scattered('complex<f64>', [2, 3, 3]), scattered('complex<f64>', left ? [2, 3, 2] : [2, 2, 3], 2)];
  const [product] = evaluate(
    inputs,
    ([a, b]) => {
      const x = triangularSolve(triangle(a, lower, NaN, unitDiagonal ? NaN : undefined), b, system);
      const clean = triangle(a, lower, 0, unitDiagonal ? 1 : undefined);
      const turned = transpose === 'none' ? clean : clean.transpose();
      const matrix = transpose === 'adjoint' ? turned.map((z) => z.conjugate()) : turned;
      return left ? matmul(matrix, x) : matmul(x, matrix);
    },
    lower,
  );
  expectClose(product.values, tensorToNumbers(inputs[1]), 1e-12, 1);
});

test('cholesky reads one triangle', () => {
  const a = data('f32', [3, 3], [4, 2, -2, 2, 10, 5, -2, 5, 21]);
  check([a], ([x]) => cholesky(triangle(x, true, NaN), true), { shape: [3, 3], values: [2, 0, 0, 1, 3, 0, -1, 2, 4] });
  check([a], ([x]) => cholesky(triangle(x, false, NaN), false), {
    shape: [3, 3],
    values: [2, 1, -1, 0, 3, 2, 0, 0, 4],
  });
});

test('cholesky of Hermitian matrices, and of one that is not positive definite', () => {
  const a = data('complex<f32>', [1, 2, 2], [4, 0, 2, -4, 2, 4, 14, 0]);
  check([a], ([x]) => cholesky(x, true), { shape: [1, 2, 2], values: [2, 0, 0, 0, 1, 2, 3, 0] });
  check([a], ([x]) => cholesky(x, false), { shape: [1, 2, 2], values: [2, 0, 1, -2, 0, 0, 3, 0] });
  check([data('f32', [2, 2], [1, 2, 2, 1])], ([x]) => cholesky(x, true), { shape: [2, 2], values: [1, 0, 2, NaN] });
});
