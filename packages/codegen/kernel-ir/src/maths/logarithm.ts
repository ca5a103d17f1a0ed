// log and the functions built on it: log1p, cbrt and pow.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { atanhFarTail, atanhTail } from './coefficients.ts';
import { exp } from './exponential.ts';
import { extendedProduct, extendedSum, formatOf, polynomial, type Extended } from './float-format.ts';

/** Writes a positive finite x as 2^k (1 + f), with 1 + f between √½ and √2. */
function decompose(b: KernelBuilder, x: Value): { k: Value; f: Value } {
  const { type, integer, fractionBits, bias } = formatOf(x);
  const subnormal = b.lt(x, 2 ** (1 - bias));
  const bits = b.bitcast(b.select(subnormal, b.mul(x, 2 ** fractionBits), x), integer);
  const rootHalfBits = BigInt(Math.round((bias - 2 + Math.SQRT2) * 2 ** fractionBits));
  const exponent = b.shr(b.sub(bits, rootHalfBits), fractionBits);
  const k = b.convert(b.convert(exponent, 'i32'), type);
  return {
    k: b.sub(k, b.select(subnormal, b.constant(type, fractionBits), 0)),
    f: b.sub(b.bitcast(b.sub(bits, b.shl(exponent, fractionBits)), type), 1),
  };
}

/** `regular` where x is positive and finite, and elsewhere the logarithm's limit or NaN. */
function withSpecialCases(b: KernelBuilder, x: Value, regular: Value): Value {
  const special = b.select(b.eq(x, 0), -Infinity, b.select(b.lt(x, 0), NaN, x));
  return b.select(b.and(b.gt(x, 0), b.lt(x, Infinity)), regular, special);
}

/** log(x) + low, where `low` is small. */
export function log(b: KernelBuilder, x: Value, low?: Value): Value {
  const { type, ln2 } = formatOf(x);
  const { k, f } = decompose(b, x);
  // log(1 + f) = 2 atanh(s), and 2s = f - f s, which leaves the exact f as the leading term.
  const s = b.div(f, b.add(f, 2));
  const z = b.mul(s, s);
  const shortfall = b.mul(s, b.sub(f, b.mul(b.add(z, z), polynomial(b, z, atanhTail[type]))));
  const small = b.sub(low ? b.mulAdd(k, ln2[1], low) : b.mul(k, ln2[1]), shortfall);
  return withSpecialCases(b, x, b.mulAdd(k, ln2[0], b.add(f, small)));
}

export function log1p(b: KernelBuilder, x: Value): Value {
  const sum = b.add(x, 1);
  const lost = b.sub(x, b.sub(sum, 1));
  return b.select(b.eq(sum, 1), x, log(b, sum, b.div(lost, sum)));
}

export function cbrt(b: KernelBuilder, x: Value): Value {
  const a = b.abs(x);
  const estimate = exp(b, b.mul(log(b, a), 1 / 3));
  const newtonStep = b.mul(b.sub(b.div(a, b.mul(estimate, estimate)), estimate), 1 / 3);
  return b.select(b.and(b.gt(a, 0), b.lt(a, Infinity)), b.apply('copysign', b.add(estimate, newtonStep), x), x);
}

/** The logarithm of an f64 to about 65 bits, or of an f32 to about 35. */
function extendedLog(b: KernelBuilder, x: Value): Extended {
  const { type, ln2 } = formatOf(x);
  const { k, f } = decompose(b, x);
  const [divisor, divisorLow] = extendedSum(b, b.constant(type, 2), f);
  const s = b.div(f, divisor);
  const [back, backLow] = extendedProduct(b, s, divisor);
  const sLow = b.div(b.sub(b.sub(b.sub(f, back), backLow), b.mul(s, divisorLow)), divisor);

  // atanh(s + sLow) = s + s³ / 3 + s⁵ P(z) + sLow / (1 - z). The first two terms need the extra precision.
  const [z, zLow] = extendedProduct(b, s, s);
  const [cube, cubeLow] = extendedProduct(b, s, z);
  const third = b.div(cube, 3);
  const thirdRest = b.sub(b.sub(cube, b.add(third, third)), third);
  const thirdLow = b.div(b.add(b.mulAdd(s, zLow, cubeLow), thirdRest), 3);
  const tail = b.mulAdd(
    b.mul(cube, z),
    polynomial(b, z, atanhFarTail[type]),
    b.add(thirdLow, b.div(sLow, b.sub(1, z))),
  );
  const [atanh, atanhLow] = extendedSum(b, s, third);

  const [sum, sumLow] = extendedSum(b, b.mul(k, ln2[0]), b.add(atanh, atanh));
  const [high, low] = extendedSum(b, sum, b.mulAdd(b.add(atanhLow, tail), 2, b.mulAdd(k, ln2[1], sumLow)));
  return [withSpecialCases(b, x, high), low];
}

/** |x|^y, except where y log |x| is zero times infinity. */
function powerOfMagnitude(b: KernelBuilder, x: Value, y: Value, mayWiden: boolean): Value {
  if (x.type === 'f32' && mayWiden) {
    const exponent = b.mul(b.convert(y, 'f64'), log(b, b.convert(b.abs(x), 'f64')));
    const high = b.convert(exponent, 'f32');
    const low = b.convert(b.sub(exponent, b.convert(high, 'f64')), 'f32');
    return exp(b, high, b.select(b.lt(b.abs(high), 128), low, 0));
  }
  const [logHigh, logLow] = extendedLog(b, b.abs(x));
  const [high, low] = extendedProduct(b, y, logHigh);
  return exp(b, high, b.select(b.lt(b.abs(high), formatOf(x).bias + 1), b.mulAdd(y, logLow, low), 0));
}

export function pow(b: KernelBuilder, x: Value, y: Value): Value {
  return power(b, x, y, true);
}

/** For a target that has no f64. */
export function singlePow(b: KernelBuilder, x: Value, y: Value): Value {
  return power(b, x, y, false);
}

function power(b: KernelBuilder, x: Value, y: Value, mayWiden: boolean): Value {
  const isWhole = (value: Value) => b.eq(b.apply('trunc', value), value);
  const magnitude = powerOfMagnitude(b, x, y, mayWiden);
  const odd = b.and(isWhole(y), b.not(isWhole(b.mul(y, 0.5))));
  const complex = b.and(b.and(b.lt(x, 0), b.gt(x, -Infinity)), b.not(isWhole(y)));
  const one = b.or(b.or(b.eq(y, 0), b.eq(x, 1)), b.and(b.eq(x, -1), b.eq(b.abs(y), Infinity)));
  return b.select(one, 1, b.select(complex, NaN, b.select(odd, b.apply('copysign', magnitude, x), magnitude)));
}

/** The powers that a few multiplications give as accurately. */
export function smallPower(b: KernelBuilder, x: Value, y: Value): Value | undefined {
  switch (y.literal) {
    case -1:
      return b.div(1, x);
    case 1:
      return x;
    case 2:
      return b.mul(x, x);
    case 3:
      return b.mul(b.mul(x, x), x);
    default:
      return undefined;
  }
}
