// Eigenvalues of Hermitian matrices, and singular values, with their vectors. The results are in the working type.
// A vector is defined only up to its sign or phase, and those that these algorithms choose are not LAPACK's.
import type { Tensor } from '../tensor.ts';
import { applyReflections, basisOf, factorisePivotedQr, factoriseQr, triangleOf } from './householder.ts';
import { diagonalise, orthogonaliseRows } from './jacobi.ts';
import { adjoint, hermitianFrom, Matrices, normalise, over, peakOf, unitNear, type Normalised } from './matrices.ts';
import { ranked } from './ranking.ts';
import { reduceMax, reduceSum, squaredMagnitude, widened } from './reductions.ts';

/** The values of a decomposition, with their vectors. */
export interface Spectrum {
  /** Real. They are NaN for a matrix that is not finite. */
  readonly values: Tensor;
  /** Whether each matrix is finite. */
  readonly isFinite: Tensor;
}

function spectrumOf(scaledValues: Tensor, { scaled, unit, isFinite }: Normalised): Spectrum {
  const values = new Matrices(scaled).each(scaledValues.shape.slice(-1), (read, at) =>
    read(isFinite).select(read(scaledValues, at).mul(read(unit)), NaN),
  );
  return { values, isFinite };
}

export interface HermitianDecomposition extends Spectrum {
  /** As columns. */
  readonly vectors: Tensor;
}

/**
 * Of the Hermitian matrices that one triangle stands for. The values ascend if `isSorted`. If not, that of a row which is
 * zero off the diagonal stays in its place.
 */
export function decomposeHermitian(a: Tensor, isLower: boolean, isSorted = true): HermitianDecomposition {
  const normalised = normalise(hermitianFrom(widened(a), isLower));
  const [diagonal, rotation] = diagonalise(normalised.scaled);
  if (!isSorted) return { ...spectrumOf(diagonal, normalised), vectors: adjoint(rotation) };
  const [values, order] = ranked(diagonal, -1, false);
  const vectors = new Matrices(a).each(rotation.shape.slice(-2), (read, row, column) =>
    read(rotation, read(order, column), row).conjugate(),
  );
  return { ...spectrumOf(values, normalised), vectors };
}

/** The length of each row, even where its square underflows. */
function lengthsOf(rows: Tensor): Tensor {
  const matrices = new Matrices(rows);
  const units = reduceMax(rows.map(peakOf), [-1]).map(unitNear);
  const squares = matrices.each(rows.shape.slice(-2), (read, row, column) =>
    squaredMagnitude(over(read(rows, row, column), read(units, row))),
  );
  return reduceSum(squares, [-1])
    .map((sum) => sum.sqrt())
    .mul(units);
}

interface Separation {
  readonly spectrum: Spectrum;
  readonly qr: ReturnType<typeof factorisePivotedQr>;
  /** j r. */
  readonly rows: Tensor;
  /** j, if it was asked for. */
  readonly rotation: Tensor;
  /** The place of each value's row. */
  readonly order: Tensor;
}

/**
 * Drmač and Veselić's method: a p = q r, and then j r has orthogonal rows, whose lengths are the singular values. The
 * pivoted QR step leaves only as many rows as there are values, and grades them, which saves sweeps.
 */
function separate(a: Tensor, needsRotation: boolean): Separation {
  const { steps } = new Matrices(a);
  const normalised = normalise(widened(a));
  const qr = factorisePivotedQr(normalised.scaled);
  const [rows, rotation] = orthogonaliseRows(triangleOf(qr, steps), needsRotation);
  const [lengths, order] = ranked(lengthsOf(rows), -1, true);
  return { spectrum: spectrumOf(lengths, normalised), qr, rows, rotation, order };
}

/** In descending order. */
export function singularValues(a: Tensor): Spectrum {
  return separate(a, false).spectrum;
}

export interface SingularDecomposition extends Spectrum {
  /** The left vectors, as columns. */
  readonly u: Tensor;
  /** The right vectors, conjugated, as rows. */
  readonly vAdjoint: Tensor;
}

/** a = u diag(values) v*. With `isFull`, `u` and `v` are square; otherwise they have one vector for each value. */
export function decomposeSingular(a: Tensor, isFull: boolean): SingularDecomposition {
  const matrices = new Matrices(a);
  const { height, width, steps } = matrices;
  const [leftCount, rightCount] = isFull ? [height, width] : [steps, steps];
  const { spectrum, qr, rows, rotation, order } = separate(a, true);

  const turned = matrices.each([height, leftCount], (read, row, column) => {
    const element = read(rotation, read(order, column), row).conjugate();
    return row.max(column).lt(steps).select(element, row.eq(column).convert(element.type));
  });
  const u = applyReflections(qr, turned, { left: true, isAdjoint: false });

  // Dividing the rows by their lengths would do, but for those that are zero or lost in rounding. A QR step completes them.
  const directions = factoriseQr(
    matrices.each([width, steps], (read, row, column) => read(rows, read(order, column), row).conjugate()),
  );
  const v = basisOf(directions, rightCount);
  const [, places] = ranked(qr.columns, -1, false);
  const vAdjoint = matrices.each([rightCount, width], (read, row, column) => {
    const element = read(v, read(places, column), row).conjugate();
    return row
      .lt(steps)
      .and(read(directions.factors, row, row).real.lt(0))
      .select(element.neg(), element);
  });
  return { ...spectrum, u, vAdjoint };
}
