// Triangular systems and factorisations of batches of matrices, one row or column to each turn of a loop.
import { dims, i32, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { workingTypeOf } from '../element-types.ts';
import { checkTypes } from '../parts.ts';
import { range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { contract, matmul } from './contraction.ts';
import { iota, map } from './elementwise.ts';
import { reverse } from './layout.ts';
import { extract, insert, type Window } from './slicing.ts';

/** Which system `triangularSolve` solves. */
export interface TriangularSystem {
  /** Whether to solve `a x = b`, rather than `x a = b`. */
  readonly left: boolean;
  /** Which triangle of `a` is read. */
  readonly lower: boolean;
  /** Whether to take the diagonal as ones, unread. */
  readonly unitDiagonal?: boolean;
  /** What to apply to `a` first. */
  readonly transpose?: 'none' | 'transpose' | 'adjoint';
}

/** Solves for `x` by substitution, for each matrix of a batch. */
export function triangularSolve(a: Tensor, b: Tensor, system: TriangularSystem): Tensor {
  const { builder } = a;
  const { left, lower, unitDiagonal = false, transpose = 'none' } = system;
  const size = orderOf(a);
  checkTypes(builder, 'a right-hand side', [b], [a.type]);
  const explain = (show: (sizes: Shape) => string): string =>
    `matrices of shape ${show(a.shape)} and right-hand sides of shape ${show(b.shape)} make no system`;
  builder.requireEqualShapes(a.shape.slice(0, -1), b.shape.toSpliced(left ? -1 : -2, 1), explain);

  const working = workingTypeOf(a.type);
  if (working !== a.type) return triangularSolve(a.convert(working), b.convert(working), system).convert(b.type);

  // Every case is forward substitution, once transposed and reversed as needed.
  const isTransposed = (transpose !== 'none') === left;
  const conjugated = transpose === 'adjoint' ? conjugate(a) : a;
  const [matrix, given] = [isTransposed ? conjugated.transpose() : conjugated, left ? b : b.transpose()];
  const [rows, columns] = [a.rank - 2, a.rank - 1];
  const solution =
    lower !== isTransposed
      ? substitute(matrix, given, size, unitDiagonal)
      : reverse(substitute(reverse(matrix, [rows, columns]), reverse(given, [rows]), size, unitDiagonal), [rows]);
  return left ? solution : solution.transpose();
}

function substitute(a: Tensor, b: Tensor, size: Dim, unitDiagonal: boolean): Tensor {
  const width = b.shape[b.rank - 1];
  if (b.shape.includes(0)) return b;
  const [solution] = countedLoop(a.builder, { upper: size }, [b], (row, [x]) => {
    const known = matmul(extract(a, block(a, row, 1, 0, row)), extract(x, block(x, 0, row, 0, width)));
    const own = block(x, row, 1, 0, width);
    const rest = extract(b, own).sub(known);
    return [insert(x, unitDiagonal ? rest : rest.div(extract(a, block(a, row, 1, row, 1))), own)];
  });
  return solution;
}

/**
 * The triangular `l` for which `a` is `l` times its adjoint, or else the adjoint of that. Only the same triangle of `a` is
 * read. Where `a` is not positive definite, the result has NaNs.
 */
export function cholesky(a: Tensor, lower: boolean): Tensor {
  const { builder, shape, rank } = a;
  const size = orderOf(a);
  if (!lower) return cholesky(a.transpose(), true).transpose();
  if (shape.includes(0)) return a;
  const working = workingTypeOf(a.type);
  if (working !== a.type) return cholesky(a.convert(working), true).convert(a.type);
  const batch = range(rank - 2);
  const axes = { lhsBatch: batch, rhsBatch: batch, lhsContracting: [rank - 1], rhsContracting: [rank - 1] };
  const [factor] = countedLoop(builder, { upper: size }, [builder.full(shape, 0, a.type)], (column, [l]) => {
    const height = dims.sub(size, column);
    const [below, row] = [height, 1].map((count) => extract(l, block(l, column, count, 0, column)));
    const own = block(a, column, height, column, 1);
    const rest = extract(a, own).sub(contract(below, conjugate(row), axes));
    const pivot = extract(rest.real, block(rest, 0, 1, 0, 1));
    const isTop = iota(builder, [height, 1], 0, i32).map((at) => at.eq(0));
    const scaled = rest.mapParts((part, which) =>
      map([part, pivot, isTop], (value, square, isDiagonal) => {
        const root = square.gt(0).select(square.sqrt(), NaN);
        return isDiagonal.select(which === 'real' ? root : 0, value.div(root));
      }),
    );
    return [insert(l, scaled, own)];
  });
  return factor;
}

/** The number of rows of square matrices. */
export function orderOf(a: Tensor): Dim {
  const { builder, shape, rank, type } = a;
  if (rank < 2 || (type.kind !== 'float' && type.kind !== 'complex')) {
    builder.invalid(`expected matrices of floats or complex numbers, but found ${a}`);
  }
  return builder.requireEqual(
    shape[rank - 2],
    shape[rank - 1],
    (show) => `matrices of shape ${show(shape)} are not square`,
  );
}

/** The complex conjugate. A real tensor stays as it is. */
export function conjugate(x: Tensor): Tensor {
  return x.mapParts((part, which) => (which === 'imag' ? part.neg() : part));
}

/** The same rows and columns of each matrix. */
function block({ shape }: Tensor, top: Dim, height: Dim, left: Dim, width: Dim): Window {
  const batch = shape.slice(0, -2);
  return { offsets: [...batch.map(() => 0), top, left], sizes: [...batch, height, width], strides: shape.map(() => 1) };
}
