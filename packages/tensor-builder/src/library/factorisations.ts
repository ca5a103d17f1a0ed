// The LU factorisation of batches of matrices, one column to each turn of a loop, and what follows from it.
import { i32, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { commonShape, stretch } from '../ops/broadcasting.ts';
import { generate, iota } from '../ops/elementwise.ts';
import { orderOf, triangularSolve } from '../ops/linear-algebra.ts';
import type { Tensor } from '../tensor.ts';
import { diagonalOf, firstFault, Matrices, pivotSizeOf, swapping } from './matrices.ts';
import { reduceExtreme, reduceProduct, reduceSum, widened } from './reductions.ts';

/** What `factoriseLu` gives. */
export interface LuFactors {
  /** The upper factor, and below its diagonal the lower one, whose own diagonal is ones. */
  readonly factors: Tensor;
  /** For each step, the row that was swapped with its own, as `i32`. */
  readonly pivots: Tensor;
  /** For each row of the factors' product, the row of the matrix that it is. */
  readonly rows: Tensor;
}

/** Gaussian elimination with partial pivoting, in the working type. A singular matrix leaves a zero on the diagonal. */
export function factoriseLu(matrix: Tensor): LuFactors {
  const matrices = new Matrices(matrix);
  const { builder, batch, height, width, steps } = matrices;
  const initial = [widened(matrix), builder.full([...batch, steps], 0, i32)];
  const [factors, pivots] = countedLoop(builder, { upper: steps }, initial, (k, [a, swaps]) => {
    const candidates = matrices.each([height], (read, row) => row.ge(k).select(pivotSizeOf(read(a, row, k)), -1));
    const chosen = reduceExtreme(candidates, -1, { which: 'max' })[1].convert(i32);
    const multiples = matrices.each([height], (read, row) => {
      const [below, pivot] = [read(a, swapping(row, k, read(chosen)), k), read(a, read(chosen), k)];
      return pivot.eq(0).select(below, below.div(pivot));
    });
    const eliminated = matrices.each([height, width], (read, row, column) => {
      const [own, multiple] = [read(a, swapping(row, k, read(chosen)), column), read(multiples, row)];
      const rest = column.eq(k).select(multiple, own.sub(multiple.mul(read(a, read(chosen), column))));
      return row.gt(k).and(column.ge(k)).select(rest, own);
    });
    return [eliminated, matrices.replace(swaps, k, chosen)];
  });
  return { factors, pivots, rows: permutationOf(pivots, height) };
}

/** The numbers below `count`, once the one at each place k has been swapped in turn with that at `pivots[k]`, if any. */
export function permutationOf(pivots: Tensor, count: Dim): Tensor {
  const { builder, shape, rank } = pivots;
  if (rank === 0 || pivots.type !== i32) builder.invalid(`expected lists of i32 pivots, but found ${pivots}`);
  const initial = iota(builder, shape.with(-1, count), rank - 1, i32);
  return countedLoop(builder, { upper: shape[rank - 1] }, [initial], (k, [order]) => [
    generate(builder, order.shape, (at) => {
      const pivot = pivots.at([...at.slice(0, -1), k]);
      const isInRange = pivot.ge(0).and(pivot.lt(count));
      return order.at(at.with(-1, swapping(at[rank - 1], k, isInRange.select(pivot, pivot.like(k)))));
    }),
  ])[0];
}

/** LAPACK's status for each matrix: the first zero on the diagonal of its factors, counted from 1, or else 0. */
export function luStatus({ factors }: LuFactors): Tensor {
  return firstFault(diagonalOf(factors), (value) => value.eq(0));
}

/** Likewise for a Cholesky factor: the order of the first leading minor that is not positive. */
export function choleskyStatus(factor: Tensor): Tensor {
  return firstFault(diagonalOf(factor.real), (value) => value.gt(0).not());
}

/** The numbers whose product is the determinant. */
function signedDiagonal({ factors, pivots }: LuFactors): Tensor {
  orderOf(factors);
  return generate(factors.builder, pivots.shape, (position) => {
    const k = position[pivots.rank - 1];
    const value = factors.at([...position, k]);
    return pivots.at(position).eq(k.convert(i32)).select(value, value.neg());
  });
}

/** The determinant of each matrix that was factorised. */
export function determinant(lu: LuFactors): Tensor {
  return reduceProduct(signedDiagonal(lu), [-1]);
}

/** The sign of the determinant and the logarithm of its magnitude, which don't overflow. */
export function logDeterminant(lu: LuFactors): [sign: Tensor, logarithm: Tensor] {
  const diagonal = signedDiagonal(lu);
  const [signs, logarithms] = [diagonal.map((value) => value.sign()), diagonal.map((value) => value.abs().log())];
  return [reduceProduct(signs, [-1]), reduceSum(logarithms, [-1])];
}

/** Both with the batch axes that theirs broadcast to. */
export function withOneBatch(a: Tensor, b: Tensor): Tensor[] {
  const batch = commonShape(a.builder, [a.shape.slice(0, -2), b.shape.slice(0, -2)]);
  return [a, b].map((each) => stretch(each, [...batch, ...each.shape.slice(-2)]));
}

/** The `x` for which `a x = b`, given the factors of `a`. Batch axes broadcast. */
export function solveLu({ factors, rows }: LuFactors, b: Tensor): Tensor {
  const [a, given] = withOneBatch(factors, widened(b));
  const order = stretch(rows, given.shape.slice(0, -1));
  const permuted = generate(b.builder, given.shape, (at) => given.at(at.with(-2, order.at(at.slice(0, -1)))));
  const partial = triangularSolve(a, permuted, { left: true, lower: true, unitDiagonal: true });
  return triangularSolve(a, partial, { left: true, lower: false }).convert(b.type);
}
