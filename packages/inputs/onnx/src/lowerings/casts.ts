// Conversions between element types.
import { f32, f64, i32, i8 } from '@weft/ir-core';
import { bitcast, realTypeOf, type ElementType, type Scalar, type Tensor } from '@weft/tensor-builder';
import { convertSaturating } from '@weft/tensor-builder/library';
import { integer, oneOf, type AttributeValues } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

const ROUNDING = { saturate: true, round_mode: oneOf('up', 'down', 'nearest') };
type Rounding = AttributeValues<typeof ROUNDING>;

function cast(x: Tensor, to: ElementType, rounding: Rounding): Tensor {
  if (to.text === 'f8E8M0FNU') return x.type === to ? x : x.map((element) => toPowerOfTwo(element, to, rounding));
  if (to.kind === 'float' && to.width === 8 && rounding.saturate) return x.map((each) => convertSaturating(each, to));
  const isNarrowed = x.type.kind === 'float' && to.kind === 'integer' && to.width > 1 && to.width < 32;
  return isNarrowed ? x.map((element) => toNarrowInteger(element, to)) : x.convert(to);
}

/** ONNX leaves a float that is out of range undefined. As in its reference, it wraps, but becomes 0 below a byte. */
function toNarrowInteger(x: Scalar, to: ElementType): Scalar {
  const word = x.convert(i32);
  const wrapped = word.convert(to);
  return realTypeOf(to).width < 8 ? wrapped.convert(i32).eq(word).select(wrapped, 0) : wrapped;
}

const [LEAST_POWER, GREATEST_POWER] = [2 ** -127, 2 ** 127];

/** The sign is dropped. */
function toPowerOfTwo(x: Scalar, to: ElementType, { saturate, round_mode }: Rounding): Scalar {
  const size = x.convert(x.type === f64 ? f64 : f32).abs();
  const within = size.clamp(LEAST_POWER, GREATEST_POWER);
  const nearest = within.convert(to).convert(size.type);
  const directed = {
    nearest: () => nearest,
    up: () => nearest.lt(within).select(nearest.mul(2), nearest),
    down: () => nearest.gt(within).select(nearest.mul(0.5), nearest),
  }[round_mode]();
  return (saturate ? directed : within.eq(size).select(directed, NaN)).convert(to);
}

const widthOf = (type: ElementType): number => realTypeOf(type).width * (type.kind === 'complex' ? 2 : 1);

export const casts: readonly Lowering[] = [
  onnx('Cast(input)', { attributes: { to: integer, ...ROUNDING } }, ([x], op) => cast(x, elementTypeOf(op.to), op)),
  onnx('CastLike(input, target)', { since: 15, attributes: ROUNDING }, ([x, target], op) => cast(x, target.type, op)),
  onnx('BitCast(input)', { since: 26, attributes: { to: integer } }, ([x], op, { builder }) => {
    const to = elementTypeOf(op.to);
    // A boolean is a byte here.
    const [from, bits] = [x.type, to].map((type) => (type.text === 'i1' ? i8 : type));
    if (widthOf(from) !== widthOf(bits)) builder.invalid(`the bits of ${x.type.text} can't be read as ${to.text}`);
    if (from.kind === 'complex' && bits.kind !== 'complex') return bitcast(builder.wrap(builder.unwrap(x)), bits);
    if (from.kind === 'complex' || bits.kind !== 'complex') return bitcast(x.convert(from), bits).convert(to);
    return builder.wrap(builder.unwrap(bitcast(x, realTypeOf(bits))), bits);
  }),
];
