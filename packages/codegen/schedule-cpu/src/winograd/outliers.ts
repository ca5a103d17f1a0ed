// Finds the tiles that Winograd's method may have got wrong. Its transforms spread a NaN over a tile, turn infinities into
// NaNs, and can overflow. They also give each result a rounding error of about a millionth of the tile's largest.
import type { KernelBuilder, Value } from '@weft/kernel-ir';

/** The bits of a positive f32 rise by this much when it doubles. */
const OCTAVE = 2 ** 23;
const ONE = 127 * OCTAVE;
const INFINITY = 255 * OCTAVE;

/** Up to 64, that error is small whatever the result that it falls on. */
const MODERATE = ONE + 6 * OCTAVE;

/** Beyond, it is small beside the results of a pixel whose largest is within a factor of 256. */
const WIDEST_SPREAD = 8 * OCTAVE;

/** An i32 that orders floats by size, with NaN above all. */
export function magnitudeOf(b: KernelBuilder, x: Value): Value {
  return b.bitcast(b.abs(x), 'i32');
}

export function isImmoderate(b: KernelBuilder, magnitude: Value): Value {
  return b.gt(magnitude, MODERATE);
}

/** Takes the magnitudes of the tile's largest pixel and of its smallest. */
export function isUnreliable(b: KernelBuilder, largest: Value, smallest: Value): Value {
  const isUneven = b.and(isImmoderate(b, largest), b.gt(b.sub(largest, smallest), WIDEST_SPREAD));
  return b.or(isUneven, b.ge(largest, INFINITY));
}
