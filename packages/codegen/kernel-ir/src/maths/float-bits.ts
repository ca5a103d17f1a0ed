// An f32 as its bits. A compiler that takes liberties with floats takes none with integers.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';

export const SIGN = 1 << 31;
export const ONE = 0x3f800000;
export const INFINITY = 0x7f800000;
export const NAN = 0x7fc00000;
export const FRACTION_BITS = 23;
export const LEAST_NORMAL = 1 << FRACTION_BITS;

export const bitsOf = (b: KernelBuilder, x: Value): Value => b.bitcast(x, 'i32');
export const floatOf = (b: KernelBuilder, bits: Value): Value => b.bitcast(bits, 'f32');

/** The same float, of which the compiler no longer knows the value or how it was made. */
export function hidden(b: KernelBuilder, x: Value): Value {
  return floatOf(b, b.apply('opaque', bitsOf(b, x)));
}

/** A compiler that could see such a mask would know the float operation that it stands for. Hiding a constant costs nothing. */
export function hiddenMask(b: KernelBuilder, mask: number): Value {
  return b.apply('opaque', b.index(mask));
}

/** The bits of |x|. */
export function magnitudeOf(b: KernelBuilder, x: Value): Value {
  return b.and(bitsOf(b, x), hiddenMask(b, ~SIGN));
}

/** The float that has these bits, and the sign of the word `signed`. */
export function withSign(b: KernelBuilder, magnitude: Value, signed: Value): Value {
  return floatOf(b, b.or(magnitude, b.and(signed, hiddenMask(b, SIGN))));
}

/** Writes a positive finite float as significand × 2^(exponent - 150). The significand has 24 bits, even that of a subnormal. */
export function partsOf(b: KernelBuilder, magnitude: Value): { exponent: Value; significand: Value } {
  const normalised = b.sub(bitsOf(b, b.convert(magnitude, 'f32')), 149 << FRACTION_BITS);
  const bits = b.select(b.lt(magnitude, LEAST_NORMAL), normalised, magnitude);
  return { exponent: b.shr(bits, FRACTION_BITS), significand: b.or(b.and(bits, LEAST_NORMAL - 1), LEAST_NORMAL) };
}
