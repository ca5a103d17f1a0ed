// Products of matrices.
import { f64 } from '@weft/ir-core';
import { map, stretch, workingTypeOf, type Scalar } from '@weft/tensor-builder';
import { matmul } from '@weft/tensor-builder/library';
import { onnx, type Lowering } from '../lowering.ts';

export const products: readonly Lowering[] = [
  onnx('MatMul(A, B)', {}, ([a, b]) => matmul(a, b)),
  onnx(
    'Gemm(A, B, C?)',
    { attributes: { alpha: 1, beta: 1, transA: false, transB: false } },
    ([a, b, c], { alpha, beta, transA, transB }, { builder }) => {
      if (b.rank !== 2 || a.type !== b.type) builder.invalid(`Gemm can't multiply ${a} by ${b}`);
      const sums = matmul(a, b, { transposeA: transA, transposeB: transB, type: workingTypeOf(a.type) });
      const isFractional = a.type.kind === 'integer' && ![alpha, beta].every(Number.isInteger);
      const scale = (x: Scalar, factor: number): Scalar => {
        const wide = x.convert(isFractional ? f64 : sums.type);
        return factor === 1 ? wide : wide.mul(factor);
      };
      if (!c || beta === 0) return sums.map((sum) => scale(sum, alpha).convert(a.type));
      return map([sums, stretch(c, sums.shape)], (sum, bias) =>
        scale(sum, alpha).add(scale(bias, beta)).convert(a.type),
      );
    },
  ),
];
