// onnxruntime's operators on weights that are quantised in blocks, and packed several to a byte.
import { DenseElements, dims, f32, f64, i32, i64, integerType, tensorType } from '@weft/ir-core';
import {
  generate,
  map,
  matmul,
  normaliseAxis,
  sliceAxis,
  workingTypeOf,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import { codeAt, decode, matmulPacked, quantise, reduceMax, type PackedMatrix } from '@weft/tensor-builder/library';
import { integer } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { ui8 } from './quantisation.ts';

const domain = 'com.microsoft';

function checkPacking({ builder }: Context, bits: number, blockSize: number): void {
  if (![2, 4, 8].includes(bits)) builder.unsupported(`codes of ${bits} bits are not supported; 2, 4 and 8 are`);
  if (blockSize < 16 || !Number.isInteger(Math.log2(blockSize))) {
    builder.invalid(`block_size must be a power of two and at least 16, but is ${blockSize}`);
  }
}

function checkDepth(a: Tensor, depth: number): Tensor {
  const explain = (shape: string): string => `A has the shape ${shape}, but its last size must be ${depth}`;
  const size = a.builder.requireEqual(a.shape.at(-1) ?? -1, depth, (show) => explain(show(a.shape)));
  return a.reshape(a.shape.with(-1, size));
}

/** A product in which `groups` says, for each row of the matrix, which block's scale and zero point it takes. */
function matmulRegrouped(a: Tensor, { bytes, bits, scales, zeroPoints }: PackedMatrix, groups: Tensor): Tensor {
  const [columns, type] = [bytes.shape[0], workingTypeOf(a.type)];
  const lines = bytes.reshape([columns, dims.product(bytes.shape.slice(1))]);
  const weights = generate(a.builder, [a.shape[a.rank - 1], columns], ([row, column]) => {
    const group = [column, groups.at([row])];
    return decode(codeAt(lines, bits, [column, row]), scales.at(group), zeroPoints.at(group), type);
  });
  return matmul(a, weights, type);
}

/** The level at which MatMulNBits may round each block of a row to 8 bits. */
const INTEGER_ACCURACY = 4;

const HALF_LIMIT = 2 ** 15 - 1;

/**
 * Rounds each whole row to 16 bits instead, so that its scale can wait for the sums. The steps are finer than a block's
 * own, unless the row's peak is over 256 times the block's.
 */
function matmulQuantised(a: Tensor, matrix: PackedMatrix): Tensor {
  const x = a.convert(f32);
  const scale = reduceMax(
    x.map((each) => each.abs()),
    [x.rank - 1],
    true,
  ).map((peak) => peak.div(HALF_LIMIT));
  const codes = quantise(x, { scale }, { type: integerType(16), limits: [-HALF_LIMIT, HALF_LIMIT] });
  return matmulPacked(codes, matrix, f32).mul(scale);
}

const matMulNBits = onnx(
  'MatMulNBits(A, B, scales, zero_points?, g_idx?, bias?)',
  {
    domain,
    attributes: { K: integer, N: integer, block_size: integer, bits: 4, accuracy_level: 0, weight_prepacked: 0 },
  },
  ([given, b, scales, zeros, groups, bias], { K, N, block_size, bits, accuracy_level, weight_prepacked }, context) => {
    const { builder } = context;
    if (weight_prepacked) builder.unsupported('weights that are prepacked for one device are not supported');
    checkPacking(context, bits, block_size);
    const [a, blocks] = [checkDepth(given, K), Math.ceil(K / block_size)];
    const zeroPoints = (): Tensor => {
      if (zeros?.type !== ui8) return zeros?.reshape([N, blocks]) ?? builder.full([N, blocks], 2 ** (bits - 1), ui8);
      const packed = zeros.reshape([N, Math.ceil((blocks * bits) / 8)]);
      return generate(builder, [N, blocks], (position) => codeAt(packed, bits, position).convert(ui8));
    };
    const multiply = (): Tensor => {
      const bytes = b.reshape([N, blocks, (block_size * bits) / 8]);
      const matrix = { bytes, bits, scales: scales.reshape([N, blocks]), zeroPoints: zeroPoints() };
      if (groups) return matmulRegrouped(a, matrix, sliceAxis(groups, 0, 0, K));
      return accuracy_level === INTEGER_ACCURACY && a.type !== f64
        ? matmulQuantised(a, matrix)
        : matmulPacked(a, matrix);
    };
    const product = b.shape.includes(0) ? builder.full(a.shape.with(-1, N), 0, a.type) : multiply();
    return bias ? map([product, bias], (x, y) => x.add(y.convert(x.type)).convert(a.type)) : product.convert(a.type);
  },
);

/** What each of bitsandbytes' codes stands for: by `quant_type`, FP4 and then NF4. */
// prettier-ignore
const LEVELS = [
  [1, -1].flatMap((sign) => [0, 0.0625, 8, 12, 4, 6, 2, 3].map((level) => (sign * level) / 12)),
  [
    -1, -0.6961928009986877, -0.5250730514526367, -0.39491748809814453, -0.28444138169288635, -0.18477343022823334,
    -0.09105003625154495, 0, 0.07958029955625534, 0.16093020141124725, 0.24611230194568634, 0.33791524171829224,
    0.44070982933044434, 0.5626170039176941, 0.7229568362236023, 1,
  ],
];

const matMulBnb4 = onnx(
  'MatMulBnb4(A, B, absmax)',
  {
    domain,
    attributes: { K: integer, N: integer, block_size: integer, quant_type: integer, transB: true, training_mode: 0 },
  },
  ([given, b, absmax], { K, N, block_size, quant_type, transB }, context) => {
    const { builder } = context;
    checkPacking(context, 4, block_size);
    if (!(quant_type in LEVELS)) builder.invalid(`quant_type must be 0 or 1, but is ${quant_type}`);
    const levels = builder.constant(DenseElements.of(tensorType([16], f32), LEVELS[quant_type]));
    const [a, scales] = [checkDepth(given, transB ? K : N), absmax.reshape([Math.ceil((N * K) / block_size)])];
    // Here the first code of each byte is in its high bits.
    const bytes = b.reshape([Math.ceil((N * K) / 2)]).map((byte) => byte.shiftLeft(4).or(byte.shiftRightLogical(4)));
    if (transB && K % block_size === 0) {
      const shape = [N, K / block_size];
      const parameters = { scales: scales.reshape(shape), zeroPoints: builder.full(shape, 0, f32), levels };
      return matmulPacked(a, { bytes: bytes.reshape([...shape, block_size / 2]), bits: 4, ...parameters }).convert(
        a.type,
      );
    }
    const weights = generate(builder, transB ? [K, N] : [N, K], (position) => {
      const [line, step] = transB ? position.toReversed() : position;
      const at = line.mul(K).add(step);
      return decode(levels.at([codeAt(bytes, 4, [at])]), scales.at([at.div(block_size)]), undefined, f32);
    });
    return matmul(a, weights, f32).convert(a.type);
  },
);

const gatherBlockQuantized = onnx(
  'GatherBlockQuantized(data, indices, scales, zero_points?)',
  { domain, attributes: { gather_axis: 0, quantize_axis: 1, block_size: 128, bits: 4 } },
  ([data, indices, scales, zeros], op, context) => {
    const { builder } = context;
    const [gathered, blocked] = [op.gather_axis, op.quantize_axis].map((axis) =>
      normaliseAxis(builder, axis, data.rank),
    );
    const [isPacked, isFloat] = [data.type === ui8, data.type.kind === 'float'];
    const bits = isPacked ? op.bits : 8;
    if (!isFloat || op.block_size !== 0) checkPacking(context, bits, op.block_size);
    const shape = data.shape.with(-1, dims.mul(data.shape[data.rank - 1], 8 / bits));
    const blocks = shape.map((size, axis) => {
      if (axis === blocked) return op.block_size === 0 ? 1 : dims.ceilDiv(size, op.block_size);
      return isFloat && scales.shape[axis] === 1 ? 1 : size;
    });
    const require = (name: string, { shape: given }: Tensor, wanted: typeof blocks): unknown =>
      builder.requireEqualShapes(
        given,
        wanted,
        (show) => `${name} must have the shape ${show(wanted)}, not ${show(given)}`,
      );
    require('scales', scales, blocks);
    if (zeros) require('zero_points', zeros, blocks.with(-1, dims.ceilDiv(blocks[data.rank - 1], 8 / bits)));

    return generate(builder, shape.toSpliced(gathered, 1, ...indices.shape), (position) => {
      const given = indices.at(position.slice(gathered, gathered + indices.rank)).convert(i64);
      const chosen = given.lt(0).select(given.add(shape[gathered]), given);
      const at = position.toSpliced(gathered, indices.rank, chosen);
      const block = at.with(blocked, op.block_size === 0 ? at[blocked].like(0) : at[blocked].div(op.block_size));
      const zero: Scalar | undefined = zeros
        ? codeAt(zeros, bits, block)
        : isPacked
          ? builder.scalar(2 ** (bits - 1), i32)
          : undefined;
      const value = decode(codeAt(data, bits, at), scales.at(block), zero, f32);
      return chosen.ge(0).and(chosen.lt(shape[gathered])).select(value, 0).convert(scales.type);
    });
  },
);

export const packedWeights: readonly Lowering[] = [matMulNBits, matMulBnb4, gatherBlockQuantized];
