// Singular values, the eigenvalues of Hermitian matrices, and what follows from them: ranks and pseudo-inverses.
import { dims, i64 } from '@weft/ir-core';
import { map, range, Tensor } from '@weft/tensor-builder';
import {
  adjoint,
  decomposeHermitian,
  decomposeSingular,
  epsilonOf,
  Matrices,
  matmul,
  reduceMax,
  reduceMin,
  reduceSum,
  singularValues,
  unsqueeze,
  type Spectrum,
} from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import type { TorchNumber } from '../values.ts';

type Tolerance = Tensor | TorchNumber | undefined;

function checked<T extends Spectrum>(spectrum: T): T {
  const { isFinite } = spectrum;
  isFinite.builder.assert(reduceMin(isFinite, range(isFinite.rank)), 'an SVD needs matrices that are finite');
  return spectrum;
}

/** What stands for vectors that were not asked for. */
const nothingLike = ({ builder, type }: Tensor): Tensor => builder.full([0], 0, type);

function svd(a: Tensor, isFull: boolean, hasVectors = true): Tensor[] {
  if (!hasVectors) return [nothingLike(a), checked(singularValues(a)).values, nothingLike(a)];
  const { u, values, vAdjoint } = checked(decomposeSingular(a, isFull));
  return [u, values, vAdjoint];
}

function eigh(a: Tensor, triangle: string, hasVectors = true): Tensor[] {
  if (!/^[LU]$/i.test(triangle)) a.builder.invalid(`UPLO must be 'L' or 'U', not '${triangle}'`);
  const { values, vectors } = decomposeHermitian(a, triangle.toUpperCase() === 'L');
  return [values, hasVectors ? vectors : nothingLike(a)];
}

/** Whether each singular value or eigenvalue of `a` is above both tolerances, of which the second is relative. */
function areSignificant(a: Tensor, values: Tensor, absolute: Tolerance, relative: Tolerance): Tensor {
  const { builder, height, width } = new Matrices(a);
  const given = (tolerance: Tolerance): Tensor =>
    tolerance
      ? unsqueeze((tolerance instanceof Tensor ? tolerance : tolerance.tensor).convert(values.type), [-1])
      : values.like(0);
  const floor = given(absolute);
  const rounding = builder.full([], dims.max(height, width), values.type).mul(epsilonOf(values));
  const share = relative ? given(relative) : map([floor, rounding], (own, usual) => own.gt(0).select(0, usual));
  const sizes = values.map((value) => value.abs());
  return map([sizes, reduceMax(sizes, [-1], true), floor, share], (size, largest, least, part) =>
    size.gt(least.max(part.mul(largest))),
  );
}

function rank(a: Tensor, absolute: Tolerance, relative: Tolerance, isHermitian: boolean): Tensor {
  const values = isHermitian ? eigh(a, 'L')[0] : svd(a, false, false)[1];
  return reduceSum(areSignificant(a, values, absolute, relative).convert(i64), [-1]);
}

function pseudoInverse(a: Tensor, absolute: Tolerance, relative: Tolerance, isHermitian: boolean): Tensor {
  const asSingular = ([values, vectors]: Tensor[]): Tensor[] => [vectors, values, adjoint(vectors)];
  const [u, values, vAdjoint] = isHermitian ? asSingular(eigh(a, 'L')) : svd(a, false);
  const inverses = map([values, areSignificant(a, values, absolute, relative)], (value, counts) =>
    counts.select(value.like(1).div(value), 0).convert(u.type),
  );
  return matmul(adjoint(vAdjoint).mul(unsqueeze(inverses, [-2])), adjoint(u));
}

export const singularAndEigenvalues: readonly Definition[] = [
  aten('_linalg_svd(Tensor, bool=false, bool=true, str?)', ([a, isFull, hasVectors]) => svd(a, isFull, hasVectors)),
  aten('linalg_svd(Tensor, bool=true, str?)', ([a, isFull]) => svd(a, isFull)),
  aten('linalg_svdvals(Tensor, str?)', ([a]) => svd(a, false, false)[1]),
  aten('svd(Tensor, bool=true, bool=true)', ([a, isThin, hasVectors], { builder }) => {
    const [u, values, vAdjoint] = svd(a, !isThin, hasVectors);
    if (hasVectors) return [u, values, adjoint(vAdjoint)];
    const { batch, height, width } = new Matrices(a);
    const [left, right] = [height, width].map((size) => builder.full([...batch, size, size], 0, a.type));
    return [left, values, right];
  }),
  aten('_linalg_eigh|linalg_eigh(Tensor, str="L", bool=true)', (args) => eigh(...args)),
  aten('linalg_eigvalsh(Tensor, str="L")', (args) => eigh(...args)[0]),

  aten(
    'linalg_matrix_rank.atol_rtol_tensor|linalg_matrix_rank.atol_rtol_float(Tensor, Operand?, Operand?, bool=false)',
    (args) => rank(...args),
  ),
  aten('linalg_matrix_rank|linalg_matrix_rank.tol_tensor(Tensor, Operand, bool=false)', ([a, tolerance, isHermitian]) =>
    rank(a, tolerance, a.builder.full([], 0, i64), isHermitian),
  ),
  aten('linalg_pinv.atol_rtol_tensor|linalg_pinv.atol_rtol_float(Tensor, Operand?, Operand?, bool=false)', (args) =>
    pseudoInverse(...args),
  ),
  aten(
    'linalg_pinv|linalg_pinv.rcond_tensor|pinverse(Tensor, Operand=1e-15, bool=false)',
    ([a, tolerance, isHermitian]) => pseudoInverse(a, undefined, tolerance, isHermitian),
  ),
];
