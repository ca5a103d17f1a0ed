// Attention as matrix products and a softmax.
import { dims, i1, i64 } from '@weft/ir-core';
import type { Aten, AtenOperand, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';
import { SDPA } from '../lowerings/attention.ts';
import { requireNoDropout } from './dropout.ts';

/** Repeats each head of `x`, so that it has as many as the queries. */
function ungrouped(x: AtenTensor, query: AtenTensor): AtenTensor {
  const [own, heads] = [x, query].map(({ shape }) => shape.at(-3) ?? 1);
  if (own === heads || own === 1) return x;
  const repeated = x.op('unsqueeze', -3).op('expand', x.shape.toSpliced(-2, 0, dims.floorDiv(heads, own)));
  return repeated.op('reshape', x.shape.with(-3, heads));
}

const transposed = (x: AtenTensor): AtenTensor => x.op('transpose.int', -2, -1);

function factorOf(torch: Aten, { shape, type }: AtenTensor, scale: number | undefined): AtenOperand {
  const depth = shape[shape.length - 1];
  return scale ?? (typeof depth === 'number' ? depth ** -0.5 : torch.op('scalar_tensor', depth, type).op('rsqrt'));
}

/** The weight that each query gives each key. */
function weightsOf(torch: Aten, products: AtenTensor, mask: AtenTensor | undefined, isCausal: boolean): AtenTensor {
  let scores = products;
  if (isCausal) {
    const [rows, columns] = scores.shape.slice(-2).map((size) => torch.op('arange', size, i64));
    scores = columns.with('le', rows.op('unsqueeze', 1)).where(scores, -Infinity);
  }
  if (mask) scores = mask.type === i1 ? mask.where(scores, -Infinity) : scores.add(mask.to(scores.type));
  return scores.op('_safe_softmax', -1);
}

/** The gradient of `x`, from that of its repeated heads. */
function regrouped(gradient: AtenTensor, x: AtenTensor): AtenTensor {
  const [own, heads] = [x, gradient].map(({ shape }) => shape.at(-3) ?? 1);
  const total = own === heads ? gradient : gradient.view(x.shape.toSpliced(-2, 0, dims.floorDiv(heads, own))).sum([-3]);
  return total.to(x.type);
}

export const attentions: readonly Definition[] = [
  composite(SDPA, ([q, k, v, mask, dropout, isCausal, scale, isGrouped], torch) => {
    requireNoDropout(torch, dropout, true);
    const [queries, keys, values] = [q, k, v].map((x) => (isGrouped ? ungrouped(x, q) : x).widened());
    const scores = queries.op('matmul', transposed(keys)).mul(factorOf(torch, queries, scale));
    return weightsOf(torch, scores, mask, isCausal).op('matmul', values).to(q.type);
  }),
  composite(
    '_scaled_dot_product_flash_attention_for_cpu_backward(Tensor, Tensor, Tensor, Tensor, Tensor, _, float, bool, Tensor?, float?)',
    ([gradient, q, k, v, output, , dropout, isCausal, mask, scale], torch) => {
      requireNoDropout(torch, dropout, true);
      const [dy, queries, keys, values] = [gradient, q, k, v].map((x) => ungrouped(x, q).widened());
      const factor = factorOf(torch, queries, scale);
      const weights = weightsOf(torch, queries.op('matmul', transposed(keys)).mul(factor), mask, isCausal);
      const centred = dy.op('matmul', transposed(values)).sub(dy.mul(output).sum([-1], true));
      const ofProducts = weights.mul(centred).mul(factor);
      return [
        ofProducts.op('matmul', keys).to(q.type),
        regrouped(transposed(ofProducts).op('matmul', queries), k),
        regrouped(transposed(weights).op('matmul', dy), v),
      ];
    },
  ),
];
