// Scaled dot-product attention, kept whole.
import type { Tensor } from '@weft/tensor-builder';
import { broadcastAttention, type Attention, type BroadcastAttention } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

export const SDPA =
  'scaled_dot_product_attention(Tensor, Tensor, Tensor, Tensor?, float=0, bool=false, float?, bool=false)';

function attend(operands: readonly Tensor[], settings: BroadcastAttention & { readonly dropout: number }): Attention {
  if (settings.dropout !== 0)
    operands[0].builder.unsupported('attention with dropout draws random numbers; export the model in eval mode');
  return broadcastAttention(operands, settings);
}

export const attentions: readonly Definition[] = [
  aten(
    SDPA,
    ([q, k, v, mask, dropout, isCausal, scale, isGrouped]) =>
      attend([q, k, v], { mask, dropout, isCausal, scale, isGrouped }).output,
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
      return [result.output, result.scores('normalised').convert(q.type)];
    },
  ),
];
