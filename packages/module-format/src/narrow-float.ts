// The floats of 16 bits or fewer: their formats, and conversion between their bit patterns and doubles.

/** Which bit patterns are not numbers. */
export type SpecialValues =
  /** The greatest exponent holds the infinities and NaNs. */
  | 'ieee'
  /** No infinities. All ones, of either sign, is NaN. */
  | 'nan'
  /** No infinities. The pattern of negative zero is NaN. */
  | 'nan for -0'
  /** None: what is too large saturates, and NaN becomes -0. */
  | 'none';

/** How a narrow float is laid out. Without a sign bit, it has no zero and no subnormals either. */
export interface FloatFormat {
  readonly exponentBits: number;
  readonly mantissaBits: number;
  readonly bias: number;
  readonly specials: SpecialValues;
  /** The bit above the exponent, or 0 for a type that has no sign. */
  readonly signBit: number;
  /** The bits of the greatest finite value. */
  readonly greatest: number;
  /** The bits that anything greater becomes. */
  readonly overflow: number;
  /** The bits that NaN becomes. */
  readonly nan: number;
}

function format(exponentBits: number, mantissaBits: number, bias: number, specials: SpecialValues): FloatFormat {
  const count = 1 << (exponentBits + mantissaBits);
  const greatest = count - 1 - (specials === 'ieee' ? 1 << mantissaBits : specials === 'nan' ? 1 : 0);
  const overflow = specials === 'none' ? greatest : greatest + 1;
  const nan = specials === 'ieee' ? overflow | (1 << (mantissaBits - 1)) : greatest + 1;
  return { exponentBits, mantissaBits, bias, specials, signBit: mantissaBits && count, greatest, overflow, nan };
}

/** Each narrow float, by MLIR's name for it. */
export const NARROW_FLOATS = {
  f16: format(5, 10, 15, 'ieee'),
  bf16: format(8, 7, 127, 'ieee'),
  f8E3M4: format(3, 4, 3, 'ieee'),
  f8E4M3: format(4, 3, 7, 'ieee'),
  f8E4M3FN: format(4, 3, 7, 'nan'),
  f8E4M3FNUZ: format(4, 3, 8, 'nan for -0'),
  f8E4M3B11FNUZ: format(4, 3, 11, 'nan for -0'),
  f8E5M2: format(5, 2, 15, 'ieee'),
  f8E5M2FNUZ: format(5, 2, 16, 'nan for -0'),
  f8E8M0FNU: format(8, 0, 127, 'nan'),
  f6E2M3FN: format(2, 3, 1, 'none'),
  f6E3M2FN: format(3, 2, 3, 'none'),
  f4E2M1FN: format(2, 1, 1, 'none'),
} as const;

/** A float type that is stored as its bits. */
export type NarrowFloatType = keyof typeof NARROW_FLOATS;

/** Whether `name` spells a narrow float. */
export function isNarrowFloat(name: string): name is NarrowFloatType {
  return Object.hasOwn(NARROW_FLOATS, name);
}

/** Doubles this large have no fraction bits, so adding it rounds to the nearest integer, ties to even. */
const ROUNDER = 2 ** 52;

/**
 * The bits of the value nearest to `x`. A tie goes to the even significand, which is upwards where there is no mantissa.
 * It rounds once: going through f32 would round twice.
 */
export function encodeNarrowFloat(type: NarrowFloatType, x: number): number {
  const { exponentBits, mantissaBits, bias, specials, signBit, overflow, nan } = NARROW_FLOATS[type];
  if (Number.isNaN(x) || (!signBit && x <= 0)) return nan;
  const sign = x < 0 || Object.is(x, -0) ? signBit : 0;
  const magnitude = Math.abs(x);
  if (magnitude >= 2 ** (2 ** exponentBits - bias)) return sign | overflow;
  // log2 can be off by one only right beside a power of two, where both exponents round to that power.
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), signBit ? 1 - bias : -bias);
  const significand = magnitude * 2 ** (mantissaBits - exponent) + ROUNDER - ROUNDER;
  // The significand's leading one adds the missing 1 to the exponent field, and so does a carry out of rounding.
  const bits = Math.min(((exponent + bias - 1) << mantissaBits) + significand, overflow);
  return bits > 0 ? sign | bits : specials === 'nan for -0' ? 0 : sign;
}

/** The exact value of a bit pattern. Bits above the type's width are ignored. */
export function decodeNarrowFloat(type: NarrowFloatType, bits: number): number {
  const { exponentBits, mantissaBits, bias, specials, signBit, greatest, overflow, nan } = NARROW_FLOATS[type];
  const sign = bits & signBit ? -1 : 1;
  const magnitude = bits & ((1 << (exponentBits + mantissaBits)) - 1);
  if (magnitude > greatest) return specials === 'ieee' && magnitude === overflow ? sign * Infinity : NaN;
  if (specials === 'nan for -0' && (bits & 0xff) === nan) return NaN;
  const exponent = Math.max(magnitude >> mantissaBits, signBit ? 1 : 0);
  return sign * (magnitude - ((exponent - 1) << mantissaBits)) * 2 ** (exponent - bias - mantissaBits);
}
