// Converts between f32 and the bits of any narrow float, in the integer and float operations that every target has.

import { decodeNarrowFloat, NARROW_FLOATS } from '@weft/module-format';
import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import type { NarrowFloatType } from '../types.ts';

const SINGLE = { mantissaBits: 23, bias: 127, infinity: 0x7f800000, nan: 0x7fc00000 };

/** The bits of the f32 that is two to this power. */
const powerBits = (exponent: number): number => (SINGLE.bias + exponent) << SINGLE.mantissaBits;

/** The bits of the narrow float nearest to an f32 or f64, as an i32. */
export function encodeFloat(b: KernelBuilder, type: NarrowFloatType, x: Value): Value {
  const bits = roundToOdd(b, x);
  if (type === 'bf16') return encodeTopHalf(b, bits);
  if (type === 'f8E8M0FNU') return encodeExponent(b, bits);
  const { exponentBits, mantissaBits, bias, specials, signBit, overflow, nan } = NARROW_FLOATS[type];
  const dropped = SINGLE.mantissaBits - mantissaBits;
  const magnitude = b.and(bits, 0x7fffffff);
  const normal = b.min(b.sub(shiftRounding(b, magnitude, dropped), (SINGLE.bias - bias) << mantissaBits), overflow);
  // The last bit of this power of two weighs as much as that of a subnormal, so the addition does the rounding.
  const rounder = 1 - bias + dropped;
  const subnormal = b.sub(b.bitcast(b.add(b.bitcast(magnitude, 'f32'), 2 ** rounder), 'i32'), powerBits(rounder));
  const number = b.select(b.lt(magnitude, powerBits(1 - bias)), subnormal, normal);
  const unsigned = b.select(b.gt(magnitude, SINGLE.infinity), nan, number);
  const signed = b.or(unsigned, b.and(b.shrU(bits, 31 - exponentBits - mantissaBits), signBit));
  return specials === 'nan for -0' ? b.select(b.eq(unsigned, 0), 0, signed) : signed;
}

/** The f32 that the low bits of `word` encode. An i16 must have been sign-extended. */
export function decodeFloat(b: KernelBuilder, type: NarrowFloatType, word: Value): Value {
  if (type === 'bf16') return b.bitcast(b.shl(word, 16), 'f32');
  if (type === 'f16') return decodeHalf(b, word);
  if (type === 'f8E8M0FNU') return decodeExponent(b, b.and(word, 0xff));
  const { exponentBits, mantissaBits, bias, specials, signBit, greatest, nan } = NARROW_FLOATS[type];
  const magnitude = b.and(word, signBit - 1);
  const moved = b.shl(magnitude, SINGLE.mantissaBits - mantissaBits);
  // Subnormals are common in these types, and arithmetic on those of f32 is slow, so they go through an integer.
  const subnormal = b.bitcast(b.mul(b.convert(magnitude, 'f32'), decodeNarrowFloat(type, 1)), 'i32');
  let bits = b.select(b.lt(magnitude, 1 << mantissaBits), subnormal, b.add(moved, powerBits(-bias)));
  if (specials === 'nan for -0') bits = b.select(b.eq(b.and(word, 0xff), nan), SINGLE.nan, bits);
  else if (specials !== 'none') bits = b.select(b.gt(magnitude, greatest), b.or(moved, SINGLE.infinity), bits);
  return b.bitcast(b.or(bits, b.shl(b.and(word, signBit), 31 - exponentBits - mantissaBits)), 'f32');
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

/** Shifts right, rounding to nearest and ties to even. */
function shiftRounding(b: KernelBuilder, bits: Value, amount: number): Value {
  return b.shrU(b.add(b.add(bits, b.and(b.shrU(bits, amount), 1)), 2 ** (amount - 1) - 1), amount);
}

function encodeTopHalf(b: KernelBuilder, bits: Value): Value {
  const x = b.bitcast(bits, 'f32');
  return b.select(b.ne(x, x), b.or(b.shrU(bits, 16), 0x40), shiftRounding(b, bits, 16));
}

function decodeHalf(b: KernelBuilder, signExtended: Value): Value {
  const moved = b.shl(signExtended, 13);
  // Multiplying corrects the exponent's bias, for subnormals too.
  const finite = b.mul(b.bitcast(b.and(moved, 0x8fffe000), 'f32'), 2 ** (127 - 15));
  const special = b.eq(b.and(signExtended, 0x7c00), 0x7c00);
  return b.bitcast(b.or(b.bitcast(finite, 'i32'), b.select(special, SINGLE.infinity, 0)), 'f32');
}

/** The top bit of an f32's mantissa. Alone, it is the least value of a type that is all exponent. */
const HALF_STEP = 1 << (SINGLE.mantissaBits - 1);

function encodeExponent(b: KernelBuilder, bits: Value): Value {
  const nearest = b.select(b.lt(bits, 1.5 * HALF_STEP), 0, b.shrU(b.add(bits, HALF_STEP), SINGLE.mantissaBits));
  return b.select(b.apply('ltU', b.sub(bits, 1), SINGLE.infinity), nearest, 0xff);
}

function decodeExponent(b: KernelBuilder, byte: Value): Value {
  const power = b.max(b.shl(byte, SINGLE.mantissaBits), HALF_STEP);
  return b.bitcast(b.select(b.eq(byte, 0xff), SINGLE.nan, power), 'f32');
}
