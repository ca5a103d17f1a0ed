// Supplies the conversions that a target lacks: those of integers narrower than a word, and of narrow floats.

import type { Expression, Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { bitWidth, isFloat, type NumberType } from '../types.ts';

export function lowerConversion(b: KernelBuilder, { op, type, operands: [x] }: Expression): Value | undefined {
  switch (op) {
    case 'convert':
    case 'convertU':
      return type === 'pointer' ? undefined : convertNarrow(b, x, type, op === 'convert');
    case 'toF16Bits':
      return b.convert(toF16Bits(b, roundToOdd(b, x)), 'i16');
    case 'toBf16Bits':
      return b.convert(toBf16Bits(b, roundToOdd(b, x)), 'i16');
    case 'fromF16Bits':
      return fromF16Bits(b, b.convert(x, 'i32'));
    case 'fromBf16Bits':
      return b.bitcast(b.shl(b.convert(x, 'i32'), 16), 'f32');
    default:
      return undefined;
  }
}

function convertNarrow(b: KernelBuilder, x: Value, type: NumberType, signed: boolean): Value | undefined {
  const convert = (value: Value, to: NumberType) => (signed ? b.convert(value, to) : b.convertU(value, to));
  const [from, to] = [bitWidth(x.type), bitWidth(type)];
  if (x.type === 'i1') return b.select(x, b.constant(type, signed ? -1 : 1), 0);
  if (type === 'i1') return !isFloat(x.type) ? b.ne(b.and(x, 1), 0) : signed ? b.le(x, -1) : b.ge(x, 1);
  if (from < 32) {
    const word = b.convert(x, 'i32');
    return b.convert(signed ? word : b.and(word, 2 ** from - 1), type);
  }
  if (to >= 32) return undefined;
  const word = convert(x, 'i32');
  if (!isFloat(x.type)) return b.convert(word, type);
  const limit = 2 ** (to - 1);
  return b.convert(signed ? b.max(b.min(word, limit - 1), -limit) : b.apply('minU', word, 2 * limit - 1), type);
}

/** The bits of an f32. An f64 is cut short with any loss noted in the last bit, so a later rounding is still right. */
function roundToOdd(b: KernelBuilder, x: Value): Value {
  const nearest = b.convert(x, 'f32');
  const bits = b.bitcast(nearest, 'i32');
  if (x.type === 'f32') return bits;
  const [exact, rounded] = [b.abs(x), b.abs(b.convert(nearest, 'f64'))];
  const towardsZero = b.add(bits, b.convert(b.gt(rounded, exact), 'i32'));
  return b.or(towardsZero, b.convertU(b.ne(rounded, exact), 'i32'));
}

const infinityBits = 0x7f800000;

/** Shifts right, rounding to nearest and ties to even. */
function shiftRounding(b: KernelBuilder, bits: Value, amount: number): Value {
  return b.shrU(b.add(b.add(bits, b.and(b.shrU(bits, amount), 1)), 2 ** (amount - 1) - 1), amount);
}

function toBf16Bits(b: KernelBuilder, bits: Value): Value {
  const x = b.bitcast(bits, 'f32');
  return b.select(b.ne(x, x), b.or(b.shrU(bits, 16), 0x40), shiftRounding(b, bits, 16));
}

function toF16Bits(b: KernelBuilder, bits: Value): Value {
  const magnitude = b.and(bits, 0x7fffffff);
  const normal = b.min(b.sub(shiftRounding(b, magnitude, 13), (127 - 15) << 10), 0x7c00);
  // The last bit of a half weighs as much as that of a subnormal f16, so the addition does the rounding.
  const subnormal = b.sub(b.bitcast(b.add(b.bitcast(magnitude, 'f32'), 0.5), 'i32'), 126 << 23);
  const number = b.select(b.lt(magnitude, (127 - 14) << 23), subnormal, normal);
  return b.or(b.select(b.gt(magnitude, infinityBits), 0x7e00, number), b.and(b.shrU(bits, 16), 0x8000));
}

function fromF16Bits(b: KernelBuilder, signExtended: Value): Value {
  const moved = b.shl(signExtended, 13);
  // Multiplying corrects the exponent's bias, for subnormals too.
  const finite = b.mul(b.bitcast(b.and(moved, 0x8fffe000), 'f32'), 2 ** (127 - 15));
  const special = b.eq(b.and(signExtended, 0x7c00), 0x7c00);
  return b.bitcast(b.or(b.bitcast(finite, 'i32'), b.select(special, infinityBits, 0)), 'f32');
}
