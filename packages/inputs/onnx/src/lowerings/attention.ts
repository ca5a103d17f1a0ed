// Attention and FlexAttention.
import { onnxForm } from '@weft/dialect-torch';
import { dims, i1, type Dim, type Region } from '@weft/ir-core';
import { conform, pad, Tensor } from '@weft/tensor-builder';
import { attention } from '@weft/tensor-builder/library';
import { float, floatOr, integer, optional, strings, type AttributeValues } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { joinHeads, splitHeads, withPast } from './heads.ts';

/** By `qk_matmul_output_mode`. */
const STEPS = ['scaled', 'capped', 'masked', 'normalised'] as const;

const common = { scale: optional(float), softmax_precision: optional(integer) };
const attributes = {
  ...common,
  is_causal: false,
  q_num_heads: optional(integer),
  kv_num_heads: optional(integer),
  qk_matmul_output_mode: 0,
  softcap: floatOr(0),
  left_window_size: -1,
  right_window_size: -1,
};

function precisionOf({ softmax_precision: code }: AttributeValues<typeof common>) {
  return code === undefined ? undefined : elementTypeOf(code);
}

/** A mask that stops short hides the keys beyond it. */
function covering(mask: Tensor, keyCount: Dim): Tensor {
  const { builder, shape, rank } = mask;
  const own = shape.at(-1) ?? keyCount;
  if (builder.areEqual(own, keyCount)) return mask;
  builder.requireAtMost(own, keyCount, (show) => `a mask for ${show(own)} keys is given ${show(keyCount)} keys`);
  const none = shape.map((): Dim => 0);
  const high = none.with(rank - 1, dims.sub(keyCount, own));
  return pad(mask, mask.type === i1 ? false : -Infinity, { low: none, high });
}

type Optional = Tensor | undefined;
type Inputs = readonly [
  Tensor,
  Tensor,
  Tensor,
  mask: Optional,
  pastKey: Optional,
  pastValue: Optional,
  counts: Optional,
];

function convert(inputs: Inputs, op: AttributeValues<typeof attributes>, context: Context): Optional[] {
  const [q, k, v, given, pastKey, pastValue, keyCount] = inputs;
  const { builder } = context;
  if (pastKey && keyCount) builder.invalid("Attention can't take both a past and nonpad_kv_seqlen");
  const [query, ...fresh] = [q, k, v].map((x, at) => {
    const name = at === 0 ? 'q_num_heads' : 'kv_num_heads';
    return x.rank === 4
      ? x
      : splitHeads(x, op[name] ?? builder.invalid(`Attention on ${x} needs the attribute '${name}'`));
  });
  const [key, value] = withPast(fresh, [pastKey, pastValue]);
  const mask =
    given && covering(given.type === i1 || given.type.kind === 'float' ? given : given.convert(q.type), key.shape[2]);
  const bound = (size: number): number | undefined => (size < 0 ? undefined : size);
  const [before, after] = [bound(op.left_window_size), op.is_causal ? 0 : bound(op.right_window_size)];
  const { scale, softcap } = op;
  const precision = precisionOf(op);
  const shaped = (output: Tensor): Tensor => (q.rank === 4 ? output : joinHeads(output));

  // PyTorch's op has no window, aligns a causal mask with the first key, and takes no other mask beside it.
  const isMaskPlain = before === undefined && !keyCount && (after === undefined || (after === 0 && !pastKey && !mask));
  if (isMaskPlain && softcap <= 0 && !precision && !context.isUsed(3)) {
    const isGrouped = !builder.areEqual(query.shape[1], key.shape[1]);
    const settings = [{ float: 0 }, after === 0, scale === undefined ? scale : { float: scale }, isGrouped];
    const result = { shape: query.shape.with(3, value.shape[3]), type: q.type };
    const [output] = context.aten('scaled_dot_product_attention', [query, key, value, mask, ...settings], [result]);
    return [shaped(output), key, value, undefined];
  }
  const offset = keyCount?.map((count) => count.sub(query.shape[2])) ?? pastKey?.shape[2];
  const masks = mask && [mask];
  const result = attention(query, key, value, { scale, softcap, precision, masks, offset, before, after, keyCount });
  const step = STEPS.at(op.qk_matmul_output_mode) ?? builder.invalid('qk_matmul_output_mode must be from 0 to 3');
  return [shaped(result.output), key, value, result.scores(step).convert(q.type)];
}

/** Regions are in the order of their names, which IREE's importer doesn't record. */
function subgraphNamed({ node, builder }: Context, name: string): Region | undefined {
  const { attributes, regions } = node;
  const recorded = onnxForm.subgraphs in attributes ? strings.decode(attributes[onnxForm.subgraphs]) : undefined;
  if (!recorded && regions.length === 1)
    builder.unsupported("this text doesn't say which modifier FlexAttention has; compile the .onnx file instead");
  return regions[(recorded ?? ['prob_mod', 'score_mod']).indexOf(name)];
}

function modifier(graph: Region | undefined, precision: Tensor['type'] | undefined, context: Context) {
  if (!graph) return undefined;
  return (x: Tensor): Tensor => {
    const [result] = context.inline(graph, [x.convert(precision ?? x.type)]);
    return result instanceof Tensor
      ? conform(result, x.shape)
      : context.builder.invalid('a modifier must give a tensor');
  };
}

export const attentions: readonly Lowering[] = [
  onnx(
    'Attention(Q, K, V, attn_mask?, past_key?, past_value?, nonpad_kv_seqlen?)',
    { since: 23, attributes },
    (inputs, op, context) => convert(inputs, op, context),
  ),
  onnx('FlexAttention(Q, K, V)', { domain: 'ai.onnx.preview', attributes: common }, ([q, k, v], op, context) => {
    const precision = precisionOf(op);
    const [modifyScores, modifyProbabilities] = ['score_mod', 'prob_mod'].map((name) =>
      modifier(subgraphNamed(context, name), precision, context),
    );
    return attention(q, k, v, { scale: op.scale, precision, modifyScores, modifyProbabilities }).output;
  }),
];
