// Factorisations, determinants, inverses and linear systems.
import { dims, i32 } from '@weft/ir-core';
import { cholesky, generate, map, realTypeOf, triangularSolve, type Tensor } from '@weft/tensor-builder';
import {
  applyReflections,
  basisOf,
  choleskyStatus,
  determinant,
  eye,
  factoriseLu,
  factoriseQr,
  logDeterminant,
  luStatus,
  Matrices,
  reduceMax,
  solveLu,
  triangleOf,
  withOneBatch,
  type LuFactors,
} from '@weft/tensor-builder/library';
import { aten, type Context, type Definition } from '../lowering.ts';

function identityLike({ builder, shape, type }: Tensor): Tensor {
  const size = shape.at(-1) ?? builder.invalid('expected a matrix, but found a tensor of rank 0');
  return eye(builder, size, size, type);
}

function checkStatus(status: Tensor, message: string): void {
  status.builder.assert(
    reduceMax(status, [...status.shape.keys()]).map((worst) => worst.le(0)),
    message,
  );
}

/** With its status, which fails the call if `isChecked`. */
function factorise(a: Tensor, name: string, isChecked: boolean): LuFactors & { status: Tensor } {
  const lu = factoriseLu(a);
  const status = luStatus(lu);
  if (isChecked) checkStatus(status, `${name} needs matrices that are not singular`);
  return { ...lu, status };
}

function choleskyOf(a: Tensor, isUpper: boolean, isChecked: boolean): Tensor[] {
  const factor = cholesky(a, !isUpper);
  const status = choleskyStatus(factor);
  if (isChecked) checkStatus(status, 'a Cholesky factorisation needs matrices that are positive definite');
  return [factor, status];
}

function solveCholesky(b: Tensor, factor: Tensor, isUpper: boolean): Tensor {
  const [a, given] = withOneBatch(factor, b);
  const steps = isUpper ? (['adjoint', 'none'] as const) : (['none', 'adjoint'] as const);
  return steps.reduce((x, transpose) => triangularSolve(a, x, { left: true, lower: !isUpper, transpose }), given);
}

/** The solution, the factors, the pivots and the status. `b` may be a vector, or one for each matrix. */
function solve(a: Tensor, b: Tensor, isLeft: boolean, isChecked: boolean, { builder, declared }: Context): Tensor[] {
  const lu = factorise(a, 'solve', isChecked);
  // Dynamic sizes may leave open whether `b` is a batch of vectors. The rank of the result then tells.
  const fits = b.shape.every((size, axis) => builder.areEqual(size, a.shape[axis] ?? 0));
  const isVector = b.rank === 1 || (b.rank === a.rank - 1 && (fits || declared.at(0)?.shape?.length === b.rank));
  const given = isVector ? b.reshape([...b.shape, 1]) : b;
  const x = isLeft ? solveLu(lu, given) : solveLu(factoriseLu(a.transpose()), given.transpose()).transpose();
  return [isVector ? x.reshape(x.shape.slice(0, -1)) : x, ...packed(lu), lu.status];
}

function packed({ factors, pivots }: LuFactors): Tensor[] {
  return [factors, pivots.add(1)];
}

function requirePivoting(a: Tensor, isPivoted: boolean): void {
  if (!isPivoted) a.builder.unsupported('an LU factorisation without pivoting is not supported');
}

