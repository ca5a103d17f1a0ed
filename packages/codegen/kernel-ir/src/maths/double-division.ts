// Division, the square root and the remainder of f64, by the methods of `division.ts`. Vulkan promises only f32's precision for its own,
// and Mesa's driver for AMD multiplies by a reciprocal. A subnormal quotient is rounded twice, if the machine keeps it.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { nearestProduct } from './division.ts';

const [FRACTION_BITS, BIAS] = [52, 1023];
const LEAST_NORMAL = 1n << BigInt(FRACTION_BITS);
const [SIGN, INFINITY, NAN] = [-(1n << 63n), 0x7ffn * LEAST_NORMAL, 0x7ff8n << 48n];

const bitsOf = (b: KernelBuilder, x: Value): Value => b.bitcast(x, 'i64');
const floatOf = (b: KernelBuilder, bits: Value): Value => b.bitcast(bits, 'f64');

/** What must be added to a significand of 53 bits to make the float from 2^power up to twice that. */
const exponentBits = (power: number): bigint => BigInt(power + BIAS - 1) * LEAST_NORMAL;

function powerOfTwo(b: KernelBuilder, power: Value): Value {
  return floatOf(b, b.shl(b.convert(b.add(power, BIAS), 'i64'), FRACTION_BITS));
}

/** The bits of x × 2^power. Each half of the power is that of a normal float, and together they reach beyond all floats. */
function scaledBits(b: KernelBuilder, x: Value, power: Value): Value {
  const bounded = b.min(b.max(power, -2000), 2000);
  const half = b.shr(bounded, 1);
  return bitsOf(b, b.mul(b.mul(x, powerOfTwo(b, half)), powerOfTwo(b, b.sub(bounded, half))));
}

/** Writes a positive finite float as unit × 2^power, where the unit is from 1 to 2 and is the significand over 2^52. */
function partsOf(b: KernelBuilder, magnitude: Value): { power: Value; significand: Value; unit: Value } {
  // This is a subnormal's bits, read as an integer.
  const counted = b.sub(floatOf(b, b.add(magnitude, LEAST_NORMAL + exponentBits(FRACTION_BITS))), 2 ** FRACTION_BITS);
  const bits = b.select(b.lt(magnitude, LEAST_NORMAL), b.sub(bitsOf(b, counted), 1074n * LEAST_NORMAL), magnitude);
  const significand = b.or(b.and(bits, LEAST_NORMAL - 1n), LEAST_NORMAL);
  const power = b.sub(b.convert(b.shr(bits, FRACTION_BITS), 'i32'), BIAS);
  return { power, significand, unit: floatOf(b, b.add(significand, exponentBits(0))) };
}

/** Two of Newton's steps take an f32's estimate to within a few ulps of f64. */
function refine(b: KernelBuilder, estimate: Value, errorOf: (estimate: Value) => Value): Value {
  const step = (value: Value): Value => b.mulAdd(value, errorOf(value), value);
  return step(step(b.convert(estimate, 'f64')));
}

/**
 * The significand nearest to a true one that `estimate` is within a few ulps of. `residualOf` a significand is zero for the true one,
 * and falls by about 2^52 / `slope` with each ulp. `halfOf` it is the residual at which the next becomes the nearer.
 */
function correct(
  b: KernelBuilder,
  estimate: Value,
  slope: Value,
  residualOf: (significand: Value) => Value,
  halfOf: (significand: Value) => Value,
): Value {
  const near = b.sub(bitsOf(b, estimate), exponentBits(0));
  const excess = b.convert(b.shr(b.sub(residualOf(near), halfOf(near)), 32), 'i32');
  const lower = b.add(near, b.convert(nearestProduct(b, excess, b.mul(slope, 2 ** (32 - FRACTION_BITS))), 'i64'));
  const nearest = b.add(lower, b.convertU(b.gt(residualOf(lower), halfOf(lower)), 'i64'));
  return floatOf(b, b.add(nearest, exponentBits(0)));
}

