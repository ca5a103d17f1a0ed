// Attention as matrix products and a softmax.
import { dims, i1, i64 } from '@weft/ir-core';
import type { AtenTensor } from '../aten-tensor.ts';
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

export const attentions: readonly Definition[] = [
  composite(SDPA, ([q, k, v, mask, dropout, isCausal, scale, isGrouped], torch) => {
    requireNoDropout(torch, dropout, true);
    const [keys, values] = [k, v].map((x) => (isGrouped ? ungrouped(x, q) : x).widened());
    const products = q.widened().op('matmul', keys.op('transpose.int', -2, -1));
    const depth = q.shape[q.rank - 1];
    const factor =
      scale ??
      (typeof depth === 'number' ? depth ** -0.5 : torch.op('scalar_tensor', depth, products.type).op('rsqrt'));
    let scores = products.mul(factor);
    if (isCausal) {
      const [rows, columns] = scores.shape.slice(-2).map((size) => torch.op('arange', size, i64));
      scores = columns.with('le', rows.op('unsqueeze', 1)).where(scores, -Infinity);
    }
    if (mask) scores = mask.type === i1 ? mask.where(scores, -Infinity) : scores.add(mask.to(scores.type));
    return scores.op('_safe_softmax', -1).op('matmul', values).to(q.type);
  }),
];
