// LU and QR factorisations of batches of matrices, one column to each turn of a loop, and what follows from them.
import { dims, i32, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { commonShape, stretch } from '../ops/broadcasting.ts';
import { generate, iota, map } from '../ops/elementwise.ts';
import { conjugate, orderOf, triangularSolve } from '../ops/linear-algebra.ts';
import type { Scalar } from '../scalar/scalar.ts';
import type { Tensor } from '../tensor.ts';
import { matmul } from './products.ts';
import { eye } from './ranges.ts';
import { reduceExtreme, reduceNorm, reduceProduct, reduceSum, widened } from './reductions.ts';

export interface LuFactors {
  /** The upper factor, and below its diagonal the lower one, whose own diagonal is ones. */
  readonly factors: Tensor;
  /** For each step, the row that was swapped with its own, as `i32`. */
  readonly pivots: Tensor;
  /** For each row of the factors' product, the row of the matrix that it is. */
  readonly rows: Tensor;
}

function dimensionsOf(a: Tensor): { batch: Dim[]; height: Dim; width: Dim; steps: Dim } {
  if (a.rank < 2 || a.type.kind === 'integer') a.builder.invalid(`expected matrices of floats, but found ${a}`);
  const [height, width] = a.shape.slice(-2);
  return {
    batch: a.shape.slice(0, -2),
    height,
    width,
    steps: a.builder.areEqual(height, width) ? height : dims.min(height, width),
  };
}

/** Gaussian elimination with partial pivoting, in the working type. A singular matrix leaves a zero on the diagonal. */
export function factoriseLu(matrices: Tensor): LuFactors {
  const { builder, shape, rank } = matrices;
  const { batch, height, steps } = dimensionsOf(matrices);
  const initial = [
    widened(matrices),
    builder.full([...batch, steps], 0, i32),
    iota(builder, [...batch, height], rank - 2, i32),
  ];
  const [factors, pivots, rows] = countedLoop(builder, { upper: steps }, initial, (k, [a, swaps, order]) => {
    const candidates = generate(builder, [...batch, height], (position) => {
      const { real, imag } = a.at([...position, k]);
      return position[rank - 2].ge(k).select(real.abs().add(imag.abs()), -1);
    });
    const chosen = reduceExtreme(candidates, -1, { which: 'max' })[1].convert(i32);
    const swapped = (outer: Scalar[], row: Scalar): Scalar => {
      const other = chosen.at(outer).convert(row.type);
      return row.eq(k).select(other, row.eq(other).select(row.like(k), row));
    };
    const eliminated = generate(builder, shape, (position) => {
      const [outer, [row, column]] = [position.slice(0, -2), position.slice(-2)];
      const [from, top] = [swapped(outer, row), chosen.at(outer)];
      const [own, below, pivot] = [a.at([...outer, from, column]), a.at([...outer, from, k]), a.at([...outer, top, k])];
      const factor = pivot.eq(0).select(below, below.div(pivot));
      const rest = column.eq(k).select(factor, own.sub(factor.mul(a.at([...outer, top, column]))));
      return row.gt(k).and(column.ge(k)).select(rest, own);
    });
    return [
      eliminated,
      generate(builder, swaps.shape, (at) => at[rank - 2].eq(k).select(chosen.at(at.slice(0, -1)), swaps.at(at))),
      generate(builder, order.shape, (at) => order.at(at.with(-1, swapped(at.slice(0, -1), at[rank - 2])))),
    ];
  });
  return { factors, pivots, rows };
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

/** A square `q` and an upper triangular `r`, by Householder's reflections. The signs are LAPACK's. */
export function factoriseQr(matrices: Tensor): [q: Tensor, r: Tensor] {
  const { builder, shape, rank, type } = matrices;
  const { batch, height, steps } = dimensionsOf(matrices);
  const wide = widened(matrices);
  const identity = stretch(eye(builder, height, height, wide.type), [...batch, height, height]);
  const [q, r] = countedLoop(builder, { upper: steps }, [identity, wide], (k, [basis, a]) => {
    const below = generate(builder, [...batch, height, 1], (at) =>
      at[rank - 2].gt(k).select(a.at(at.with(-1, at[0].like(k))), 0),
    );
    const head = generate(builder, [...batch, 1, 1], (at) => a.at([...at.slice(0, -2), k, k]));
    const tail = reduceNorm(below, [-2], 2, true);
    // Where there is nothing to eliminate, the reflection is the identity, and the head stays.
    const target = map([head, tail], (first, rest) => {
      const length = first.abs().square().add(rest.square()).sqrt().copySign(first.real.neg());
      return rest.eq(0).and(first.imag.eq(0)).select(first, length.convert(wide.type));
    });
    const scale = map([head, target], (first, last) => first.eq(last).select(0, last.sub(first).div(last)));
    const rowNumbers = iota(builder, [height, 1], 0, i32);
    const normal = map([below, head, target, rowNumbers], (value, first, last, row) =>
      row.eq(k).select(1, first.eq(last).select(0, value.div(first.sub(last)))),
    );
    const [scaled, adjoint] = [normal.mul(scale), conjugate(normal).transpose()];
    return [
      basis.sub(matmul(basis, scaled).mul(adjoint)),
      a.sub(normal.mul(matmul(conjugate(scaled), a, { transposeA: true }))),
    ];
  });
  const upper = generate(builder, shape, (at) => at[rank - 2].le(at[rank - 1]).select(r.at(at), 0));
  return [q.convert(type), upper.convert(type)];
}
