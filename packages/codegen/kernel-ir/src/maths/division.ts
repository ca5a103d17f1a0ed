// Division, roots and the remainder of f32, for a machine that only estimates them. An estimate's residual is small, so it is exact
// in a word that wraps, and it gives the correction. Subnormal results are flushed to zero.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { bitsOf, floatOf, magnitudeOf, partsOf, withSign } from './float-bits.ts';
import { FRACTION_BITS, INFINITY, LEAST_NORMAL, NAN } from './float-bits.ts';

/** About 2^23 x, for an x from 1 to 2 or just outside. */
function significandNear(b: KernelBuilder, x: Value): Value {
  return b.sub(bitsOf(b, x), 126 << FRACTION_BITS);
}

/** The integer nearest to a small product, which adding 1.5 × 2^23 leaves in the low bits. */
export function nearestProduct(b: KernelBuilder, integer: Value, factor: Value): Value {
  return b.sub(bitsOf(b, b.mulAdd(b.convert(integer, 'f32'), factor, 1.5 * 2 ** FRACTION_BITS)), 0x4b400000);
}

/** Correctly rounded. */
export function divide(b: KernelBuilder, x: Value, y: Value): Value {
  const [above, below] = [magnitudeOf(b, x), magnitudeOf(b, y)];
  const [top, { exponent: divisorExponent, significand: divisor }] = [partsOf(b, above), partsOf(b, below)];
  const isLess = b.lt(top.significand, divisor);
  const dividend = b.select(isLess, b.shl(top.significand, 1), top.significand);
  const residualOf = (quotient: Value) => b.sub(b.shl(dividend, FRACTION_BITS), b.mul(quotient, divisor));

  const inverse = b.apply('quickReciprocal', b.convert(divisor, 'f32'));
  const estimate = significandNear(b, b.mul(b.convert(dividend, 'f32'), inverse));
  // Aiming half a unit low leaves a choice between this and the next, which is made exactly. A quotient is never a tie.
  const half = b.shr(divisor, 1);
  const lower = b.add(estimate, nearestProduct(b, b.sub(residualOf(estimate), half), inverse));
  const quotient = b.add(lower, b.convertU(b.gt(residualOf(lower), half), 'i32'));

  // The quotient's leading bit adds one to this.
  const exponent = b.add(b.sub(top.exponent, divisorExponent), b.select(isLess, 125, 126));
  const [vanishes, explodes] = [
    b.or(b.eq(above, 0), b.eq(below, INFINITY)),
    b.or(b.eq(above, INFINITY), b.eq(below, 0)),
  ];
  const regular = b.add(b.shl(exponent, FRACTION_BITS), quotient);
  const inRange = b.select(b.lt(exponent, 0), 0, b.select(b.gt(exponent, 253), INFINITY, regular));
  const isNan = b.or(b.gt(b.max(above, below), INFINITY), b.and(vanishes, explodes));
  const magnitude = b.select(isNan, NAN, b.select(vanishes, 0, b.select(explodes, INFINITY, inRange)));
  return withSign(b, magnitude, b.xor(bitsOf(b, x), bitsOf(b, y)));
}

/** What rounding took from a normal quotient, given the magnitudes of the dividend and the divisor. */
export function quotientError(b: KernelBuilder, above: Value, below: Value, quotient: Value): Value {
  const [top, divisor, rounded] = [above, below, magnitudeOf(b, quotient)].map((bits) => partsOf(b, bits).significand);
  const product = b.mul(b.convert(rounded, 'f32'), b.convert(divisor, 'f32'));
  // The product is near the dividend's significand times 2^23, or else times 2^24.
  const places = b.select(b.gt(product, b.mul(b.convert(top, 'f32'), 1.5 * 2 ** FRACTION_BITS)), 24, 23);
  const residual = b.convert(b.sub(b.shl(top, places), b.mul(rounded, divisor)), 'f32');
  return b.mul(b.mul(residual, b.apply('quickReciprocal', product)), quotient);
}

/** Correctly rounded. */
export function squareRoot(b: KernelBuilder, x: Value): Value {
  const [bits, magnitude] = [bitsOf(b, x), magnitudeOf(b, x)];
  const { exponent, significand } = partsOf(b, magnitude);
  const square = b.select(b.eq(b.and(exponent, 1), 0), b.shl(significand, 1), significand);
  const residualOf = (root: Value) => b.sub(b.shl(square, FRACTION_BITS), b.mul(root, root));

  const scaled = b.mul(b.convert(square, 'f32'), 2 ** -FRACTION_BITS);
  const inverse = b.apply('quickRsqrt', scaled);
  const estimate = significandNear(b, b.mul(scaled, inverse));
  const lower = b.add(estimate, nearestProduct(b, b.sub(residualOf(estimate), estimate), b.mul(inverse, 2 ** -24)));
  const root = b.add(lower, b.convertU(b.gt(residualOf(lower), lower), 'i32'));

  const regular = b.add(b.shl(b.shr(b.add(exponent, 125), 1), FRACTION_BITS), root);
  const isOwnRoot = b.or(b.eq(magnitude, 0), b.eq(bits, INFINITY));
  return floatOf(b, b.select(isOwnRoot, bits, b.select(b.apply('ltU', bits, INFINITY), regular, NAN)));
}

/** The machine's estimate, with the right limits. A subnormal counts as zero. */
export function inverseRoot(b: KernelBuilder, x: Value): Value {
  const bits = bitsOf(b, x);
  const beyond = b.select(b.eq(bits, INFINITY), 0, NAN);
  const regular = b.select(b.apply('ltU', bits, INFINITY), bitsOf(b, b.apply('quickRsqrt', x)), beyond);
  const pole = bitsOf(b, withSign(b, b.index(INFINITY), bits));
  return floatOf(b, b.select(b.lt(magnitudeOf(b, x), LEAST_NORMAL), pole, regular));
}

/** Exact, by long division in base 256. A loop that floats steered might never end where only some subnormals are flushed. */
export function remainderOfBits(b: KernelBuilder, x: Value, y: Value): Value {
  const [above, below] = [magnitudeOf(b, x), magnitudeOf(b, y)];
  const [dividend, divisor] = [partsOf(b, above), partsOf(b, below)];
  const first = b.remU(dividend.significand, divisor.significand);
  const [rest] = b.for(divisor.exponent, dividend.exponent, 8, [first], (exponent, [rest]) => [
    b.remU(b.shl(rest, b.min(b.sub(dividend.exponent, exponent), 8)), divisor.significand),
  ]);
  const scaled = b.add(bitsOf(b, b.convert(rest, 'f32')), b.shl(b.sub(divisor.exponent, 150), FRACTION_BITS));
  const regular = b.select(b.or(b.eq(rest, 0), b.lt(scaled, LEAST_NORMAL)), 0, scaled);
  const isNan = b.or(b.ge(above, INFINITY), b.or(b.eq(below, 0), b.gt(below, INFINITY)));
  return withSign(b, b.select(isNan, NAN, b.select(b.lt(above, below), above, regular)), bitsOf(b, x));
}
