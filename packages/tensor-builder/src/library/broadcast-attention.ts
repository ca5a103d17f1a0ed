// Attention as PyTorch defines it, on operands whose leading axes broadcast.
import { dims, type Dim } from '@weft/ir-core';
import { commonShape, stretch } from '../ops/broadcasting.ts';
import type { Tensor } from '../tensor.ts';
import { attention, type Attention } from './attention.ts';

/** The options of `broadcastAttention`. */
export interface BroadcastAttention {
  readonly mask: Tensor | undefined;
  readonly isCausal: boolean;
  readonly scale: number | undefined;
  /** Whether keys and values may have any number of heads that divides the queries'. */
  readonly isGrouped: boolean;
}

/** `operands` are the queries, keys and values. One head of keys and values is a group, and so needs no copy. */
export function broadcastAttention(
  operands: readonly Tensor[],
  { mask, isCausal, scale, isGrouped }: BroadcastAttention,
): Attention {
  const [{ builder }] = operands;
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
  const result = attention(query, key, value, { scale, masks: mask && [mask], after: isCausal ? 0 : undefined });
  return operands.every(({ rank }) => rank === 2) ? withoutHeads(result) : result;
}

/** Keys and values may differ in their numbers of heads. */
function repeatHeads(x: Tensor, heads: Dim): Tensor {
  const own = x.shape.at(-3) ?? 1;
  if (own === 1 || x.builder.areEqual(own, heads)) return x;
  const repeated = stretch(x.reshape(x.shape.toSpliced(-2, 0, 1)), x.shape.toSpliced(-2, 0, dims.floorDiv(heads, own)));
  return repeated.reshape(x.shape.with(-3, heads));
}

/** Drops the axis of heads that operands of rank 2 were given. */
function withoutHeads(result: Attention): Attention {
  const only = (x: Tensor): Tensor => x.reshape(x.shape.slice(1));
  return {
    output: only(result.output),
    scores: (step) => only(result.scores(step)),
    logSumExp: () => only(result.logSumExp()),
  };
}
