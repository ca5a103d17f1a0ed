// Products of matrices and vectors.
import { i32 } from '@weft/ir-core';
import { contract, stretch, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { matmul } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { calculate, operate, resultType } from '../promotion.ts';
import type { TorchNumber } from '../values.ts';

const RANKS = { mm: [2, 2], bmm: [3, 3], mv: [2, 1], dot: [1, 1] } as const;

function product(kind: keyof typeof RANKS, a: Tensor, b: Tensor, type?: Tensor['type']): Tensor {
  const [left, right] = RANKS[kind];
  if (a.rank !== left || b.rank !== right || a.type !== b.type)
    a.builder.invalid(`${kind} needs tensors of one type and the ranks ${left} and ${right}, but has ${a} and ${b}`);
  return matmul(a, b, { type });
}

/** `beta * bias + alpha * sums`, in the type of `bias`. If `beta` is 0, not even a NaN in `bias` counts. */
function accumulate(bias: Tensor, sums: Tensor, beta: TorchNumber, alpha: TorchNumber): Tensor {
  const { type } = bias;
  const operands = [sums, stretch(bias, sums.shape), alpha, beta];
  return calculate(sums.type, operands, (sum, own, a, b) => {
    const scaled = alpha.constant === 1 ? sum : sum.mul(a);
    return (beta.constant === 0 ? scaled : scaled.add(beta.constant === 1 ? own : own.mul(b))).convert(type);
  });
}

function outer(a: Tensor, b: Tensor, type = resultType([a, b])): Tensor {
  if (a.rank !== 1 || b.rank !== 1) a.builder.invalid(`an outer product needs two vectors, but has ${a} and ${b}`);
  return operate(type, [a.reshape([...a.shape, 1]), b], (x, y) => x.mul(y));
}

export const products: readonly Definition[] = [
  aten('matmul|linalg_matmul(Tensor, Tensor)', ([a, b]) => matmul(a, b)),
  ...(['mm', 'bmm', 'mv', 'dot'] as const).map((kind) =>
    aten(`${kind}(Tensor, Tensor)`, ([a, b]) => product(kind, a, b)),
  ),
  ...(['mm', 'bmm'] as const).map((kind) =>
    aten(`${kind}.dtype(Tensor, Tensor, ScalarType)`, (args) => product(kind, ...args)),
  ),
  aten('_int_mm(Tensor, Tensor)', ([a, b]) => matmul(a, b, { type: i32 })),
  aten('vdot(Tensor, Tensor)', ([a, b]) =>
    product(
      'dot',
      a.map((x) => x.conjugate()),
      b,
    ),
  ),
  aten('outer|ger(Tensor, Tensor)', ([a, b]) => outer(a, b)),

  aten('linear(Tensor, Tensor, Tensor?)', ([x, weight, bias]) => {
    if (!bias) return matmul(x, weight, { transposeB: true });
    const sums = matmul(x, weight, { transposeB: true, type: workingTypeOf(x.type) });
    return calculate(sums.type, [sums, bias], (sum, own) => sum.add(own).convert(x.type));
  }),
  ...(
    [
      ['addmm', 'mm'],
      ['baddbmm', 'bmm'],
      ['addmv', 'mv'],
    ] as const
  ).map(([name, kind]) =>
    aten(`${name}(Tensor, Tensor, Tensor, Scalar=1, Scalar=1)`, ([bias, a, b, beta, alpha]) =>
      accumulate(bias, product(kind, a, b, workingTypeOf(a.type)), beta, alpha),
    ),
  ),
  aten('addbmm(Tensor, Tensor, Tensor, Scalar=1, Scalar=1)', ([bias, a, b, beta, alpha]) => {
    const axes = { lhsContracting: [0, 2], rhsContracting: [0, 1], type: workingTypeOf(a.type) };
    return accumulate(bias, contract(a, b, axes), beta, alpha);
  }),
  aten('addr(Tensor, Tensor, Tensor, Scalar=1, Scalar=1)', ([bias, a, b, beta, alpha]) => {
    const type = resultType([bias, a, b]);
    return accumulate(bias.convert(type), outer(a, b, workingTypeOf(type)), beta, alpha);
  }),
];
