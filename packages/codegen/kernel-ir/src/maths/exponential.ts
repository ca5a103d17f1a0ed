// exp and the functions built on it: expm1, tanh, erf and erfc. All are free of branches.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { erfcFactor32, erfcFactor64, erfExponent, erfTail, exp2Tail, expTail } from './coefficients.ts';
import { clamp, formatOf, polynomial, split } from './float-format.ts';

/** exp(x) = 2^n (1 + excess). The low bits of the integer `exponent` hold n plus the offset asked for. */
interface Reduced {
  readonly exponent: Value;
  readonly excess: Value;
}

/** `low` is a small term of the argument, which would be lost if it were added to x. */
function reduce(b: KernelBuilder, x: Value, offset: number, low?: Value): Reduced {
  const { type, integer, fractionBits, ln2 } = formatOf(x);
  // Adding this rounds to an integer and leaves that integer in the low bits of the sum.
  const shifter = 1.5 * 2 ** fractionBits + offset;
  const shifted = b.mulAdd(low ? b.add(x, low) : x, Math.LOG2E, shifter);
  const n = b.sub(shifted, shifter);
  const rough = b.mulAdd(n, -ln2[0], x);
  const r = low ? b.add(rough, b.mulAdd(n, -ln2[1], low)) : b.mulAdd(n, -ln2[1], rough);
  return { exponent: b.bitcast(shifted, integer), excess: b.mulAdd(b.mul(r, r), polynomial(b, r, expTail[type]), r) };
}

function powerOfTwo(b: KernelBuilder, like: Value, biasedExponent: Value): Value {
  const { type, fractionBits } = formatOf(like);
  return b.bitcast(b.shl(biasedExponent, fractionBits), type);
}

/** Multiplies by 2^n, given n plus twice the bias, in two steps so that the result may be subnormal or infinite. */
function scale(b: KernelBuilder, x: Value, exponent: Value): Value {
  const half = b.shrU(exponent, 1);
  return b.mul(b.mul(x, powerOfTwo(b, x, half)), powerOfTwo(b, x, b.sub(exponent, half)));
}

/** exp(x + low), where `low` is small. */
export function exp(b: KernelBuilder, x: Value, low?: Value): Value {
  const { bias } = formatOf(x);
  // At the lower limit both scales are exactly zero, so masked inputs never meet slow subnormal arithmetic.
  const { exponent, excess } = reduce(b, clamp(b, x, -2 * bias * Math.LN2, (bias + 2) * Math.LN2), 2 * bias, low);
  return scale(b, b.add(excess, 1), exponent);
}

/**
 * 2^x for an f32 that is at most 128, in two thirds of the operations of `exp`. It is within 3 ulps for results from
 * 2^-126 to 2^127, and goes to zero or infinity just outside them. Schedules use it where they know that is enough.
 */
export function quickExp2(b: KernelBuilder, x: Value): Value {
  const { bias, fractionBits } = formatOf(x);
  const [limited, shifter] = [b.apply('pickMax', x, -bias), 1.5 * 2 ** fractionBits + bias];
  const shifted = b.add(limited, shifter);
  const fraction = b.sub(limited, b.sub(shifted, shifter));
  return b.mul(polynomial(b, fraction, [1, ...exp2Tail.f32]), powerOfTwo(b, x, b.bitcast(shifted, 'i32')));
}

/** expm1 where 2^n is a normal number. The sign of a zero is lost. */
function boundedExpm1(b: KernelBuilder, x: Value): Value {
  const { exponent, excess } = reduce(b, x, formatOf(x).bias);
  const power = powerOfTwo(b, x, exponent);
  return b.mulAdd(power, excess, b.sub(power, 1));
}

export function expm1(b: KernelBuilder, x: Value): Value {
  const { bias } = formatOf(x);
  // Works on half the result, since 2^n can overflow where the result does not.
  const { exponent, excess } = reduce(b, clamp(b, x, -64, (bias + 1.25) * Math.LN2), bias - 1);
  const power = powerOfTwo(b, x, exponent);
  const half = b.mulAdd(power, excess, b.sub(power, 0.5));
  return b.select(b.lt(b.abs(x), 2 ** -60), x, b.add(half, half));
}

export function tanh(b: KernelBuilder, x: Value): Value {
  const magnitude = b.apply('pickMin', b.abs(x), 20);
  const t = boundedExpm1(b, b.add(magnitude, magnitude));
  return b.apply('copysign', b.div(t, b.add(t, 2)), x);
}

export function erf(b: KernelBuilder, x: Value): Value {
  if (x.type === 'f32') {
    const magnitude = b.apply('pickMin', b.abs(x), 4);
    const negative = b.neg(magnitude);
    const exponent = b.mulAdd(negative, polynomial(b, magnitude, erfExponent.f32), negative);
    return b.apply('copysign', boundedExpm1(b, exponent), x);
  }
  const near = b.mulAdd(x, polynomial(b, b.mul(x, x), erfTail.f64), x);
  const far = b.apply('copysign', b.sub(1, erfcOfMagnitude(b, x)), x);
  return b.select(b.lt(b.abs(x), 1), near, far);
}

export function erfc(b: KernelBuilder, x: Value): Value {
  const tail = erfcOfMagnitude(b, x);
  return b.select(b.lt(x, 0), b.sub(2, tail), tail);
}

function erfcOfMagnitude(b: KernelBuilder, x: Value): Value {
  // The result is zero past these limits, which keep the exponent in the range that `scale` takes.
  const [limit, coefficients] = x.type === 'f32' ? [13.25, erfcFactor32.f32] : [37.6, erfcFactor64.f64];
  const a = b.apply('pickMin', b.abs(x), limit);
  const u = b.div(a, b.add(a, 3));
  const factor = b.mul(u, polynomial(b, b.sub(u, 0.5), coefficients));
  // exp magnifies an error in its argument, so a² goes in as an exact square and a small rest.
  const [high] = split(b, a);
  const rest = b.mul(b.sub(high, a), b.add(high, a));
  const { exponent, excess } = reduce(b, b.neg(b.mul(high, high)), 2 * formatOf(x).bias, rest);
  const product = b.add(b.add(b.mulAdd(excess, factor, factor), excess), 1);
  return scale(b, b.div(product, b.add(b.add(a, a), 1)), exponent);
}
