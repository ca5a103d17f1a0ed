// Householder's reflections and the factorisations that they make, with LAPACK's signs and packing.
import { dims, i32, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { conjugate, orderOf } from '../ops/linear-algebra.ts';
import { checkTypes } from '../parts.ts';
import type { Explanation } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { Matrices, normalise, over, peakOf, swapping, times, unitNear } from './matrices.ts';
import { matmul } from './products.ts';
import { reduceExtreme, reduceMax, reduceSum, squaredMagnitude, widened } from './reductions.ts';

/** A unitary matrix as the product of reflections I - τ v v*, and the matrix that it leaves. */
export interface Reflections {
  /** What is left, and under it in each column the tail of a v, whose head is 1. */
  readonly factors: Tensor;
  /** Each τ. */
  readonly scales: Tensor;
}

/** The v that starts at row `top`, from its column of the factors. */
function normalOf(factors: Tensor, column: Dim, top: Dim): Tensor {
  const matrices = new Matrices(factors);
  return matrices.each([matrices.height], (read, row) =>
    row.gt(top).select(read(factors, row, column), row.eq(top).convert(factors.type)),
  );
}

/** (I - τ v v*) x, or x (I - τ v v*). */
function reflect(x: Tensor, normal: Tensor, scale: Tensor, side: 'left' | 'right'): Tensor {
  const matrices = new Matrices(x);
  const [column, row] = [
    normal.reshape([...normal.shape, 1]),
    conjugate(normal).reshape(normal.shape.toSpliced(-1, 0, 1)),
  ];
  const [tall, wide] = side === 'left' ? [column, matmul(row, x)] : [matmul(x, column), row];
  return matrices.each(x.shape.slice(-2), (read, i, j) =>
    read(x, i, j).sub(
      read(scale)
        .mul(read(tall, i, 0))
        .mul(read(wide, 0, j)),
    ),
  );
}

/** Reflects column `k` onto its row `top`, and the later columns with it. Gives the factors so far, v and τ. */
function eliminate(a: Tensor, k: Dim, top: Dim): [factors: Tensor, normal: Tensor, scale: Tensor] {
  const matrices = new Matrices(a);
  const { height, width } = matrices;
  const tail = matrices.each([height], (read, row) => row.gt(top).select(read(a, row, k), 0));
  const peak = reduceMax(tail.map(peakOf), [-1]);
  const unit = matrices.each([], (read) => unitNear(read(peak).max(peakOf(read(a, top, k)))));
  const head = matrices.each([], (read) => over(read(a, top, k), read(unit)));
  const scaledTail = matrices.each([height], (read, row) => over(read(tail, row), read(unit)));
  const squares = reduceSum(scaledTail.map(squaredMagnitude), [-1]);
  // Where there is nothing to eliminate, the reflection is the identity, and the head stays.
  const isIdle = matrices.each([], (read) => read(peak).eq(0).and(read(head).imag.eq(0)));
  const target = matrices.each([], (read) => {
    const length = squaredMagnitude(read(head)).add(read(squares)).sqrt();
    return read(isIdle).select(read(head).real, length.copySign(read(head).real.neg()));
  });
  const gap = matrices.each([], (read) => read(head).sub(read(target).convert(a.type)));
  const scale = matrices.each([], (read) => read(isIdle).select(0, over(read(gap), read(target).neg())));
  const normal = matrices.each([height], (read, row) =>
    row
      .gt(top)
      .and(read(isIdle).not())
      .select(read(scaledTail, row).div(read(gap)), row.eq(top).convert(a.type)),
  );
  const reflected = reflect(a, normal, conjugate(scale), 'left');
  const factors = matrices.each([height, width], (read, row, column) => {
    const own = row.eq(top).select(read(target).mul(read(unit)).convert(a.type), read(normal, row));
    const isChanged = row.ge(top).and(column.ge(k));
    return isChanged.select(column.eq(k).select(own, read(reflected, row, column)), read(a, row, column));
  });
  return [factors, normal, scale];
}

/** a = q r, in the working type. `r` is the upper triangle of the factors. */
export function factoriseQr(matrix: Tensor): Reflections {
  const matrices = new Matrices(matrix);
  const { builder, batch, steps } = matrices;
  const wide = widened(matrix);
  const initial = [wide, builder.full([...batch, steps], 0, wide.type)];
  const [factors, scales] = countedLoop(builder, { upper: steps }, initial, (k, [a, earlier]) => {
    const [next, , scale] = eliminate(a, k, k);
    return [next, matrices.replace(earlier, k, scale)];
  });
  return { factors, scales };
}

/**
 * The same, with the columns reordered so that the diagonal of `r` never grows. Those for which `isLeading` holds come
 * first regardless. `columns` has the `i32` place that each came from.
 */
export function factorisePivotedQr(matrix: Tensor, isLeading?: Tensor): Reflections & { readonly columns: Tensor } {
  const matrices = new Matrices(matrix);
  const { builder, batch, height, width, steps } = matrices;
  const { scaled, unit } = normalise(widened(matrix));
  const places = matrices.each([width], (_, column) => column.convert(i32));
  const initial = [scaled, builder.full([...batch, steps], 0, scaled.type), places];
  const [packed, scales, columns] = countedLoop(builder, { upper: steps }, initial, (k, [a, earlier, order]) => {
    const squares = matrices.each([height, width], (read, row, column) =>
      row.ge(k).select(squaredMagnitude(read(a, row, column)), 0),
    );
    const lengths = reduceSum(squares, [-2]);
    const merits = matrices.each([width], (read, column) => {
      const length = read(lengths, column);
      return column
        .lt(k)
        .select(-1, isLeading ? read(isLeading, read(order, column)).select(Infinity, length) : length);
    });
    const [, chosen] = reduceExtreme(merits, -1, { which: 'max' });
    const swapped = matrices.each([height, width], (read, row, column) =>
      read(a, row, swapping(column, k, read(chosen))),
    );
    const [next, , scale] = eliminate(swapped, k, k);
    const reordered = matrices.each([width], (read, column) => read(order, swapping(column, k, read(chosen))));
    return [next, matrices.replace(earlier, k, scale), reordered];
  });
  const factors = matrices.each([height, width], (read, row, column) =>
    times(read(packed, row, column), row.le(column).select(read(unit), 1)),
  );
  return { factors, scales, columns };
}

/** a = q h q*, where `h` is zero below its first subdiagonal. Each v starts on that subdiagonal. */
export function reduceToHessenberg(matrix: Tensor): Reflections {
  const matrices = new Matrices(matrix);
  const { builder, batch } = matrices;
  const count = dims.max(dims.sub(orderOf(matrix), 1), 0);
  const wide = widened(matrix);
  const initial = [wide, builder.full([...batch, count], 0, wide.type)];
  const [factors, scales] = countedLoop(builder, { upper: count }, initial, (k, [a, earlier]) => {
    const [half, normal, scale] = eliminate(a, k, dims.add(k, 1));
    return [reflect(half, normal, scale, 'right'), matrices.replace(earlier, k, scale)];
  });
  return { factors, scales };
}

export interface Application {
  /** Whether the product is `q x`, rather than `x q`. */
  readonly left: boolean;
  /** Whether the adjoint of `q` stands in its place. */
  readonly isAdjoint: boolean;
}

/** Multiplies `x` by the `q` of a QR factorisation, without forming that. */
export function applyReflections(q: Reflections, x: Tensor, { left, isAdjoint }: Application): Tensor {
  const { builder, batch, height, steps } = new Matrices(q.factors);
  const [factors, scales, given] = [q.factors, q.scales, x].map(widened);
  checkTypes(
    builder,
    'the scales of reflections, and what they apply to',
    [scales, given],
    [factors.type, factors.type],
  );
  const explain: Explanation = (show) =>
    `reflections of shape ${show(factors.shape)} with scales of shape ${show(scales.shape)} don't apply to ${show(x.shape)}`;
  const count = scales.shape.at(-1) ?? builder.invalid('the scales of reflections need an axis');
  builder.requireEqualShapes(scales.shape, [...batch, count], explain);
  builder.requireEqualShapes(x.shape.toSpliced(left ? -1 : -2, 1), [...batch, height], explain);
  builder.requireAtMost(count, steps, explain);
  const [product] = countedLoop(builder, { upper: count }, [given], (turn, [partial]) => {
    const k = left === isAdjoint ? turn : dims.sub(dims.sub(count, 1), turn);
    const scale = new Matrices(x).each([], (read) => read(scales, k));
    return [reflect(partial, normalOf(factors, k, k), isAdjoint ? conjugate(scale) : scale, left ? 'left' : 'right')];
  });
  return product.convert(x.type);
}

/** The first `count` columns of the `q` of a QR factorisation. */
export function basisOf(q: Reflections, count: Dim): Tensor {
  return applyReflections(q, new Matrices(q.factors).identity(count), { left: true, isAdjoint: false });
}

/** The first `count` rows of its `r`. */
export function triangleOf({ factors }: Reflections, count: Dim): Tensor {
  const matrices = new Matrices(factors);
  return matrices.each([count, matrices.width], (read, row, column) =>
    row.le(column).select(read(factors, row, column), 0),
  );
}
