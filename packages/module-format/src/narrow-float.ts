// Conversion between doubles and the bit patterns of the 16-bit float types.

/** A float type that is stored as its bits. */
export type NarrowFloatType = 'f16' | 'bf16';

const FORMATS = {
  f16: { fractionBits: 10, bias: 15, infinity: 0x7c00 },
  bf16: { fractionBits: 7, bias: 127, infinity: 0x7f80 },
} as const;

const SIGN = 0x8000;

/** Doubles this large have no fraction bits, so adding it rounds to the nearest integer, ties to even. */
const ROUNDER = 2 ** 52;

/** The bits of the value nearest to `x`, ties to even. It rounds once: going through f32 would round twice. */
export function encodeNarrowFloat(type: NarrowFloatType, x: number): number {
  const { fractionBits, bias, infinity } = FORMATS[type];
  if (Number.isNaN(x)) return infinity | (1 << (fractionBits - 1));
  const sign = x < 0 || Object.is(x, -0) ? SIGN : 0;
  const magnitude = Math.abs(x);
  if (magnitude >= 2 ** (bias + 1)) return sign | infinity;
  // log2 can be off by one only right beside a power of two, where both exponents round to that power.
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), 1 - bias);
  const significand = magnitude * 2 ** (fractionBits - exponent) + ROUNDER - ROUNDER;
  // The significand's leading one adds the missing 1 to the exponent field, and so does a carry out of rounding.
  return sign | Math.min(((exponent + bias - 1) << fractionBits) + significand, infinity);
}

/** The exact value of a bit pattern. */
export function decodeNarrowFloat(type: NarrowFloatType, bits: number): number {
  const { fractionBits, bias, infinity } = FORMATS[type];
  const sign = bits & SIGN ? -1 : 1;
  const fraction = bits & ((1 << fractionBits) - 1);
  if ((bits & infinity) === infinity) return fraction === 0 ? sign * Infinity : NaN;
  const exponent = (bits & infinity) >> fractionBits;
  const significand = exponent === 0 ? fraction : fraction + (1 << fractionBits);
  return sign * significand * 2 ** (Math.max(exponent, 1) - bias - fractionBits);
}