/** Correctly rounded. */
export function divideDoubles(b: KernelBuilder, x: Value, y: Value): Value {
  const [above, below] = [x, y].map((each) => b.and(bitsOf(b, each), ~SIGN));
  const [top, bottom] = [partsOf(b, above), partsOf(b, below)];
  const isLess = b.lt(top.significand, bottom.significand);
  const dividend = b.select(isLess, b.shl(top.significand, 1), top.significand);

  const rough = b.apply('quickReciprocal', b.convert(bottom.unit, 'f32'));
  const inverse = refine(b, rough, (each) => b.sub(1, b.mul(bottom.unit, each)));
  const quotient = correct(
    b,
    b.mul(b.select(isLess, b.add(top.unit, top.unit), top.unit), inverse),
    rough,
    (each) => b.sub(b.shl(dividend, FRACTION_BITS), b.mul(each, bottom.significand)),
    () => b.shr(bottom.significand, 1),
  );

  const regular = scaledBits(b, quotient, b.sub(b.sub(top.power, bottom.power), b.convertU(isLess, 'i32')));
  const vanishes = b.or(b.eq(above, 0), b.eq(below, INFINITY));
  const explodes = b.or(b.eq(above, INFINITY), b.eq(below, 0));
  const isNan = b.or(b.gt(b.max(above, below), INFINITY), b.and(vanishes, explodes));
  const magnitude = b.select(isNan, NAN, b.select(vanishes, 0, b.select(explodes, INFINITY, regular)));
  return floatOf(b, b.or(magnitude, b.and(b.xor(bitsOf(b, x), bitsOf(b, y)), SIGN)));
}

/** Correctly rounded. */
export function rootOfDouble(b: KernelBuilder, x: Value): Value {
  const bits = bitsOf(b, x);
  const magnitude = b.and(bits, ~SIGN);
  const { power, significand, unit } = partsOf(b, magnitude);
  const isOdd = b.ne(b.and(power, 1), 0);
  const [square, scaled] = [
    b.select(isOdd, b.shl(significand, 1), significand),
    b.select(isOdd, b.add(unit, unit), unit),
  ];

  const rough = b.apply('quickRsqrt', b.convert(scaled, 'f32'));
  const inverse = refine(b, rough, (each) => b.mul(b.sub(1, b.mul(b.mul(scaled, each), each)), 0.5));
  const root = correct(
    b,
    b.mul(scaled, inverse),
    b.mul(rough, 0.5),
    (each) => b.sub(b.shl(square, FRACTION_BITS), b.mul(each, each)),
    (each) => each,
  );

  const regular = bitsOf(b, b.mul(root, powerOfTwo(b, b.shr(power, 1))));
  const isOwnRoot = b.or(b.eq(magnitude, 0), b.eq(bits, INFINITY));
  return floatOf(b, b.select(isOwnRoot, bits, b.select(b.apply('ltU', bits, INFINITY), regular, NAN)));
}

/** The bits that one step of a long division takes, which with a significand's fit an i64. */
const STEP_BITS = 10;

/** Exact. Integers steer the loop, so it ends whichever subnormals the machine flushes. */
export function remainderOfDoubles(b: KernelBuilder, x: Value, y: Value): Value {
  const [above, below] = [x, y].map((each) => b.and(bitsOf(b, each), ~SIGN));
  const [top, bottom] = [partsOf(b, above), partsOf(b, below)];
  const first = b.remU(top.significand, bottom.significand);
  const [rest] = b.for(bottom.power, top.power, STEP_BITS, [first], (power, [rest]) => [
    b.remU(b.shl(rest, b.convert(b.min(b.sub(top.power, power), STEP_BITS), 'i64')), bottom.significand),
  ]);
  const regular = scaledBits(b, b.convert(rest, 'f64'), b.sub(bottom.power, FRACTION_BITS));
  const isNan = b.or(b.ge(above, INFINITY), b.or(b.eq(below, 0), b.gt(below, INFINITY)));
  const magnitude = b.select(isNan, NAN, b.select(b.lt(above, below), above, regular));
  return floatOf(b, b.or(magnitude, b.and(bitsOf(b, x), SIGN)));
}
