// Jacobi's methods, which make a Hermitian matrix diagonal, or rows orthogonal, by plane rotations.
// In round r, rows i and j are a pair if i + j = r modulo their count. The pairs of a round are disjoint, so it is a few
// whole-tensor ops, and the rounds of a sweep do what Jacobi's sweep by rows does, which is known to converge.
import { i32, type Dim } from '@weft/ir-core';
import { countedLoop, loop } from '../control-flow.ts';
import { map } from '../ops/elementwise.ts';
import { conjugate } from '../ops/linear-algebra.ts';
import { hypot } from '../scalar/complex.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { adjoint, diagonalOf, epsilonOf, Matrices, times } from './matrices.ts';
import { matmul } from './products.ts';
import { reduceMax, reduceSum, squaredMagnitude } from './reductions.ts';

/** Convergence is quadratic, and takes about ten sweeps. The limit only ends a chase after rounding errors. */
const MAX_SWEEPS = 40;

type Pairing = (row: Scalar) => Scalar;

/** For each row x, with its partner y: the row becomes x - (versine x + sine y). */
interface Rotations {
  readonly partnerOf: Pairing;
  /** 1 - cos θ, which unlike the cosine itself is accurate for small angles, so that lengths don't drift. */
  readonly versine: Tensor;
  readonly sine: Tensor;
  /** What the row's element of the diagonal loses. */
  readonly loss: Tensor;
}

/** Whether an element off the diagonal counts beside the two on it, in a normalised matrix. */
function isCoupled(coupling: Scalar, one: Scalar, other: Scalar, tolerance: Scalar | number): Scalar {
  const size = coupling.abs();
  const bound = one.abs().sqrt().mul(other.abs().sqrt()).mul(tolerance);
  return size.gt(bound).and(size.gt(epsilonOf(size) ** 4));
}

/** The smaller of the rotations that zero each row's `couplings` with its partner. That of the later row is read. */
function rotationsFor(matrices: Matrices, diagonal: Tensor, couplings: Tensor, partnerOf: Pairing): Rotations {
  const sizes = diagonal.shape.slice(-1);
  const shared = matrices.each(sizes, (read, row) => {
    const partner = partnerOf(row);
    const value = read(couplings, row.max(partner));
    const counts = isCoupled(value, read(diagonal, row), read(diagonal, partner), epsilonOf(diagonal) / 2);
    return counts.and(row.ne(partner)).select(row.gt(partner).select(value, value.conjugate()), 0);
  });
  const tangents = matrices.each(sizes, (read, row) => {
    const partner = partnerOf(row);
    const [twice, gap] = [read(shared, row).abs().mul(2), read(diagonal, partner).sub(read(diagonal, row))];
    const tangent = twice.eq(0).select(0, twice.div(gap.abs().add(hypot(gap, twice))));
    return gap.eq(0).select(row.gt(partner), gap.gt(0)).select(tangent, tangent.neg());
  });
  const secants = tangents.map((tangent) => tangent.square().add(1).sqrt());
  return {
    partnerOf,
    versine: map([tangents, secants], (tangent, secant) => tangent.square().div(secant.mul(secant.add(1)))),
    sine: map([shared, tangents, secants], (coupling, tangent, secant) => times(coupling.sign(), tangent.div(secant))),
    loss: map([shared, tangents], (coupling, tangent) => coupling.abs().mul(tangent)),
  };
}

function rotateRows(x: Tensor, { partnerOf, versine, sine }: Rotations): Tensor {
  return new Matrices(x).each(x.shape.slice(-2), (read, row, column) => {
    const [own, other] = [read(x, row, column), read(x, partnerOf(row), column)];
    return own.sub(times(own, read(versine, row)).add(read(sine, row).mul(other)));
  });
}

