// The layers of linear-time sequence models, which carry a state from one call to the next.
import { checkLimit, dims, f32 } from '@weft/ir-core';
import { concat, conform, contract, range, sliceAxis, stretch, type Tensor } from '@weft/tensor-builder';
import { recur, widened } from '@weft/tensor-builder/library';
import { floatOr, integer, oneOf, type AttributeValues } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { like } from './activations.ts';
import { byToken } from './heads.ts';

const attributes = {
  q_num_heads: integer,
  kv_num_heads: integer,
  v_num_heads: 0,
  scale: floatOr(0),
  chunk_size: 64,
  update_rule: oneOf('gated_delta', 'linear', 'gated', 'delta'),
};

type Optional = Tensor | undefined;
type Inputs = readonly [Tensor, Tensor, Tensor, past: Optional, decay: Optional, rate: Optional];

/** The state is `[batch, key heads, value heads for each, key depth, value depth]`, so keys are never repeated. */
function linearAttention(inputs: Inputs, op: AttributeValues<typeof attributes>, context: Context): Tensor[] {
  const [q, k, v, past, decay, rate] = inputs;
  const { builder } = context;
  const { kv_num_heads: heads, update_rule: rule } = op;
  if (rule.includes('gated') !== Boolean(decay) || rule.includes('delta') !== Boolean(rate))
    builder.invalid(`the inputs decay and beta don't suit the update rule '${rule}'`);
  const valueHeads = op.v_num_heads || heads;
  const [readers, writers] = [op.q_num_heads / heads, valueHeads / heads];
  if (!Number.isInteger(readers) || !Number.isInteger(writers) || (op.v_num_heads !== 0 && readers !== 1))
    builder.invalid(`${heads} heads of keys can't serve ${op.q_num_heads} of queries and ${valueHeads} of values`);
  const keys = byToken(k.convert(f32), heads);
  const [batch, length, , depth] = keys.shape;
  const grouped = (x: Tensor, count: number): Tensor => {
    const split = byToken(conform(x, [batch, length, x.shape.at(2) ?? 1]).convert(f32), heads * count);
    return split.reshape([batch, length, heads, count, split.shape[3]]);
  };
  const [queries, values] = [grouped(q, readers), grouped(v, writers)];
  const width = values.shape[4];
  const [outer, inner] = [
    [batch, valueHeads, depth, width],
    [batch, heads, writers, depth, width],
  ];
  const gates = decay && grouped(decay, writers).map((gate) => gate.exp());
  const rates = rate && grouped(stretch(rate, [batch, length, valueHeads]), writers);
  const stateType = (past ?? q).type;
  const results = [
    { shape: [batch, length, dims.mul(width, valueHeads * readers)], type: q.type },
    ...(context.isUsed(2) ? [{ shape: outer.toSpliced(1, 0, length), type: stateType }] : []),
  ];
  const sequences = [queries, keys, values, gates ?? values, rates ?? values];
  const initial = [past ? conform(past, outer).convert(f32).reshape(inner) : builder.full(inner, 0, f32)];
  const scale = op.scale || builder.full([], depth, f32).map((size) => size.rsqrt());
  const read = (vectors: Tensor, state: Tensor): Tensor =>
    contract(vectors, state, {
      lhsBatch: [0, 1],
      rhsBatch: [0, 1],
      lhsContracting: [vectors.rank - 1],
      rhsContracting: [3],
    });

  const final = recur({ axis: 1, sequences, initial, results }, ([query, key, value, gate, beta], [old]) => {
    const kept = gates ? old.mul(gate.reshape([...gate.shape, 1])) : old;
    const change = rates ? value.sub(read(key, kept)).mul(beta) : value;
    const state = kept.add(key.reshape([batch, heads, 1, depth, 1]).mul(change.reshape(inner.with(3, 1))));
    return { state: [state], results: [read(query, state).mul(scale), state] };
  });
  return final.results.toSpliced(1, 0, final.state[0].reshape(outer).convert(stateType));
}

export const linearAttentions: readonly Lowering[] = [
  onnx(
    'LinearAttention(query, key, value, past_state?, decay?, beta?)',
    { since: 27, attributes },
    (inputs, op, context) => linearAttention(inputs, op, context),
  ),
  onnx(
    'CausalConvWithState(input, weight, bias?, past_state?)',
    { since: 27, attributes: { dilation: 1, activation: oneOf('none', 'silu', 'swish') } },
    ([x, weights, bias, past], { dilation, activation }, context) => {
      const { builder } = context;
      const taps = weights.shape.at(2);
      if (typeof taps === 'object') return builder.needsStaticSize("the kernel's size must be known while compiling");
      if (x.rank !== 3 || !taps || dilation < 1)
        return builder.invalid(`can't convolve ${x} with ${weights} at a dilation of ${dilation}`);
      checkLimit('unrolledTerms', taps);
      const [batch, channels, length] = x.shape;
      const history = [batch, channels, (taps - 1) * dilation];
      const samples = concat([past ? conform(past, history) : builder.full(history, 0, x.type), x], 2);
      const kernel = widened(conform(weights, [channels, 1, taps]).reshape([channels, taps]));
      // A few shifted products fuse into one pass, and suit an empty input too.
      const sum = range(taps)
        .map((tap) => widened(sliceAxis(samples, 2, tap * dilation, length)).mul(sliceAxis(kernel, 1, tap, 1)))
        .concat(bias ? widened(bias.reshape([channels, 1])) : [])
        .reduce((a, b) => a.add(b));
      const output = activation === 'none' ? sum : like(context, 'silu', sum);
      return [output.convert(x.type), sliceAxis(samples, 2, length, history[2])];
    },
  ),
];
