// The layouts of attention's operands, and the caches of its keys and values.
import { dims, type Dim } from '@weft/ir-core';
import { concat, type Tensor } from '@weft/tensor-builder';

/** `[batch, length, heads * depth]` as `[batch, length, heads, depth]`. */
export function byToken(x: Tensor, heads: Dim): Tensor {
  const { builder, shape } = x;
  if (x.rank !== 3) builder.invalid(`expected a tensor of the shape [batch, length, width], but found ${x}`);
  if (typeof heads === 'number' && heads < 1) builder.invalid(`the number of heads must be positive, not ${heads}`);
  const depth = dims.floorDiv(shape[2], heads);
  builder.requireEqual(dims.mul(depth, heads), shape[2], (show) => {
    return `a width of ${show(shape[2])} doesn't divide into ${show(heads)} heads`;
  });
  return x.reshape([shape[0], shape[1], heads, depth]);
}

/** Between `[batch, length, heads, depth]` and `[batch, heads, length, depth]`. */
export function swapHeads(x: Tensor): Tensor {
  return x.transpose([0, 2, 1, 3]);
}

/** `[batch, length, heads * depth]` as `[batch, heads, length, depth]`. */
export function splitHeads(x: Tensor, heads: Dim): Tensor {
  return swapHeads(byToken(x, heads));
}

export function joinHeads(x: Tensor): Tensor {
  const [batch, heads, length, depth] = x.shape;
  return swapHeads(x).reshape([batch, length, dims.mul(heads, depth)]);
}

/** The keys and the values, each after its past. */
export function withPast(fresh: readonly Tensor[], pasts: readonly (Tensor | undefined)[]): Tensor[] {
  if (!pasts[0] !== !pasts[1]) fresh[0].builder.invalid('past keys and past values must be given together');
  return fresh.map((x, at) => (pasts[at] ? concat([pasts[at], x], 2) : x));
}
