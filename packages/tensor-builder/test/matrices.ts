// Matrices that are hard to factorise, and checks of what is made from them.
import type { ElementType, Tensor as Data } from '@weft/module-format';
import { generate, matmul, type Tensor } from '../src/index.ts';
import { adjoint } from '../src/library/index.ts';
import { data, expectClose, type Values } from './evaluate.ts';

export const TYPES = [
  ['f32', 2 ** -23],
  ['f64', 2 ** -52],
  ['complex<f32>', 2 ** -23],
  ['complex<f64>', 2 ** -52],
] as const;

const noise = (row: number, column: number, part: number): number =>
  Math.sin((7 * row + 31 * column + 3 * part + 1) ** 2);

/** Each gives a part, real or imaginary, of an element. None has a magnitude above 1. */
const KINDS: readonly ((row: number, column: number, part: number) => number)[] = [
  noise,
  () => 0,
  () => 1,
  (row, column, part) => Number(row === column && part === 0),
  (row, column) => Number(Math.abs(row - column) === 1),
  (row, column, part) => noise(row, 0, part) * noise(0, column, 0),
  (row, column) => 1 / (1 + row + column),
  (row, column, part) => noise(row, column, part) * 1e-3 ** (row + column),
];

/** A batch with one of each kind: full rank, zero, low rank, with repeated values, ill-conditioned and graded. */
export function hardMatrices(type: ElementType, height: number, width: number, scale = 1): Data {
  const parts = type.startsWith('complex') ? 2 : 1;
  const values = KINDS.flatMap((kind) =>
    Array.from({ length: height * width * parts }, (_, at) => {
      const place = Math.floor(at / parts);
      return scale * kind(Math.floor(place / width), place % width, at % parts);
    }),
  );
  return data(type, [KINDS.length, height, width], values);
}

/** Zero, if the columns of `q` are orthonormal. */
export function skewOf(q: Tensor): Tensor {
  const products = matmul(adjoint(q), q);
  return products.sub(generate(q.builder, products.shape, (at) => at[q.rank - 2].eq(at[q.rank - 1]).convert(q.type)));
}

export function expectNegligible({ values }: Values, bound: number): void {
  expectClose(
    values,
    values.map(() => 0),
    bound,
    1,
  );
}
