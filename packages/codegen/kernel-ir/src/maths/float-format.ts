// What the maths library knows about the two float types, and the pieces that its functions share.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';

const formats = {
  f32: { type: 'f32', integer: 'i32', fractionBits: 23, bias: 127, ln2: [0.693145751953125, 1.4286068203094173e-6] },
  f64: { type: 'f64', integer: 'i64', fractionBits: 52, bias: 1023, ln2: [0.6931471805592082, 7.371002565167799e-13] },
} as const;

/** `ln2` is a sum of two parts, the first short enough that its product with any exponent is exact. */
export function formatOf(x: Value): (typeof formats)[keyof typeof formats] {
  return x.type === 'f32' ? formats.f32 : formats.f64;
}

/** A float as the exact sum of a rounded value and a much smaller remainder. */
export type Extended = readonly [high: Value, low: Value];

/**
 * Evaluates a polynomial given from its lowest power up. The terms past the first are split into even and odd, which
 * halves the chain of dependent operations; the last step is Horner's, which rounds best.
 */
export function polynomial(b: KernelBuilder, x: Value, [first, ...rest]: readonly number[]): Value {
  const square = b.mul(x, x);
  const horner = (parity: number): Value =>
    rest
      .filter((_, power) => power % 2 === parity)
      .map((coefficient) => b.constant(x.type, coefficient, x.lanes))
      .reduceRight((sum, coefficient) => b.mulAdd(sum, square, coefficient));
  return b.mulAdd(b.mulAdd(horner(1), x, horner(0)), x, first);
}

/** Limits x to a range, keeping a NaN. */
export function clamp(b: KernelBuilder, x: Value, low: number, high: number): Value {
  return b.apply('pickMin', b.apply('pickMax', x, low), high);
}

/** Splits x so that the square of the high part, or its product with another such part, is exact. */
export function split(b: KernelBuilder, x: Value): Extended {
  const { type, integer, fractionBits } = formatOf(x);
  const high = b.bitcast(b.and(b.bitcast(x, integer), -(2 ** ((fractionBits + 2) >> 1))), type);
  return [high, b.sub(x, high)];
}

/** x + y and its rounding error, where x is zero or has the larger exponent. */
export function extendedSum(b: KernelBuilder, x: Value, y: Value): Extended {
  const sum = b.add(x, y);
  return [sum, b.sub(y, b.sub(sum, x))];
}

/** x * y and its rounding error, without a fused multiply-add. */
export function extendedProduct(b: KernelBuilder, x: Value, y: Value): Extended {
  const [[xHigh, xLow], [yHigh, yLow]] = [split(b, x), split(b, y)];
  const product = b.mul(x, y);
  const error = b.mulAdd(xLow, yHigh, b.mulAdd(xHigh, yLow, b.sub(b.mul(xHigh, yHigh), product)));
  return [product, b.mulAdd(xLow, yLow, error)];
}
