// Random bits, by Threefry or Philox, and random numbers from the module's own generator.
// The specification leaves the layout of states and outputs open. It is XLA's here, so that JAX's numbers come out.
import { stablehlo } from '@weft/dialect-stablehlo';
import { dims, i64, integerType, type Dim } from '@weft/ir-core';
import {
  bitcast,
  concat,
  iota,
  map,
  mapMany,
  readIntegers,
  reverse,
  slice,
  sliceAxis,
  workingTypeOf,
  type ElementType,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import {
  drawIntegers,
  drawNormal,
  drawUniform,
  halves,
  joined,
  philox4x32,
  threefry2x32,
} from '@weft/tensor-builder/library';
import { elementTypeOf, lower, type Lowering } from '../lowering.ts';
import { components } from './shapes.ts';

const u64 = integerType(64, 'unsigned');

/** Takes an element of each of `lanes` in turn along `axis`, up to `size` elements. */
function interleave(lanes: readonly Tensor[], axis: number, size: Dim): Tensor {
  const [{ shape }] = lanes;
  const stacked = concat(
    lanes.map((lane) => lane.reshape(shape.toSpliced(axis + 1, 0, 1))),
    axis + 1,
  );
  const merged = stacked.reshape(shape.with(axis, dims.mul(shape[axis], lanes.length)));
  return slice(
    merged,
    shape.map(() => 0),
    shape.with(axis, size),
  );
}

/** The words of the next state, and 64-bit or 32-bit outputs. */
type Generator = (state: readonly Tensor[], shape: readonly Dim[], isWide: boolean) => [Tensor[], Tensor];

/** A block's two words are neighbours along the first even axis, or else along the longest. */
function pairedAxis(state: Tensor, shape: readonly Dim[]): number {
  if (shape.length === 1) return 0;
  const even = shape.findIndex((size) => dims.mod(size, 2) !== 1);
  if (even >= 0 && dims.mod(shape[even], 2) === 0) return even;
  if (shape.every((size) => typeof size === 'number')) return shape.indexOf(Math.max(...shape));
  return state.builder.unsupported('THREE_FRY bits are not supported for a dynamic shape of rank 2 or more');
}

const threefry: Generator = ([key, counter, ...rest], shape, isWide) => {
  const { builder } = key;
  const sizes = shape.length === 0 ? [1] : shape;
  const axis = isWide ? 0 : pairedAxis(key, sizes);
  const blocks = isWide ? sizes : sizes.with(axis, dims.ceilDiv(sizes[axis], 2));
  const count = dims.product(blocks);
  const lanes = mapMany([key, counter, iota(builder, [count], 0, u64).reshape(blocks)], (k, first, offset) => {
    const [low, high] = threefry2x32(halves(k), halves(first.add(offset)));
    return isWide ? [joined(low, high)] : [low, high];
  });
  return [
    [key, counter.add(builder.full([], count, u64)), ...rest],
    interleave(lanes, axis, sizes[axis]).reshape(shape),
  ];
};

/** The counter has 128 bits. A state of two words uses its key as the high half. */
const philox: Generator = (state, shape, isWide) => {
  const [key, low, high = key] = state;
  const { builder } = key;
  const advance = (lowWord: Scalar, highWord: Scalar, by: Scalar): Scalar[] => {
    const sum = lowWord.add(by);
    return [sum, highWord.add(sum.lt(lowWord).convert(u64))];
  };
  const size = dims.product(shape);
  const count = dims.ceilDiv(size, isWide ? 2 : 4);
  const lanes = mapMany([key, low, high, iota(builder, [count], 0, u64)], (k, lowWord, highWord, offset) => {
    const [a, b, c, d] = philox4x32(halves(k), advance(lowWord, highWord, offset).flatMap(halves));
    return isWide ? [joined(a, b), joined(c, d)] : [a, b, c, d];
  });
  const next = [key, ...mapMany([low, high, builder.full([], count, u64)], advance)];
  return [next.slice(0, state.length), interleave(lanes, 0, size).reshape(shape)];
};

/**
 * A state as the pieces of `count` words, least significant first; or the reverse. XLA has only 64-bit states. One of
 * narrower elements is laid out as in IREE, where a counter's most significant piece comes first.
 */
function inWords(state: Tensor, count: number): Tensor {
  const pieceCount = dims.floorDiv(dims.product(state.shape), count);
  if (pieceCount === 1) return state;
  const pieces = state.reshape([count, pieceCount]);
  return concat([sliceAxis(pieces, 0, 0, 1), reverse(sliceAxis(pieces, 0, 1, count - 1), [1])], 0);
}

/** The next state, and a tensor of random bits. The default algorithm is Philox. */
export function randomBits(state: Tensor, algorithm: string, shape: readonly Dim[], type: ElementType): Tensor[] {
  const { builder } = state;
  const [length] = state.shape;
  const perWord = state.type.kind === 'integer' ? 64 / state.type.width : NaN;
  const count = state.rank === 1 && typeof length === 'number' ? length / perWord : NaN;
  if (count !== 2 && count !== 3)
    return builder.invalid('the state of a random bit generator must be a vector of 128 or 192 bits');
  if (type.kind === 'complex') return builder.invalid('random bits must be of integer or floating-point type');
  const words = components(bitcast(inWords(state, count), u64), count);
  const [next, bits] = (algorithm === 'THREE_FRY' ? threefry : philox)(words, shape, type.width === 64);
  const nextWords = concat(
    next.map((word) => word.reshape([1])),
    0,
  );
  const nextState = inWords(bitcast(nextWords, state.type), count).reshape(state.shape);
  return [nextState, bitcast(bits.convert(integerType(type.width, 'unsigned')), type)];
}

/** From `low` up to `high`. Rounding could reach `high`, so such a draw becomes `low`. */
function uniform(low: Tensor, high: Tensor, shape: readonly Dim[]): Tensor {
  const { builder, type } = low;
  if (type.kind !== 'float') return drawIntegers(builder, shape, low.convert(i64), high.convert(i64)).convert(type);
  const wide = workingTypeOf(type);
  return map([drawUniform(builder, shape, wide), low, high], (share, from, to) => {
    const drawn = from
      .convert(wide)
      .add(share.mul(to.convert(wide).sub(from.convert(wide))))
      .convert(type);
    return drawn.lt(to).select(drawn, from);
  });
}

export const random: readonly Lowering[] = [
  lower(stablehlo.rng, ({ a, b, shape, rng_distribution }, { builder, op }) => {
    // A size that the type states needs no read-back.
    const { isStatic, shape: declared } = op.result.tensorType;
    const sizes = isStatic ? declared : readIntegers(shape);
    return rng_distribution === 'UNIFORM' ? uniform(a, b, sizes) : drawNormal(builder, sizes, a.type).mul(b).add(a);
  }),
  lower(stablehlo.rngBitGenerator, ({ initial_state, rng_algorithm }, { op: { results } }) =>
    randomBits(initial_state, rng_algorithm, results[1].tensorType.shape, elementTypeOf(results[1])),
  ),
];
