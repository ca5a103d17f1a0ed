import { describe, expect, test } from 'vitest';
import { data, evaluate, expectClose, type Values } from '../../test/evaluate.ts';
import { expectNegligible, hardMatrices, skewOf, TYPES } from '../../test/matrices.ts';
import { matmul, sliceAxis, type Tensor } from '../index.ts';
import { adjoint, decomposeHermitian, decomposeSingular, hermitianFrom, singularValues } from './index.ts';
import { unsqueeze } from './views.ts';

const scaledColumns = (a: Tensor, values: Tensor): Tensor => a.mul(unsqueeze(values, [-2]).convert(a.type));

/** Expects no list to hold a step in this direction. */
function expectNoStep({ shape, values }: Values, sign: number): void {
  expect(values.filter((value, at) => at % shape[1] > 0 && Math.sign(value - values[at - 1]) === sign)).toEqual([]);
}

describe.each(TYPES)('in %s', (type, epsilon) => {
  test.each([
    [6, 1, true],
    [5, 2 ** 100, false],
    [2, 2 ** -100, true],
    [1, 1, false],
    [0, 1, false],
  ])('eigenvectors of order %i and scale %d, lower: %s', (size, scale, isLower) => {
    const body = ([a]: Tensor[]): Tensor[] => {
      const { values, vectors } = decomposeHermitian(a, isLower);
      const product = matmul(scaledColumns(vectors, values), adjoint(vectors));
      return [values, product.sub(hermitianFrom(a, isLower)).mul(1 / scale), skewOf(vectors)];
    };
    const [values, ...errors] = evaluate([hardMatrices(type, size, size, scale)], body, !isLower);
    expectNoStep(values, -1);
    for (const error of errors) expectNegligible(error, 32 * epsilon);
  });

  test.each([
    [5, 5, 1, false],
    [6, 3, 2 ** 100, true],
    [3, 6, 2 ** -100, true],
    [4, 2, 1, false],
    [1, 3, 1, false],
    [0, 2, 1, true],
  ])('singular vectors of %i × %i matrices of scale %d, full: %s', (height, width, scale, isFull) => {
    const body = ([a]: Tensor[]): Tensor[] => {
      const { values, u, vAdjoint } = decomposeSingular(a, isFull);
      const count = values.shape[1];
      const product = matmul(scaledColumns(sliceAxis(u, 2, 0, count), values), sliceAxis(vAdjoint, 1, 0, count));
      const errors = [product.sub(a), singularValues(a).values.sub(values)].map((error) => error.mul(1 / scale));
      return [values, ...errors, skewOf(u), skewOf(adjoint(vAdjoint))];
    };
    const [values, ...errors] = evaluate([hardMatrices(type, height, width, scale)], body, height !== width);
    expectNoStep(values, 1);
    expect(values.values.filter((value) => !(value >= 0))).toEqual([]);
    for (const error of errors) expectNegligible(error, 32 * epsilon);
    expect(errors.slice(2).map(({ shape }) => shape[1])).toEqual(
      isFull ? [height, width] : [1, 1].fill(values.shape[1]),
    );
  });
});

test('small values of a graded matrix are accurate for their own size', () => {
  const graded = data('f32', [2, 2], [1, 2 ** -16, 2 ** -16, 3 * 2 ** -32]);
  const [eigen, singular] = evaluate([graded], ([a]) => [decomposeHermitian(a, true).values, singularValues(a).values]);
  expectClose(eigen.values, [2 ** -31, 1], 1e-6);
  expectClose(singular.values, [1, 2 ** -31], 1e-6);
});

test('a diagonal matrix gives its elements exactly', () => {
  const elements = [-3e38, 7e20, 1.1e-10].map(Math.fround);
  const diagonal = data('f32', [3, 3], [elements[0], 0, 0, 0, elements[1], 0, 0, 0, elements[2]]);
  const [eigen, singular] = evaluate([diagonal], ([a]) => [
    decomposeHermitian(a, true).values,
    singularValues(a).values,
  ]);
  expect(eigen.values).toEqual([elements[0], elements[2], elements[1]]);
  expect(singular.values).toEqual(elements.map(Math.abs));
});

test('a matrix that is not finite spoils only its own values, and the unread triangle spoils none', () => {
  const batch = data('f32', [3, 2, 2], [2, NaN, 1, 2, 2, 1, Infinity, 2, 0, 3, 4, 0]);
  const [eigen, singular] = evaluate([batch], ([a]) => [decomposeHermitian(a, true).values, singularValues(a).values]);
  expectClose(eigen.values, [1, 3, NaN, NaN, -4, 4], 1e-6);
  expectClose(singular.values, [NaN, NaN, NaN, NaN, 4, 3], 1e-6);
});
