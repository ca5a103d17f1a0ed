// The adaptive pools that are kept whole unless a user asks otherwise.
import { composite, type Definition } from '../lowering.ts';

export const pools: readonly Definition[] = [
  composite('adaptive_avg_pool2d(Tensor, SymInt[])', ([x, sizes]) =>
    sizes.every((size) => size === 1) ? x.op('mean.dim', [-2, -1], true) : x.op('_adaptive_avg_pool2d', sizes),
  ),
  composite('adaptive_avg_pool1d(Tensor, SymInt[])', ([x, sizes]) =>
    x
      .op('unsqueeze', -2)
      .op('_adaptive_avg_pool2d', [1, ...sizes])
      .op('squeeze.dim', -2),
  ),
  composite('adaptive_max_pool1d(Tensor, SymInt[])', ([x, sizes], torch) =>
    torch
      .ops('adaptive_max_pool2d', x.op('unsqueeze', -2), [1, ...sizes])
      .map((result) => result.op('squeeze.dim', -2)),
  ),
];
