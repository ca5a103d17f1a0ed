// Functions of floats that the obvious formula would round too often.
import { f64, i32, i64, integerType } from '@weft/ir-core';
import { realTypeOf, workingTypeOf } from '../element-types.ts';
import { reducePrecision } from './conversion.ts';
import { Scalar } from './scalar.ts';

/** C's `frexp`, of an f32 or an f64. */
export function fractionAndExponent(x: Scalar): [Scalar, Scalar] {
  const { width } = realTypeOf(x.type);
  const [mantissa, bias] = width === 64 ? [52, 1022] : [23, 126];
  const isSubnormal = x.abs().lt(2 ** -bias);
  const bits = isSubnormal.select(x.mul(2 ** mantissa), x).bitcast(integerType(width));
  const field = bits.shiftRightLogical(mantissa).and(2 * bias + 3);
  const fraction = bits.add(field.like(bias).sub(field).shiftLeft(mantissa)).bitcast(x.type);
  const exponent = field.convert(i32).sub(bias);
  const isPlain = x.isFinite().and(x.ne(0));
  return [isPlain.select(fraction, x), isPlain.select(isSubnormal.select(exponent.sub(mantissa), exponent), 0)];
}

/** Exact for a power of two, which a product of logarithms is not. */
export function log2(x: Scalar): Scalar {
  if (x.type.kind === 'complex') {
    const { real, imag } = x.log();
    return Scalar.complex(real.mul(Math.LOG2E), imag.mul(Math.LOG2E));
  }
  const [fraction, exponent] = fractionAndExponent(x.convert(workingTypeOf(x.type)));
  const isLow = fraction.lt(Math.SQRT1_2);
  const whole = exponent.sub(isLow.convert(i32)).convert(fraction.type);
  return isLow.select(fraction.mul(2), fraction).log().mul(Math.LOG2E).add(whole).convert(x.type);
}

/** The rounded sum, and what rounding lost. */
export function exactSum(a: Scalar, b: Scalar): [Scalar, Scalar] {
  const sum = a.add(b);
  const share = sum.sub(a);
  return [sum, a.sub(sum.sub(share)).add(b.sub(share))];
}

/** A sum of f64s that, unless it is exact, has an odd last bit. Rounding it again gives what rounding once would. */
function oddSum(a: Scalar, b: Scalar): Scalar {
  const [sum, error] = exactSum(a, b);
  const bits = sum.bitcast(i64);
  const towardsError = bits.add(sum.lt(0).eq(error.lt(0)).select(bits.like(1), -1));
  return error.abs().gt(0).and(bits.and(1).eq(0)).select(towardsError.bitcast(f64), sum);
}

/**
 * A sum of f64s that rounds to any narrower float as the exact sum would. Only a sum of few digits can be a tie there, and such a
 * one is moved a little towards what it lost. No bits are read, so a target without f64 can approximate it.
 */
function untiedSum(a: Scalar, b: Scalar): Scalar {
  const [sum, error] = exactSum(a, b);
  const scaled = sum.mul(2 ** 27).add(sum);
  const isShort = scaled.sub(scaled.sub(sum)).eq(sum);
  return isShort.and(error.abs().gt(0)).select(sum.add(sum.mul(2 ** -40).copySign(error)), sum);
}

/** `a * b + c` with one rounding, by Boldo and Melquiond's method. An f64 product that overflows or underflows rounds too. */
export function fusedMultiplyAdd(a: Scalar, b: Scalar, c: Scalar): Scalar {
  const [x, y, z] = [a, b, c].map((each) => each.convert(f64));
  const product = x.mul(y);
  if (a.type !== f64) return untiedSum(product, z).convert(a.type);
  // The choice also keeps a target from fusing this product into the sums below, which need it rounded.
  const high = product.isFinite().select(product, 0);
  const [[xHigh, xLow], [yHigh, yLow]] = [x, y].map((factor) => {
    const half = reducePrecision(factor, 11, 25);
    return [half, factor.sub(half)];
  });
  const low = xHigh.mul(yHigh).sub(high).add(xHigh.mul(yLow)).add(xLow.mul(yHigh)).add(xLow.mul(yLow));
  const [sum, error] = exactSum(z, high);
  const rest = oddSum(error, low);
  return product.isFinite().and(rest.isFinite()).and(rest.ne(0)).select(sum.add(rest), product.add(z));
}
