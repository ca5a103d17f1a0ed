// Scaled dot-product attention, kept whole.
import { dims, type Dim } from '@weft/ir-core';
import { commonShape, stretch, type Tensor } from '@weft/tensor-builder';
import { attention, type Attention } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

export const SDPA =
  'scaled_dot_product_attention(Tensor, Tensor, Tensor, Tensor?, float=0, bool=false, float?, bool=false)';

interface Settings {
  readonly mask: Tensor | undefined;
  readonly dropout: number;
  readonly isCausal: boolean;
  readonly scale: number | undefined;
  readonly isGrouped: boolean;
}

/** PyTorch broadcasts all the leading axes. One head of keys and values is a group, and so needs no copy. */
function attend(operands: readonly Tensor[], { mask, dropout, isCausal, scale, isGrouped }: Settings): Attention {
  const [{ builder }] = operands;
  if (dropout !== 0) builder.unsupported('attention with dropout draws random numbers; export the model in eval mode');
  if (operands.some(({ rank }) => rank < 2)) builder.invalid('the operands of attention must have rank 2 or more');
  const batch = commonShape(
    builder,
    operands.map(({ shape }) => shape.slice(0, -3)),
  );
  const [own, ...others] = operands.map(({ shape }) => shape.at(-3) ?? 1);
  const shared = isGrouped ? others.reduce(dims.max) : commonShape(builder, [[others[0]], [others[1]]])[0];
  const all = isGrouped ? own : commonShape(builder, [[own], [shared]])[0];
  const [query, key, value] = operands.map((x, at) => {
    const heads = at === 0 || (!isGrouped && shared !== 1) ? all : shared;
    return stretch(isGrouped && at > 0 ? repeatHeads(x, heads) : x, [...batch, heads, ...x.shape.slice(-2)]);
  });
  return attention(query, key, value, { scale, masks: mask && [mask], after: isCausal ? 0 : undefined });
}

/** Keys and values may differ in their numbers of heads. */
function repeatHeads(x: Tensor, heads: Dim): Tensor {
  const own = x.shape.at(-3) ?? 1;
  if (own === 1 || x.builder.areEqual(own, heads)) return x;
  const repeated = stretch(x.reshape(x.shape.toSpliced(-2, 0, 1)), x.shape.toSpliced(-2, 0, dims.floorDiv(heads, own)));
  return repeated.reshape(x.shape.with(-3, heads));
}

/** Drops the axis of heads that operands of rank 2 were given. */
function ofRank(x: Tensor, operands: readonly Tensor[]): Tensor {
  return operands.every(({ rank }) => rank === 2) ? x.reshape(x.shape.slice(1)) : x;
}

export const attentions: readonly Definition[] = [
  aten(SDPA, ([q, k, v, mask, dropout, isCausal, scale, isGrouped]) =>
    ofRank(attend([q, k, v], { mask, dropout, isCausal, scale, isGrouped }).output, [q, k, v]),
  ),
  aten(
    '_scaled_dot_product_flash_attention_for_cpu(Tensor, Tensor, Tensor, float=0, bool=false, Tensor?, float?)',
    ([q, k, v, dropout, isCausal, mask, scale]) => {
      const result = attend([q, k, v], { mask, dropout, isCausal, scale, isGrouped: true });
      return [result.output, result.logSumExp()];
    },
  ),
  aten(
    '_scaled_dot_product_attention_math(Tensor, Tensor, Tensor, Tensor?, float=0, bool=false, Tensor?, float?, bool=false)',
    ([q, k, v, mask, dropout, isCausal, dropped, scale, isGrouped], { builder }) => {
      if (dropped) builder.unsupported('attention with a dropout mask is not supported');
      const result = attend([q, k, v], { mask, dropout, isCausal, scale, isGrouped });
      return [result.output, result.scores('normalised').convert(q.type)].map((x) => ofRank(x, [q, k, v]));
    },
  ),
];
