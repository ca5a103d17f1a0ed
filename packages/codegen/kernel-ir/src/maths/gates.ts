// The gates of SiLU and GELU for f32, each in far fewer operations than its parts would take. Schedules use them where
// they know that their accuracy is enough.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { erfLogit, exp2Even } from './coefficients.ts';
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

/** Past this square, the tail of erf is below 2e-8, and its logit may go on in a straight line. */
const LARGEST_SQUARE = 16;

/** 1 + erf(scale x), within 5e-7, and within 2e-8 where it is below 4e-4. The scale goes into the coefficients, so it must be near 1. */
export function quickErfPlusOne(b: KernelBuilder, x: Value, scale = 1): Value {
  const coefficients = erfLogit.f32.map((coefficient, power) => coefficient * scale ** (2 * power + 1));
  const square = b.apply('pickMin', b.mul(x, x), LARGEST_SQUARE / scale ** 2);
  return b.mul(b.apply('quickLogistic', b.mul(x, horner(b, square, coefficients))), 2);
}

/** The coefficients go from the lowest power up. */
function horner(b: KernelBuilder, x: Value, coefficients: readonly number[]): Value {
  return coefficients
    .map((coefficient) => b.constant(x.type, coefficient, x.lanes))
    .reduceRight((sum, coefficient) => b.mulAdd(sum, x, coefficient));
}