export const linearAlgebra: readonly Definition[] = [
  aten('linalg_det|det|_linalg_det(Tensor)', ([a]) => {
    const lu = factoriseLu(a);
    return [determinant(lu).convert(a.type), ...packed(lu)];
  }),
  aten('linalg_slogdet|slogdet|_linalg_slogdet(Tensor)', ([a]) => {
    const lu = factoriseLu(a);
    const [sign, logarithm] = logDeterminant(lu);
    return [sign.convert(a.type), logarithm.convert(realTypeOf(a.type)), ...packed(lu)];
  }),
  aten('logdet(Tensor)', ([a]) =>
    map(logDeterminant(factoriseLu(a)), (sign, logarithm) =>
      sign.log().add(logarithm.convert(sign.type)).convert(a.type),
    ),
  ),

  aten('linalg_lu_factor|linalg_lu_factor_ex(Tensor, bool=true, bool=false)', ([a, isPivoted, isChecked], { name }) => {
    requirePivoting(a, isPivoted);
    const lu = factorise(a, name, isChecked || !name.endsWith('_ex'));
    return [...packed(lu), lu.status];
  }),
  aten('linalg_lu(Tensor, bool=true)', ([a, isPivoted], { builder }) => {
    requirePivoting(a, isPivoted);
    const { factors, rows } = factoriseLu(a);
    const [batch, [height, width], column] = [a.shape.slice(0, -2), a.shape.slice(-2), a.rank - 1];
    const steps = dims.min(height, width);
    return [
      generate(builder, [...batch, height, height], (at) =>
        rows
          .at(at.toSpliced(-2, 1))
          .eq(at[column - 1].convert(i32))
          .convert(a.type),
      ),
      generate(builder, [...batch, height, steps], (at) =>
        at[column].lt(at[column - 1]).select(factors.at(at), at[column].eq(at[column - 1]).convert(factors.type)),
      ),
      generate(builder, [...batch, steps, width], (at) => at[column].ge(at[column - 1]).select(factors.at(at), 0)),
    ];
  }),
  aten('linalg_inv|inverse(Tensor)', ([a], { name }) => solveLu(factorise(a, name, true), identityLike(a))),
  aten('linalg_inv_ex(Tensor, bool=false)', ([a, isChecked], { name }) => {
    const lu = factorise(a, name, isChecked);
    return [solveLu(lu, identityLike(a)), lu.status];
  }),
  aten('linalg_solve(Tensor, Tensor, bool=true)', (args, context) => solve(...args, true, context)[0]),
  aten('linalg_solve_ex(Tensor, Tensor, bool=true, bool=false)', (args, context) =>
    solve(...args, context).toSpliced(1, 2),
  ),
  aten('_linalg_solve_ex(Tensor, Tensor, bool=true, bool=false)', (args, context) => solve(...args, context)),
  aten('_linalg_check_errors(Tensor, str, _)', ([status, name]) => {
    checkStatus(status, `${name} could not factorise a matrix`);
    return [];
  }),

  aten(
    'linalg_solve_triangular(Tensor, Tensor, bool, bool=true, bool=false)',
    ([matrix, b, isUpper, left, unitDiagonal]) => {
      const [a, given] = withOneBatch(matrix, b);
      return triangularSolve(a, given, { left, lower: !isUpper, unitDiagonal });
    },
  ),
  aten(
    'triangular_solve(Tensor, Tensor, bool=true, bool=false, bool=false)',
    ([b, matrix, isUpper, isTransposed, unitDiagonal]) => {
      const [a, given] = withOneBatch(matrix, b);
      return [
        triangularSolve(a, given, {
          left: true,
          lower: !isUpper,
          unitDiagonal,
          transpose: isTransposed ? 'transpose' : 'none',
        }),
        a,
      ];
    },
  ),
  aten('linalg_cholesky|cholesky(Tensor, bool=false)', (args) => choleskyOf(...args, true)[0]),
  aten('linalg_cholesky_ex(Tensor, bool=false, bool=false)', (args) => choleskyOf(...args)),
  aten('cholesky_solve(Tensor, Tensor, bool=false)', (args) => solveCholesky(...args)),
  aten('cholesky_inverse(Tensor, bool=false)', ([factor, isUpper]) =>
    solveCholesky(identityLike(factor), factor, isUpper),
  ),

  aten('linalg_qr(Tensor, str="reduced")', ([a, mode], { builder }) => {
    if (!['reduced', 'complete', 'r'].includes(mode)) builder.invalid(`linalg_qr has no mode '${mode}'`);
    const [qr, [height, width]] = [factoriseQr(a), a.shape.slice(-2)];
    const inner = mode === 'complete' ? height : dims.min(height, width);
    return [mode === 'r' ? builder.full([0], 0, a.type) : basisOf(qr, inner), triangleOf(qr, inner)];
  }),
  aten('geqrf(Tensor)', ([a]) => {
    const { factors, scales } = factoriseQr(a);
    return [factors, scales];
  }),
  aten('linalg_householder_product|orgqr(Tensor, Tensor)', ([factors, scales]) =>
    basisOf({ factors, scales }, new Matrices(factors).width),
  ),
  aten('ormqr(Tensor, Tensor, Tensor, bool=true, bool=false)', ([factors, scales, x, left, isAdjoint]) =>
    applyReflections({ factors, scales }, x, { left, isAdjoint }),
  ),
];
