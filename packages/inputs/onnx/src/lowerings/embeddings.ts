// onnxruntime's fusion of BERT's three embeddings with the norm of their sum.
import { f32, i32 } from '@weft/ir-core';
import { iota, reduce, Tensor } from '@weft/tensor-builder';
import { dequantise, gather } from '@weft/tensor-builder/library';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { EPSILON, sumOf } from './fused-layers.ts';
import { rowNorm } from './normalisation.ts';

const domain = 'com.microsoft';

type Optional = Tensor | undefined;
/** Of words, of positions and of segments. */
type Triple = readonly [Tensor, Optional, Optional];

/** The rows of each table at its ids. Without ids, positions count from 0. */
function lookUp(
  [words, places, segments]: readonly [Tensor, Tensor, Optional],
  [ids, placeIds, segmentIds]: Triple,
): Triple {
  const { builder, shape } = ids;
  if (ids.rank !== 2 || words.rank !== 2 || !segmentIds !== !segments)
    builder.invalid('an embedding needs ids and tables of rank 2, and segment ids only with their table');
  const [length, count] = [shape[1], places.shape.at(0) ?? 0];
  if (!placeIds)
    builder.requireAtMost(length, count, (show) => {
      return `${show(length)} tokens are more than the ${show(count)} positions that have embeddings`;
    });
  const placed = gather(places, placeIds ?? iota(builder, [length], 0, i32), 0);
  return [gather(words, ids, 0), placed, segments && segmentIds && gather(segments, segmentIds, 0)];
}

/** The norm, the number of tokens that the mask keeps in each sequence, and the sum. */
function normalised(
  rows: Triple,
  [scale, shift]: readonly Tensor[],
  mask: Optional,
  epsilon: number,
  context: Context,
): Tensor[] {
  const [{ shape, type }] = rows;
  const sum = sumOf(...rows);
  const [result] = rowNorm(context, sum, scale, shift, { axis: -1, epsilon });
  const kept = mask?.map((entry) => entry.eq(1).convert(i32)) ?? context.builder.full([shape[0], 0], 0, i32);
  const [lengths] = reduce([kept], [0], [1], ([a], [b]) => [a.add(b)]);
  return [result.convert(type), lengths, sum.convert(type)];
}

export const embeddings: readonly Lowering[] = [
  onnx(
    'EmbedLayerNormalization(input_ids, segment_ids?, word_embedding, position_embedding, segment_embedding?, gamma, beta, mask?, position_ids?)',
    { domain, attributes: { epsilon: EPSILON, mask_index_type: 0 } },
    ([ids, segmentIds, words, places, segments, scale, shift, mask, placeIds], { epsilon }, context) => {
      const rows = lookUp([words, places, segments], [ids, placeIds, segmentIds]);
      return normalised(rows, [scale, shift], mask, epsilon, context);
    },
  ),
  // The five quantised tensors have their scales, and then their zero points, in the same order.
  onnx(
    'QEmbedLayerNormalization(input_ids, segment_ids?, word_embedding, position_embedding, segment_embedding?, gamma, beta, mask?, parameters...*)',
    { domain, attributes: { epsilon: EPSILON } },
    ([ids, segmentIds, words, places, segments, scale, shift, mask, parameters], { epsilon }, context) => {
      const parameter = (at: number): Tensor => {
        const value = parameters.at(at);
        return value instanceof Tensor
          ? value.reshape([])
          : context.builder.invalid('each quantised tensor needs a scale and a zero point');
      };
      const real = (codes: Tensor, at: number): Tensor =>
        dequantise(codes, { scale: parameter(at), zeroPoint: parameter(at + 5) }, f32);
      const [first, ...others] = lookUp([words, places, segments], [ids, undefined, segmentIds]);
      const [placed, segmented] = others.map((codes, at) => codes && real(codes, at + 1));
      return normalised(
        [real(first, 0), placed, segmented],
        [real(scale, 3), real(shift, 4)],
        mask,
        epsilon,
        context,
      ).slice(0, 2);
    },
  ),
];
