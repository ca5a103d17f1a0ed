// The gates of SiLU and GELU for f32, each in half the operations that its parts would take. Schedules use them where
// they know that their accuracy is enough.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { erfRatio, exp2Even } from './coefficients.ts';
import { clamp, formatOf } from './float-format.ts';

/**
 * 1 / (1 + 2^x), within 10 ulps. It goes to zero in place of most subnormal results. The power is a ratio of two short
 * polynomials, which shares the division that is needed anyway.
 */
export function quickLogistic(b: KernelBuilder, x: Value): Value {
  const { bias, fractionBits } = formatOf(x);
  const [limited, shifter] = [clamp(b, x, -bias, bias + 1), 1.5 * 2 ** fractionBits + bias];
  const shifted = b.add(limited, shifter);
  const fraction = b.sub(limited, b.sub(shifted, shifter));
  const even = horner(b, b.mul(fraction, fraction), exp2Even.f32);
  const power = b.bitcast(b.shl(b.bitcast(shifted, 'i32'), fractionBits), 'f32');
  const below = b.sub(even, fraction);
  return b.div(below, b.mulAdd(power, b.add(even, fraction), below));
}

/** Past this, erf is within 2 ulps of 1. */
const ERF_LIMIT = 3.75;

/** erf(scale x), within 5e-7. The scale goes into the coefficients, so it must be near 1. */
export function quickErf(b: KernelBuilder, x: Value, scale = 1): Value {
  const degree = erfRatio.denominator.length - 1;
  const [numerator, denominator] = [erfRatio.numerator, erfRatio.denominator].map((coefficients) =>
    coefficients.map((coefficient, power) => coefficient * scale ** (2 * (power - degree))),
  );
  // Past the limit the ratio stays as it is, so its product with x soon passes 1.
  const square = b.apply('pickMin', b.mul(x, x), (ERF_LIMIT / scale) ** 2);
  const above = horner(
    b,
    square,
    numerator.map((coefficient) => coefficient * scale),
  );
  return clamp(b, b.div(b.mul(x, above), horner(b, square, denominator)), -1, 1);
}

/** The coefficients go from the lowest power up. */
function horner(b: KernelBuilder, x: Value, coefficients: readonly number[]): Value {
  return coefficients
    .map((coefficient) => b.constant(x.type, coefficient, x.lanes))
    .reduceRight((sum, coefficient) => (sum.literal === 1 ? b.add(x, coefficient) : b.mulAdd(sum, x, coefficient)));
}
