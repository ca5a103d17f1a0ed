// Products of matrices and tensors, and determinants.
import { f64 } from '@weft/ir-core';
import { conform, generate, map, stretch, workingTypeOf, type Scalar, type Tensor } from '@weft/tensor-builder';
import { determinant, einsum, factoriseLu, matmul, reduceSum, requireIndexable } from '@weft/tensor-builder/library';
import { float, floatOr, optional, string, type AttributeValues } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { multiplyDequantised } from './dequantised-products.ts';
import { namedActivation } from './named-activations.ts';

const scaling = { alpha: floatOr(1), beta: floatOr(1), transA: false, transB: false };
const parameter = optional(float);
const activating = {
  activation: string,
  activation_alpha: parameter,
  activation_beta: parameter,
  activation_gamma: parameter,
};

function gemm(
  [a, b, c]: [Tensor, Tensor, Tensor?],
  { alpha, beta, transA, transB }: AttributeValues<typeof scaling>,
): Tensor {
  if (b.rank !== 2 || a.type !== b.type) a.builder.invalid(`Gemm can't multiply ${a} by ${b}`);
  const sums =
    (transA ? undefined : multiplyDequantised(a, b, transB)) ??
    matmul(a, b, { transposeA: transA, transposeB: transB, type: workingTypeOf(a.type) });
  const isFractional = a.type.kind === 'integer' && ![alpha, beta].every(Number.isInteger);
  const scale = (x: Scalar, factor: number): Scalar => {
    const wide = x.convert(isFractional ? f64 : sums.type);
    return factor === 1 ? wide : wide.mul(factor);
  };
  if (!c || beta === 0) return sums.map((sum) => scale(sum, alpha).convert(a.type));
  return map([sums, stretch(c, sums.shape)], (sum, bias) => scale(sum, alpha).add(scale(bias, beta)).convert(a.type));
}

export const products: readonly Lowering[] = [
  onnx('MatMul(A, B)', {}, ([a, b]) => multiplyDequantised(a, b) ?? matmul(a, b)),
  onnx('Gemm(A, B, C?)', { attributes: scaling }, gemm),
  onnx(
    'FusedGemm(A, B, C?)',
    { domain: 'com.microsoft', attributes: { ...scaling, ...activating } },
    (inputs, op, context) => {
      const given = [op.activation_alpha, op.activation_beta ?? op.activation_gamma];
      return namedActivation(op.activation, (at) => given[at], context)(gemm(inputs, op));
    },
  ),
  onnx('Einsum(Inputs...)', { since: 12, attributes: { equation: string } }, ([operands], { equation }, { builder }) =>
    einsum(builder, equation, operands),
  ),
  onnx(
    'GroupedMatMul(input, weights, group_indices, bias?)',
    { since: 29, attributes: { transB: false } },
    ([input, weights, indices, bias], { transB }, { builder }) => {
      if (input.rank !== 2 || weights.rank !== 3 || indices.rank !== 2)
        builder.invalid(`GroupedMatMul needs the ranks 2, 3 and 2, but has ${input}, ${weights} and ${indices}`);
      const [groups, depth, width] = [0, transB ? 2 : 1, transB ? 1 : 2].map((axis) => weights.shape[axis]);
      const x = conform(input, [indices.shape[0], depth]);
      const type = workingTypeOf(x.type);
      const shape = [...indices.shape, ...weights.shape.slice(1)];
      requireIndexable(weights, shape);
      // The products fuse into their sum, so only the chosen matrices are read, and none is copied.
      const terms = generate(builder, shape, ([row, choice, i, j]) => {
        const weight = weights.at([indices.at([row, choice]), i, j]);
        return x
          .at([row, transB ? j : i])
          .convert(type)
          .mul(weight.convert(type));
      });
      const [sums, offsets] = [reduceSum(terms, [transB ? 3 : 2]), bias && conform(bias, [groups, width])];
      return generate(builder, sums.shape, ([row, choice, column]) => {
        const sum = sums.at([row, choice, column]);
        return (offsets ? sum.add(offsets.at([indices.at([row, choice]), column]).convert(type)) : sum).convert(x.type);
      });
    },
  ),
  onnx('Det(X)', { since: 11 }, ([x]) => determinant(factoriseLu(x)).convert(x.type)),
];
