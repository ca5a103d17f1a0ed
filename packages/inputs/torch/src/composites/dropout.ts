// Dropout, wherever its result is certain.
import { i1 } from '@weft/ir-core';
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
    if (train && p === 1) return [x.mul(0), x.op('zeros_like', i1)];
    requireNoDropout(torch, p, train);
    return [x, x.op('ones_like', i1)];
  }),
  composite('native_dropout_backward(Tensor, Tensor, float)', ([dy, mask, scale]) => dy.mul(mask).mul(scale)),
];
