// onnxruntime's GroupQueryAttention, whose cache holds sequences of different lengths, each from its first row.
import { dims, i1, index, type Dim } from '@weft/ir-core';
import {
  conform,
  generate,
  map,
  readIntegers,
  sliceAxis,
  type Explanation,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import { attention } from '@weft/tensor-builder/library';
import { float, floatOr, integer, oneOf, optional, type AttributeValues } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { byToken, joinHeads, swapHeads } from './heads.ts';
import { rowNorm } from './normalisation.ts';
import { anglesAt, requirePositions, rotate } from './rotary-embedding.ts';

const quantisation = oneOf('NONE', 'PER_TENSOR', 'PER_CHANNEL');
const attributes = {
  num_heads: integer,
  kv_num_heads: integer,
  scale: floatOr(0),
  softcap: floatOr(0),
  causal: true,
  local_window_size: -1,
  smooth_softmax: 0,
  do_rotary: false,
  rotary_interleaved: false,
  qk_output: 0,
  qk_norm_epsilon: 1e-6,
  q_norm_epsilon: optional(float),
  k_norm_epsilon: optional(float),
  sliding_window_cache: false,
  k_quant_type: quantisation,
  v_quant_type: quantisation,
  kv_cache_bit_width: 0,
};

type Attributes = AttributeValues<typeof attributes>;
type Optional = Tensor | undefined;

/** Queries, keys and values, each as `[batch, length, heads, depth]`. They may come side by side in one tensor. */
function operandsOf(
  q: Tensor,
  k: Optional,
  v: Optional,
  { num_heads: own, kv_num_heads: shared }: Attributes,
): Tensor[] {
  if (k && v) {
    const [queries, keys, values] = [byToken(q, own), byToken(k, shared), byToken(v, shared)];
    return [queries, keys, conform(values, keys.shape.with(3, values.shape[3]))];
  }
  if (k ?? v) q.builder.invalid('the keys and values of GroupQueryAttention must be given together');
  const all = byToken(q, own + 2 * shared);
  return [sliceAxis(all, 2, 0, own), sliceAxis(all, 2, own, shared), sliceAxis(all, 2, own + shared, shared)];
}

function normalised(x: Tensor, weight: Optional, epsilon: number, context: Context): Tensor {
  return weight
    ? rowNorm(context, x, weight, undefined, { axis: -1, epsilon, isSimplified: true })[0].convert(x.type)
    : x;
}

function requireCovered({ builder, shape }: Tensor, fresh: Dim, total: Dim): void {
  builder.requireAtMost(total, dims.add(shape.at(2) ?? 0, fresh), (show) => {
    return `total_sequence_length is ${show(total)}, but a past of the shape ${show(shape)} and ${show(fresh)} new tokens have fewer`;
  });
}

/** For each sequence: its past up to `starts`, then `counts` fresh tokens or all, then zeros. So stale rows can't poison a sum. */
function cached(past: Optional, fresh: Tensor, starts: Tensor, capacity: Dim, counts: Optional): Tensor {
  const [batch, length, heads, depth] = fresh.shape;
  const old = past && conform(past, [batch, heads, past.shape.at(2) ?? 0, depth]);
  return generate(fresh.builder, [batch, heads, capacity, depth], ([b, head, row, at]) => {
    const token = row.sub(starts.at([b]).convert(index));
    const recent = token.lt(counts?.at([b]).convert(index) ?? length).select(fresh.at([b, token, head, at]), 0);
    return token.lt(0).select(old?.at([b, head, row, at]) ?? 0, recent);
  });
}

/** In the first prompt, onnxruntime counts on from the first id, whatever the others are. */
function positionsOf(ids: Optional, starts: Tensor, length: Dim, isFirst: Dim): Tensor {
  const { builder, shape } = starts;
  if (ids) {
    const explain: Explanation = (show) =>
      `position_ids of the shape ${show(ids.shape)} don't cover ${show([shape[0], length])}`;
    builder.requireAtMost(shape[0], ids.shape.at(0) ?? 0, explain);
    builder.requireAtMost(length, ids.shape.at(1) ?? 0, explain);
  }
  const read = (x: Tensor, ...at: (Scalar | number)[]): Scalar => x.at(at).convert(index);
  return generate(builder, [shape[0], length], ([b, s]) =>
    ids
      ? builder
          .scalar(isFirst, i1)
          .select(s.add(read(ids, 0, 0)), read(ids, b, s))
          .convert(starts.type)
      : s.add(read(starts, b)).convert(starts.type),
  );
}

export const groupedQueryAttention: readonly Lowering[] = [
  onnx(
    'GroupQueryAttention(query, key?, value?, past_key?, past_value?, seqlens_k, total_sequence_length, cos_cache?, sin_cache?, position_ids?, attention_bias?, head_sink?, k_scale?, v_scale?, q_norm_weight?, k_norm_weight?, query_seqlens?)',
    { domain: 'com.microsoft', attributes },
    (
      [q, k, v, pastKey, pastValue, lasts, longest, cos, sin, ids, bias, sinks, , , qNorm, kNorm, queryCounts],
      op,
      context,
    ) => {
      const { builder } = context;
      if (op.sliding_window_cache)
        builder.unsupported('GroupQueryAttention with sliding_window_cache is not supported');
      if (op.k_quant_type !== 'NONE' || op.v_quant_type !== 'NONE')
        builder.unsupported('GroupQueryAttention with a quantised cache is not supported');
      if (!pastKey !== !pastValue) builder.invalid('past keys and past values must be given together');
      if (!qNorm !== !kNorm) builder.invalid('q_norm_weight and k_norm_weight must be given together');
      const operands = operandsOf(q, k, v, op);
      const [batch, length] = q.shape;
      const [total] = readIntegers(longest.reshape([1]));
      const capacity = dims.max(total, pastKey?.shape.at(2) ?? 0);
      for (const past of pastKey && pastValue ? [pastKey, pastValue] : [])
        requireCovered(past, operands[1].shape[1], total);
      const keyCount = lasts.reshape([batch]).add(1);
      const counts = queryCounts?.reshape([batch]);
      // A first prompt may be padded on the right, and so be longer than its sequence.
      const startsOf = (x: Tensor): Tensor =>
        counts
          ? map([keyCount, counts], (count, added) => count.sub(added))
          : keyCount.map((count) => count.sub(x.shape[1]).max(0));
      const [offset, starts] = operands.slice(0, 2).map(startsOf);

      const tables = cos && sin && [cos, sin];
      const angles = op.do_rotary
        ? anglesAt(
            tables ?? builder.invalid('do_rotary needs cos_cache and sin_cache'),
            positionsOf(ids, offset, length, queryCounts ? 0 : dims.equal(length, total)),
          )
        : undefined;
      if (angles && cos) requirePositions(cos, total);
      const [query, key] = [
        normalised(operands[0], qNorm, op.q_norm_epsilon ?? op.qk_norm_epsilon, context),
        normalised(operands[1], kNorm, op.k_norm_epsilon ?? op.qk_norm_epsilon, context),
      ].map((x) => (angles && x.shape[1] !== 0 ? rotate(x, 1, angles, op.rotary_interleaved) : x));
      const present = [
        cached(pastKey, key, starts, capacity, counts),
        cached(pastValue, operands[2], starts, capacity, counts),
      ];
      const [keys, values] = present.map((cache) => sliceAxis(cache, 2, 0, total));
      const result = attention(swapHeads(query), keys, values, {
        scale: op.scale || undefined,
        softcap: op.softcap,
        masks: bias && [sliceAxis(bias, 3, 0, total)],
        offset,
        keyCount,
        before: op.local_window_size < 0 ? undefined : op.local_window_size - 1,
        after: op.causal ? 0 : undefined,
        sinks: sinks ?? (op.smooth_softmax === 1 ? builder.full([1], 0, q.type) : undefined),
      });
      const outputs = [joinHeads(result.output), ...present];
      if (op.qk_output === 0) return outputs;
      const scores = result.scores(op.qk_output === 1 ? 'masked' : 'normalised');
      return [...outputs, scores.map((score) => score.eq(-Infinity).select(0, score).convert(q.type))];
    },
  ),
];