/** Whether any Hermitian matrix with this diagonal has an element below it that counts. */
function isAnyCoupled(a: Tensor, diagonal: Tensor, tolerance: (like: Scalar) => Scalar | number): Tensor {
  const flags = new Matrices(a).each(a.shape.slice(-2), (read, row, column) => {
    const [one, other] = [read(diagonal, row), read(diagonal, column)];
    return row.gt(column).and(isCoupled(read(a, row, column), one, other, tolerance(one)));
  });
  return reduceMax(flags, range(flags.rank));
}

/** Sweeps for as long as `isUnfinished` holds, which the host reads once for each. */
function sweep(
  count: Dim,
  initial: readonly Tensor[],
  isUnfinished: (carried: Tensor[]) => Tensor,
  playRound: (carried: Tensor[], partnerOf: Pairing) => Tensor[],
): Tensor[] {
  const [{ builder }] = initial;
  if (builder.isAtMost(count, 1) || initial[0].shape.includes(0)) return [...initial];
  const pairingOf =
    (round: Dim): Pairing =>
    (row) =>
      row
        .like(round)
        .sub(row)
        .add(row.gt(round).select(row.like(count), 0));
  return loop(
    builder,
    [builder.full([], 0, i32), ...initial],
    ([sweeps, ...carried]) => map([sweeps, isUnfinished(carried)], (done, goesOn) => goesOn.and(done.lt(MAX_SWEEPS))),
    ([sweeps, ...carried]) => [
      sweeps.add(1),
      ...countedLoop(builder, { upper: count }, carried, (round, state) => playRound(state, pairingOf(round))),
    ],
  ).slice(1);
}

/** The real diagonal of `j a j*`, and the unitary `j` that leaves nothing else. `a` is Hermitian and normalised. */
export function diagonalise(a: Tensor): [diagonal: Tensor, j: Tensor] {
  const matrices = new Matrices(a);
  const { height } = matrices;
  const without = (x: Tensor, partnerOf: Pairing): Tensor =>
    matrices.each([height, height], (read, row, column) =>
      column
        .eq(row)
        .or(column.eq(partnerOf(row)))
        .select(0, read(x, row, column)),
    );
  const [, values, j] = sweep(
    height,
    [without(a, (row) => row), diagonalOf(a).real, matrices.identity(height)],
    ([rest, diagonal]) => isAnyCoupled(rest, diagonal, epsilonOf),
    ([rest, diagonal, product], partnerOf) => {
      const couplings = matrices.each([height], (read, row) => read(rest, row, partnerOf(row)));
      const rotations = rotationsFor(matrices, diagonal, couplings, partnerOf);
      const rotated = rotateRows(adjoint(rotateRows(rest, rotations)), rotations);
      return [without(rotated, partnerOf), diagonal.sub(rotations.loss), rotateRows(product, rotations)];
    },
  );
  return [values, j];
}

/** `j a`, whose rows are orthogonal, and on request that unitary `j`. `a` is normalised. */
export function orthogonaliseRows(a: Tensor, needsRotation: boolean): Tensor[] {
  const matrices = new Matrices(a);
  const { height, width } = matrices;
  // An inner product is uncertain by this much, so no sweep could be relied on to make it smaller.
  const tolerance = (like: Scalar): Scalar => like.like(width).sqrt().add(2).mul(epsilonOf(like));
  return sweep(
    height,
    needsRotation ? [a, matrices.identity(height)] : [a],
    ([rows]) => {
      const products = matmul(rows, conjugate(rows), { transposeB: true });
      return isAnyCoupled(products, diagonalOf(products).real, tolerance);
    },
    (carried, partnerOf) => {
      const [rows] = carried;
      const terms = matrices.each([height, width], (read, row, column) =>
        read(rows, row, column).mul(read(rows, partnerOf(row), column).conjugate()),
      );
      const squares = reduceSum(rows.map(squaredMagnitude), [-1]);
      const rotations = rotationsFor(matrices, squares, reduceSum(terms, [-1]), partnerOf);
      return carried.map((x) => rotateRows(x, rotations));
    },
  );
}
