// Small codes packed into words along an axis. A group of codes is the digits of one number, whose bits span words.
import { dims, i64, type Dim } from '@weft/ir-core';
import { generate, normaliseAxis, range, readIntegers, type Scalar, type TensorBuilder } from '@weft/tensor-builder';
import { integer, optional } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

const attributes = { axis: -1, bits: optional(integer), radix: optional(integer), group_size: optional(integer) };

const [UINT8, UINT32] = [2, 12];
const [ui8, ui32] = [UINT8, UINT32].map(elementTypeOf);

interface Grouping {
  readonly radix: number;
  /** The value of a unit in each digit. */
  readonly places: readonly bigint[];
  /** How many bits a group takes. */
  readonly width: number;
}

function groupingOf(op: { bits?: number; radix?: number; group_size?: number }, builder: TensorBuilder): Grouping {
  const hasBits = op.bits !== undefined;
  if (hasBits === (op.radix !== undefined) || hasBits === (op.group_size !== undefined))
    builder.invalid("packed codes need either 'bits', or both 'radix' and 'group_size'");
  const { radix = 2 ** (op.bits ?? 0), group_size: size = 1 } = op;
  if (radix < 2 || radix > 256 || size < 1 || size > 62 || BigInt(radix) ** BigInt(size) >= 2n ** 63n)
    builder.invalid(
      `a code must have 2 to 256 values, and a group fewer than 2^63, but they are ${radix} and ${radix}^${size}`,
    );
  const places = range(size).map((digit) => BigInt(radix) ** BigInt(digit));
  return { radix, places, width: (BigInt(radix) ** BigInt(size) - 1n).toString(2).length };
}

function wordCount(codes: Dim, { places, width }: Grouping, wordBits: number): Dim {
  return dims.ceilDiv(dims.mul(dims.ceilDiv(codes, places.length), width), wordBits);
}

/** The field of `width` bits at `position`, where `read` gives the bits in fields of `readWidth`. Higher bits are rubbish. */
function bitField(position: Scalar, width: number, readWidth: number, read: (at: Scalar) => Scalar): Scalar {
  const start = position.convert(i64).mul(width);
  const [first, offset] = [start.div(readWidth), start.rem(readWidth)];
  const reach = readWidth % width === 0 ? 1 : Math.ceil((width + readWidth - 1) / readWidth);
  return range(reach - 1).reduce((bits, before) => {
    const shift = offset.neg().add((before + 1) * readWidth);
    return bits.or(shift.lt(width).select(read(first.add(before + 1)).shiftLeft(shift), 0));
  }, read(first).shiftRightLogical(offset));
}

export const bitPacking: readonly Lowering[] = [
  onnx('Pack(X)', { since: 29, attributes: { ...attributes, output_type: UINT8 } }, ([x], op, { builder }) => {
    if (op.output_type !== UINT8 && op.output_type !== UINT32) builder.invalid('Pack gives UINT8 or UINT32 words');
    const [type, wordBits] = op.output_type === UINT8 ? [ui8, 8] : [ui32, 32];
    const axis = normaliseAxis(builder, op.axis, x.rank);
    const grouping = groupingOf(op, builder);
    const { places, width } = grouping;
    return generate(builder, x.shape.with(axis, wordCount(x.shape[axis], grouping, wordBits)), (position) => {
      const code = (at: Scalar): Scalar => at.lt(x.shape[axis]).select(x.at(position.with(axis, at)).convert(i64), 0);
      const group = (at: Scalar): Scalar =>
        places.map((place, digit) => code(at.mul(places.length).add(digit)).mul(place)).reduce((a, b) => a.add(b));
      return bitField(position[axis], wordBits, width, group).convert(type);
    });
  }),
  onnx('Unpack(X, count)', { since: 29, attributes }, ([x, count], op, { builder }) => {
    if (x.type !== ui8 && x.type !== ui32) builder.invalid(`Unpack takes ui8 or ui32 words, but has ${x}`);
    const wordBits = x.type === ui8 ? 8 : 32;
    const axis = normaliseAxis(builder, op.axis, x.rank);
    const grouping = groupingOf(op, builder);
    const { radix, places, width } = grouping;
    const [length] = readIntegers(count.reshape([]));
    const words = wordCount(length, grouping, wordBits);
    builder.requireEqual(
      x.shape[axis],
      words,
      (show) => `${show(length)} codes take ${show(words)} words, not ${show(x.shape[axis])}`,
    );
    return generate(builder, x.shape.with(axis, length), (position) => {
      const word = (at: Scalar): Scalar => x.at(position.with(axis, at)).convert(i64);
      const group = bitField(position[axis].div(places.length), width, wordBits, word).and(2n ** BigInt(width) - 1n);
      const digit = position[axis].rem(places.length);
      const place = places.reduce((chosen, each, at) => digit.eq(at).select(group.like(each), chosen), group.like(1));
      return group.div(place).rem(radix).convert(ui8);
    });
  }),
];
