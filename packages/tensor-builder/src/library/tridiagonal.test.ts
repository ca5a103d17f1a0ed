import { expect, test } from 'vitest';
import { data, evaluate, scattered } from '../../test/evaluate.ts';
import { expectNegligible } from '../../test/matrices.ts';
import { matmul, type Tensor } from '../index.ts';
import { Matrices, solveTridiagonal } from './index.ts';

test.each([0, 1, 2, 7])('the solution satisfies %i equations', (size) => {
  const bands = [1, 2, 3].map((seed) => scattered('complex<f64>', [2, size], seed));
  const body = ([below, diagonal, above, b]: Tensor[]): Tensor => {
    const a = new Matrices(b).each([b.shape[1], b.shape[1]], (read, row, column) =>
      [below, diagonal, above]
        .map((band, at) =>
          column
            .sub(row)
            .eq(at - 1)
            .select(read(band, row), 0),
        )
        .reduce((x, y) => x.add(y)),
    );
    return matmul(a, solveTridiagonal([below, diagonal, above], b).solution).sub(b);
  };
  for (const isDynamic of [false, true]) {
    expectNegligible(evaluate([...bands, scattered('complex<f64>', [2, size, 3], 4)], body, isDynamic)[0], 1e-13);
  }
});

test('a zero on the diagonal is pivoted away, and a singular matrix has a status', () => {
  const bands = [
    [NaN, 2, NaN, 1],
    [0, 0, 1, 1],
    [4, NaN, 1, NaN],
  ].map((values) => data('f32', [2, 2], values));
  const [solution, status] = evaluate(
    [...bands, data('f32', [2, 2, 1], [8, 6, 1, 2])],
    ([below, diagonal, above, b]) => {
      const { solution, status } = solveTridiagonal([below, diagonal, above], b);
      return [solution, status];
    },
  );
  expect(solution.values.slice(0, 2)).toEqual([3, 2]);
  expect(status.values).toEqual([0, 2]);
});
