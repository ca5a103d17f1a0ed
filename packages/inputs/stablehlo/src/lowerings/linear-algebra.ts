// Products, convolutions, factorisations and the Fourier transform. Precision settings only permit doing worse.
import { stablehlo } from '@weft/dialect-stablehlo';
import type { Dim } from '@weft/ir-core';
import {
  cholesky,
  contract,
  convolve,
  fft,
  map,
  readIntegers,
  triangularSolve,
  type Tensor,
} from '@weft/tensor-builder';
import { choleskyStatus } from '@weft/tensor-builder/library';
import { elementTypeOf, lower, type Context, type Converted, type Lowering } from '../lowering.ts';
import { edges } from './reductions.ts';

function convolution(
  fields: Converted<stablehlo.ConvolutionFields>,
  padding: readonly Dim[] | undefined,
  { op }: Context,
): Tensor {
  return convolve(fields.lhs, fields.rhs, {
    ...fields.dimension_numbers,
    ...edges(padding),
    strides: fields.window_strides,
    inputDilations: fields.lhs_dilation,
    kernelDilations: fields.rhs_dilation,
    reversal: fields.window_reversal,
    featureGroups: fields.feature_group_count,
    batchGroups: fields.batch_group_count,
    type: elementTypeOf(op.result),
  });
}

/** As in XLA, all of a factor is NaN if its matrix is not positive definite. JAX relies on that. */
function choleskyOrNaN(a: Tensor, isLower: boolean): Tensor {
  const factor = cholesky(a, isLower);
  const status = choleskyStatus(factor);
  return map([factor, status.reshape([...status.shape, 1, 1])], (value, fault) => fault.eq(0).select(value, NaN));
}

const TRANSPOSITIONS = { NO_TRANSPOSE: 'none', TRANSPOSE: 'transpose', ADJOINT: 'adjoint' } as const;

export const linearAlgebra: readonly Lowering[] = [
  lower(stablehlo.dot, ({ lhs, rhs }, { op }) =>
    contract(lhs, rhs, { lhsContracting: [lhs.rank - 1], rhsContracting: [0], type: elementTypeOf(op.result) }),
  ),
  lower(stablehlo.dotGeneral, ({ lhs, rhs, dot_dimension_numbers: numbers }, { op }) =>
    contract(lhs, rhs, {
      lhsBatch: numbers.lhs_batching_dimensions,
      rhsBatch: numbers.rhs_batching_dimensions,
      lhsContracting: numbers.lhs_contracting_dimensions,
      rhsContracting: numbers.rhs_contracting_dimensions,
      type: elementTypeOf(op.result),
    }),
  ),
  lower(stablehlo.convolution, (fields, context) => convolution(fields, fields.padding?.flat(), context)),
  lower(stablehlo.dynamicConv, (fields, context) => convolution(fields, readIntegers(fields.padding), context)),
  lower(stablehlo.cholesky, ({ a, lower }) => choleskyOrNaN(a, lower)),
  lower(stablehlo.triangularSolve, ({ a, b, left_side, lower, unit_diagonal, transpose_a }) =>
    triangularSolve(a, b, {
      left: left_side,
      lower,
      unitDiagonal: unit_diagonal,
      transpose: TRANSPOSITIONS[transpose_a],
    }),
  ),
  lower(stablehlo.fft, ({ operand, fft_length, fft_type }) => fft(operand, fft_length, fft_type)),
];
