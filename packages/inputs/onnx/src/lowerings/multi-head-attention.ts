// onnxruntime's MultiHeadAttention, and its Attention and QAttention, which also project their input.
import { dims, i32, index, type Dim } from '@weft/ir-core';
import { concat, conform, generate, range, sliceAxis, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { attention, centredProduct, isSingle, matmul, select, widened } from '@weft/tensor-builder/library';
import { floatOr, integer, integers, optional, type AttributeValues } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { byToken, joinHeads, splitHeads, swapHeads, withPast } from './heads.ts';

const domain = 'com.microsoft';
/** What onnxruntime reports for the score of a hidden key. */
const LOWEST_FLOAT = -(2 ** 128 - 2 ** 104);
const common = { num_heads: integer, scale: floatOr(0), unidirectional: false, mask_filter_value: floatOr(-10000) };

type Optional = Tensor | undefined;

/** A mask of rank 1 has the end of each sequence, and then, if it is twice as long as the batch, the start of each. */
function keptByBounds(bounds: Tensor, batch: Dim, keyCount: Dim): Tensor {
  const { builder, shape } = bounds;
  const [plain, twice, packed] = [batch, dims.mul(batch, 2), dims.add(dims.mul(batch, 3), 2)].map((size) =>
    dims.equal(shape[0], size),
  );
  builder.requireAtMost(1, dims.sum([plain, twice, packed]), (show) => {
    return `a mask of the shape ${show(shape)} doesn't suit a batch of ${show(batch)}`;
  });
  return generate(builder, [batch, 1, 1, keyCount], ([b, , , key]) => {
    const [end, start] = [b, b.add(batch)].map((at) => bounds.at([at]).convert(index));
    return key.lt(end).and(key.ge(start.mul(twice)));
  });
}

/** Padding is not hidden outright, but has `filter` added to its scores. */
function paddingBias(mask: Tensor, query: Tensor, keyCount: Dim, filter: number): Tensor {
  const { builder, shape, rank } = mask;
  if (rank < 1 || rank > 3) builder.unsupported(`a padding mask of rank ${rank} is not supported`);
  const kept =
    rank === 1
      ? keptByBounds(mask, query.shape[0], keyCount)
      : mask.reshape([shape[0], 1, rank === 3 ? shape[1] : 1, shape[rank - 1]]).map((entry) => entry.gt(0));
  return kept.map((holds) => holds.select(0, builder.scalar(filter, workingTypeOf(query.type))));
}

/** Where there are more new keys than queries, onnxruntime lets the last query see them all. */
function unalignedCausalMask({ builder, shape }: Tensor, key: Tensor, offset: Dim): Tensor {
  return generate(builder, [shape[2], key.shape[2]], ([own, seen]) =>
    seen.le(own.add(offset)).or(own.eq(dims.sub(shape[2], 1))),
  );
}

/** The output, the present keys and values, and the masked scores. */
function attend(
  [query, ...fresh]: readonly Tensor[],
  pasts: readonly Optional[],
  [padding, bias]: readonly Optional[],
  op: AttributeValues<typeof common>,
): Tensor[] {
  const [key, value] = withPast(fresh, pasts);
  const offset = pasts[0]?.shape[2] ?? 0;
  const isAligned = query.builder.areEqual(query.shape[2], fresh[0].shape[2]);
  const masks = [
    padding && paddingBias(padding, query, key.shape[2], op.mask_filter_value),
    bias,
    op.unidirectional && !isAligned ? unalignedCausalMask(query, key, offset) : undefined,
  ];
  const result = attention(query, key, value, {
    scale: op.scale || undefined,
    masks: masks.filter((mask) => mask !== undefined),
    offset,
    after: op.unidirectional && isAligned ? 0 : undefined,
  });
  const scores = result.scores('masked').map((score) => score.max(LOWEST_FLOAT).convert(query.type));
  return [joinHeads(result.output), key, value, scores];
}

/** `[batch, length, heads, count, depth]` as `count` tensors. */
function unpacked(x: Tensor, count: number): Tensor[] {
  if (x.rank !== 5) x.builder.invalid(`expected ${count} packed operands, but found ${x}`);
  const packed = conform(x, x.shape.with(3, count));
  return range(count).map((at) => select(packed, 3, at));
}

/** Each as `[batch, heads, length, depth]`. Keys and values that come in that layout have had their bias already. */
function operandsOf(q: Tensor, k: Optional, v: Optional, bias: Optional, heads: number): Tensor[] {
  const ready = k?.rank === 4 && v ? [k, v] : [];
  const raw = !k
    ? unpacked(q, 3)
    : [byToken(q, heads), ...(!v ? unpacked(k, 2) : ready.length > 0 ? [] : [byToken(k, heads), byToken(v, heads)])];
  const widths = raw.map(({ shape }) => dims.mul(shape[2], shape[3]));
  if (bias && ready.length === 0) conform(bias, [dims.sum(widths)]);
  const biased = raw.map((x, at) =>
    bias ? x.add(sliceAxis(bias, 0, dims.sum(widths.slice(0, at)), widths[at]).reshape(x.shape.slice(2))) : x,
  );
  return [...biased.map(swapHeads), ...ready];
}

const projecting = {
  ...common,
  qkv_hidden_sizes: optional(integers),
  do_rotary: false,
  rotary_embedding_dim: 0,
  past_present_share_buffer: false,
};

/** `project` gives the queries, the keys or the values, from a function that picks their columns of a parameter. */
function selfAttention(
  [x, weights, past]: readonly [Tensor, Tensor, Optional],
  masks: readonly Optional[],
  op: AttributeValues<typeof projecting>,
  context: Context,
  project: (columnsOf: (parameter: Tensor) => Tensor) => Tensor,
): Optional[] {
  const { builder } = context;
  if (op.do_rotary || op.past_present_share_buffer)
    builder.unsupported('Attention with do_rotary or past_present_share_buffer is not supported');
  const widths = op.qkv_hidden_sizes ?? range(3).map(() => dims.floorDiv(weights.shape.at(1) ?? 0, 3));
  if (widths.length !== 3) builder.invalid('qkv_hidden_sizes must have three sizes');
  conform(weights, [x.shape.at(2) ?? 0, dims.sum(widths)]);
  // Slices of constant weights cost nothing at run time, where slices of one product would be copied.
  const operands = widths.map((width, at) => {
    const from = dims.sum(widths.slice(0, at));
    return splitHeads(
      project((parameter) => sliceAxis(parameter, parameter.rank - 1, from, width)),
      op.num_heads,
    );
  });
  const pasts = range(2).map((at) => past && select(conform(past, [2, ...past.shape.slice(1)]), 0, at));
  const [output, key, value] = attend(operands, pasts, masks, op);
  const present = [key, value].map((each) => each.reshape([1, ...each.shape]));
  return [output, context.isUsed(1) ? concat(present, 0) : undefined];
}

export const multiHeadAttentions: readonly Lowering[] = [
  onnx(
    'MultiHeadAttention(query, key?, value?, bias?, key_padding_mask?, attention_bias?, past_key?, past_value?, past_sequence_length?, cache_indirection?)',
    { domain, attributes: common },
    ([q, k, v, bias, padding, scoreBias, pastKey, pastValue, pastLength, beams], op, { builder }) => {
      if (pastLength ?? beams)
        builder.unsupported('MultiHeadAttention with a shared cache or with beams is not supported');
      return attend(operandsOf(q, k, v, bias, op.num_heads), [pastKey, pastValue], [padding, scoreBias], op);
    },
  ),
  onnx(
    'Attention(input, weights, bias?, mask_index?, past?, attention_bias?, past_sequence_length?)',
    { domain, attributes: projecting },
    ([x, weights, bias, padding, past, scoreBias], op, context) =>
      selfAttention([x, weights, past], [padding, scoreBias], op, context, (columnsOf) => {
        const product = matmul(x, columnsOf(weights), { type: workingTypeOf(x.type) });
        return (bias ? product.add(columnsOf(bias).convert(product.type)) : product).convert(x.type);
      }),
  ),
  onnx(
    'QAttention(input, weight, bias, input_scale, weight_scale, mask_index?, input_zero_point?, weight_zero_point?, past?)',
    { domain, attributes: projecting },
    ([x, weights, bias, xScale, scales, padding, xZero, zeros, past], op, context) =>
      selfAttention([x, weights, past], [padding], op, context, (columnsOf) => {
        const own = (parameter: Tensor): Tensor => (isSingle(parameter) ? parameter.reshape([]) : columnsOf(parameter));
        const multiply = (a: Tensor, b: Tensor): Tensor => matmul(a, b, { type: i32 });
        const sums = centredProduct([x, xZero?.reshape([])], [columnsOf(weights), zeros && own(zeros)], multiply);
        const unit = widened(xScale.reshape([])).mul(widened(own(scales)));
        return sums
          .convert(unit.type)
          .mul(unit)
          .add(widened(columnsOf(bias)))
          .convert(bias.type);
      }),
  ),
];
