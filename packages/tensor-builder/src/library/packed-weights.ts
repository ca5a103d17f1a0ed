// Weights of a few bits each, packed together and quantised in blocks.
import { linalg } from '@weft/dialect-linalg';
import { dims, i32, index, loop, type Dim } from '@weft/ir-core';
import { workingTypeOf } from '../element-types.ts';
import { bitcast } from '../ops/bitcast.ts';
import { pad } from '../ops/padding.ts';
import { reducingNest } from '../ops/reduction.ts';
import { Scalar } from '../scalar/scalar.ts';
import { range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { decode } from './quantisation.ts';

/** A matrix in which each column is cut into blocks. */
export interface PackedMatrix {
  /** Columns × blocks × bytes, with the first code of each byte in its low bits. A block is a multiple of four bytes. */
  readonly bytes: Tensor;
  /** In each unsigned code: 2, 4 or 8. */
  readonly bits: number;
  /** Columns × blocks. */
  readonly scales: Tensor;
  /** Columns × blocks. */
  readonly zeroPoints: Tensor;
  /** What each code stands for, if not itself. */
  readonly levels?: Tensor;
}

/** The unsigned code at a position among those that are packed along the last axis of a tensor of bytes. */
export function codeAt(bytes: Tensor, bits: number, position: readonly Scalar[]): Scalar {
  if (bits === 8) return bytes.at(position);
  const last = position[position.length - 1];
  const byte = bytes.at(position.with(-1, last.div(8 / bits))).convert(i32);
  return fieldOf(byte, bits, last.convert(i32).and(8 / bits - 1));
}

function fieldOf(word: Scalar, bits: number, place: Scalar): Scalar {
  return word.shiftRightLogical(place.mul(bits)).and(2 ** bits - 1);
}

/**
 * Multiplies the rows of `lhs`, which may end within the last block, by a packed matrix. The product is of `type`.
 * It is one contraction that decodes each weight as it goes, so the matrix is never expanded.
 */
export function matmulPacked(
  lhs: Tensor,
  { bytes, bits, scales, zeroPoints, levels }: PackedMatrix,
  type = workingTypeOf(lhs.type),
): Tensor {
  const { builder } = lhs;
  const [columns, blocks, blockBytes] = bytes.shape;
  const [rows, wordCount, perWord] = [lhs.shape.slice(0, -1), dims.floorDiv(blockBytes, 4), 32 / bits];
  const zeros = builder.full([...rows, columns], 0, type);
  if ([...lhs.shape, ...bytes.shape].includes(0)) return zeros;

  const missing = dims.sub(dims.product([blocks, wordCount, perWord]), lhs.shape[rows.length]);
  const none: Dim[] = lhs.shape.map(() => 0);
  const whole = missing === 0 ? lhs : pad(lhs, 0, { low: none, high: none.with(-1, missing) });
  // With the columns last, a vector holds one word of each of several, and one shift serves them all.
  const words = bitcast(bytes.reshape([columns, blocks, wordCount, 4]), i32).transpose([1, 2, 0]);
  const [column, block, word, place] = range(4).map((at) => loop(rows.length + at));
  const reads = [
    {
      tensor: whole.reshape([...rows, blocks, wordCount, perWord]),
      indices: [...rows.map((_, axis) => loop(axis)), block, word, place],
    },
    { tensor: words, indices: [block, word, column] },
    ...[scales, zeroPoints].map((each) => ({ tensor: each.transpose(), indices: [block, column] })),
  ];
  const [product] = reducingNest(reads, [zeros], 3, ([sum], [x, codes, scale, zeroPoint]) => {
    const within = Scalar.computed(builder, linalg.indexOp.build(builder.ir, { dim: rows.length + 3 }).result, index);
    const code = fieldOf(codes, bits, within.convert(i32));
    return [sum.add(x.convert(type).mul(decode(levels?.at([code]) ?? code, scale, zeroPoint, type)))];
  });
  return product;
}
