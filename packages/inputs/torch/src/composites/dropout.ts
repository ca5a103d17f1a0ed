// Dropout. In the forms that a module's layers export as, training is refused: it means that `eval()` was forgotten.
import { f32, i1 } from '@weft/ir-core';
import type { Aten } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';

export function requireNoDropout(torch: Aten, probability: number, isTraining: boolean): void {
  if (isTraining && probability !== 0)
    torch.unsupported(`${torch.name} draws random numbers when training; export the model in eval mode`);
}

export const dropouts: readonly Definition[] = [
  composite(
    'dropout|feature_dropout|alpha_dropout|feature_alpha_dropout(Tensor, float, bool)',
    ([x, p, train], torch) => {
      if (train && p === 1) return x.mul(0);
      requireNoDropout(torch, p, train);
      return x;
    },
  ),
  composite('native_dropout(Tensor, float, bool?)', ([x, p, train = true], torch) => {
    if (!train || p === 0) return [x, x.op('ones_like', i1)];
    if (!(p > 0 && p <= 1)) torch.invalid(`the probability of dropout must be from 0 to 1, not ${p}`);
    const kept = x.op('rand_like', f32).with('ge', p);
    return [x.mul(kept).mul(p === 1 ? 0 : 1 / (1 - p)), kept];
  }),
  composite('native_dropout_backward(Tensor, Tensor, float)', ([dy, mask, scale]) => dy.mul(mask).mul(scale)),
];
