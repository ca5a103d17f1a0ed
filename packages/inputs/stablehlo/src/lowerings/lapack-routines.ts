// LAPACK's routines, with their results in the order in which JAX's custom calls give them. Places count from 1.
import { i32 } from '@weft/ir-core';
import { cholesky, reverse, triangularSolve, type Tensor, type TriangularSystem } from '@weft/tensor-builder';
import {
  basisOf,
  choleskyStatus,
  decomposeHermitian,
  decomposeSingular,
  diagonalOf,
  factoriseLu,
  factorisePivotedQr,
  factoriseQr,
  hermitianFrom,
  joinTriangles,
  luStatus,
  Matrices,
  reduceToHessenberg,
  singularValues,
  solveTridiagonal,
  type Spectrum,
} from '@weft/tensor-builder/library';

/** A result that LAPACK leaves undefined, as it does a workspace, is missing. */
export type Outputs = readonly (Tensor | undefined)[];

/** Which singular vectors to give: one for each value, or square matrices of them. */
export type Vectors = 'none' | 'thin' | 'full';

/** The status of a routine that can't fail. */
function success(a: Tensor): Tensor {
  return a.builder.full(new Matrices(a).batch, 0, i32);
}

function statusOf({ isFinite }: Spectrum): Tensor {
  return isFinite.map((holds) => holds.not().convert(i32));
}

export function getrf(a: Tensor): Outputs {
  const lu = factoriseLu(a);
  return [lu.factors, lu.pivots.add(1), luStatus(lu)];
}

export function potrf(a: Tensor, isLower: boolean): Outputs {
  const factor = cholesky(a, isLower);
  return [joinTriangles(factor, a, isLower), choleskyStatus(factor)];
}

export function geqrf(a: Tensor): Outputs {
  const { factors, scales } = factoriseQr(a);
  return [factors, scales, success(a)];
}

/** A column whose mark is not zero goes to the front. */
export function geqp3(a: Tensor, marks: Tensor): Outputs {
  const { batch, width } = new Matrices(a);
  a.builder.requireEqualShapes(marks.shape, [...batch, width], (show) => {
    return `matrices of shape ${show(a.shape)} need a pivot for each column, not ${show(marks.shape)}`;
  });
  const isLeading = marks.map((mark) => mark.ne(0));
  const { factors, scales, columns } = factorisePivotedQr(a, isLeading);
  return [factors, columns.add(1).convert(marks.type), scales];
}

export function orgqr(factors: Tensor, scales: Tensor): Outputs {
  return [basisOf({ factors, scales }, new Matrices(factors).width), success(factors)];
}

export function gehrd(a: Tensor): Outputs {
  const { factors, scales } = reduceToHessenberg(a);
  return [factors, scales, success(a)];
}

/** The Hessenberg form of a Hermitian matrix is tridiagonal. For the upper triangle, all is mirrored. */
export function sytrd(a: Tensor, isLower: boolean): Outputs {
  const mirrored = (x: Tensor, ...axes: number[]): Tensor => (isLower ? x : reverse(x, axes));
  const [rows, columns] = [a.rank - 2, a.rank - 1];
  const { factors, scales } = reduceToHessenberg(mirrored(hermitianFrom(a, isLower), rows, columns));
  const lists = [diagonalOf(factors).real, diagonalOf(factors, -1).real, scales].map((list) => mirrored(list, rows));
  return [joinTriangles(mirrored(factors, rows, columns), a.convert(factors.type), isLower), ...lists, success(a)];
}

export function syevd(a: Tensor, isLower: boolean): Outputs {
  const decomposition = decomposeHermitian(a, isLower);
  return [decomposition.vectors, decomposition.values, statusOf(decomposition)];
}

export function gesdd(a: Tensor, vectors: Vectors): Outputs {
  if (vectors === 'none') {
    const spectrum = singularValues(a);
    return [a, spectrum.values, undefined, undefined, statusOf(spectrum)];
  }
  const decomposition = decomposeSingular(a, vectors === 'full');
  return [a, decomposition.values, decomposition.u, decomposition.vAdjoint, statusOf(decomposition)];
}

export function gtsv([below, diagonal, above, b]: readonly Tensor[]): Outputs {
  const { bands, solution, status } = solveTridiagonal([below, diagonal, above], b);
  return [bands[2], bands[0], bands[1], solution, status];
}

export function trsm(a: Tensor, b: Tensor, system: TriangularSystem, factor?: Tensor): Outputs {
  return [triangularSolve(a, factor ? b.mul(factor) : b, system)];
}
