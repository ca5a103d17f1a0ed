// Rotary position embeddings, in ONNX's form and in onnxruntime's.
import { dims, type Dim } from '@weft/ir-core';
import { concat, conform, generate, sliceAxis, stretch, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { requireIndexable } from '@weft/tensor-builder/library';
import { floatOr } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { byToken } from './heads.ts';

/** Cosines and then sines, each of which broadcasts to `[batch, length, pairs]`. */
type Angles = readonly Tensor[];

/** The rows of the two tables at `positions`, which is `[batch, length]`. */
export function anglesAt(tables: readonly Tensor[], positions: Tensor): Angles {
  const { builder } = positions;
  if (positions.rank !== 2 || tables.some(({ rank }) => rank !== 2))
    builder.invalid(`a rotary embedding needs positions and tables of rank 2, not ${positions} and ${tables[0]}`);
  const [cosines, sines] = tables;
  const shape = [...positions.shape, cosines.shape[1]];
  requireIndexable(cosines, shape);
  return [cosines, conform(sines, cosines.shape)].map((table) =>
    generate(builder, shape, ([b, s, i]) => table.at([positions.at([b, s]), i])),
  );
}

/** Refuses a sequence that runs off the end of a table. */
export function requirePositions({ builder, shape }: Tensor, length: Dim): void {
  builder.requireAtMost(length, shape[0], (show) => {
    return `${show(length)} tokens are more than the ${show(shape[0])} positions that have rotary embeddings`;
  });
}

/** Turns pairs of the first elements of each head. `x` has rank 4, and `time` is its axis of positions. */
export function rotate(x: Tensor, time: 1 | 2, angles: Angles, isInterleaved: boolean): Tensor {
  const { builder, shape, type } = x;
  const pairs = angles[0].shape.at(-1) ?? 1;
  const width = dims.mul(pairs, 2);
  builder.requireAtMost(width, shape[3], (show) => `${show(pairs)} pairs don't fit in a head of ${show(shape[3])}`);
  const [cosines, sines] = angles.map((each) => stretch(each, [shape[0], shape[time], pairs]));
  // With an axis for the two of a pair, the partner's index is affine.
  const [side, pair] = isInterleaved ? [4, 3] : [3, 4];
  const paired = sliceAxis(x, 3, 0, width).reshape(shape.with(3, pairs).toSpliced(side, 0, 2));
  const turned = generate(builder, paired.shape, (at) => {
    const [angle, partner] = [[at[0], at[time], at[pair]], at.with(side, at[side].like(1).sub(at[side]))];
    const elements = [paired.at(at), paired.at(partner), cosines.at(angle), sines.at(angle)];
    const [own, other, cosine, sine] = elements.map((each) => each.convert(workingTypeOf(type)));
    const across = other.mul(sine);
    return own.mul(cosine).add(at[side].eq(0).select(across.neg(), across)).convert(type);
  });
  return concat([turned.reshape(shape.with(3, width)), sliceAxis(x, 3, width, dims.sub(shape[3], width))], 3);
}

/** `x` is `[batch, length, width]` or `[batch, heads, length, depth]`. A `width` of 0 turns whole heads. */
function embed(x: Tensor, angles: Angles, heads: Dim, width: number, isInterleaved: boolean): Tensor {
  const split = x.rank === 4 ? x : byToken(x, heads);
  const pairs = dims.floorDiv(width || split.shape[3], 2);
  const used = angles.map((each) => sliceAxis(each, each.rank - 1, 0, pairs));
  return rotate(split, x.rank === 4 ? 2 : 1, used, isInterleaved).reshape(x.shape);
}

const attributes = { interleaved: false, num_heads: 0, rotary_embedding_dim: 0 };

export const rotaryEmbeddings: readonly Lowering[] = [
  onnx('RotaryEmbedding(X, cos_cache, sin_cache, position_ids?)', { since: 23, attributes }, ([x, cos, sin, ids], op) =>
    embed(x, ids ? anglesAt([cos, sin], ids) : [cos, sin], op.num_heads, op.rotary_embedding_dim, op.interleaved),
  ),
  onnx(
    'RotaryEmbedding(input, position_ids, cos_cache, sin_cache)',
    { domain: 'com.microsoft', attributes: { ...attributes, scale: floatOr(1), is_packed_batching: false } },
    ([x, ids, cos, sin], op, { builder }) => {
      if (op.scale !== 1) builder.unsupported('RotaryEmbedding with a scale is not supported');
      // A single id is the position of the first token.
      const first = ids.rank < 2 ? ids.reshape([]) : undefined;
      const positions = first
        ? generate(builder, [1, x.shape.at(-2) ?? 1], ([, s]) => first.at([]).add(s.convert(first.type)))
        : ids;
      const angles = anglesAt([cos, sin], positions);
      if (first) requirePositions(cos, positions.shape[1]);
      const heads = op.num_heads || dims.floorDiv(x.shape.at(-1) ?? 1, dims.mul(cos.shape[1], 2));
      return embed(x, angles, heads, op.rotary_embedding_dim, op.interleaved);
    },
  ),
];
