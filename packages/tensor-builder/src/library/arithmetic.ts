// Arithmetic on single elements that the scalar methods leave out: Python's division, and powers.
import { dims, type Dim } from '@weft/ir-core';
import { domainOf, isIntegral, workingTypeOf } from '../element-types.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { exactDimsOf, isRepresentable } from '../scalar/symbolic.ts';

/** Multiplying out a higher power would lose more than the two or three ulps that `pow` does. */
const MAX_MULTIPLIED_EXPONENT = 8;

/** Computes a formula on floats narrower than `f32` in `f32`, and rounds once. */
export function roundedOnce(formula: (...operands: Scalar[]) => Scalar): (...operands: Scalar[]) => Scalar {
  return (...operands) => {
    const [{ type }] = operands;
    const result = formula(...operands.map((operand) => operand.convert(workingTypeOf(operand.type))));
    return result.type === workingTypeOf(type) ? result.convert(type) : result;
  };
}

/** One term for a size and a positive divisor, where the general formulas would leave several that never cancel. */
function onSizes(a: Scalar, b: Scalar, divide: (a: Dim, b: Dim) => Dim): Scalar | undefined {
  const exact = isIntegral(a.type) && a.isKnown && b.isKnown ? exactDimsOf(a, b) : undefined;
  const result = exact && a.builder.isAtMost(1, exact[1]) ? divide(exact[0], exact[1]) : undefined;
  return result !== undefined && isRepresentable(result, a.type) ? a.like(result) : undefined;
}

/** Whether truncation rounded the quotient up, as it shows in the remainder. */
function wasRoundedUp(remainder: Scalar, divisor: Scalar): Scalar {
  return divisor.lt(0).select(remainder.gt(0), remainder.lt(0));
}

/** The quotient rounded down. For floats that is the exact quotient, and not the rounded one: `1 // 0.1` is 9. */
export function floorDivide(a: Scalar, b: Scalar): Scalar {
  if (domainOf(a.type) === 'unsigned') return a.div(b);
  if (isIntegral(a.type))
    return onSizes(a, b, dims.floorDiv) ?? a.div(b).sub(wasRoundedUp(a.rem(b), b).convert(a.type));
  const [quotient, remainder] = [a.div(b), a.rem(b)];
  const whole = a.sub(remainder).div(b).roundEven().sub(wasRoundedUp(remainder, b).convert(a.type));
  return b.eq(0).select(quotient, whole.copySign(quotient));
}

/** The remainder that has the sign of the divisor. */
export function floorRemainder(a: Scalar, b: Scalar): Scalar {
  const known = onSizes(a, b, dims.mod);
  if (known) return known;
  const remainder = a.rem(b);
  return domainOf(a.type) === 'unsigned' ? remainder : wasRoundedUp(remainder, b).select(remainder.add(b), remainder);
}

/** `base.pow(exponent)`, by multiplication or a root where the exponent is a constant that allows it. */
export function power(base: Scalar, exponent: Scalar): Scalar {
  const known = exponent.imag.constant === 0 ? exponent.real.constant : undefined;
  if (typeof known !== 'number') return base.pow(exponent);
  if (Number.isInteger(known) && Math.abs(known) <= MAX_MULTIPLIED_EXPONENT) {
    return known < 0 ? base.like(1).div(multiplyOut(base, -known)) : multiplyOut(base, known);
  }
  if (Math.abs(known) !== 0.5) return base.pow(exponent);
  // Unlike a root, a power of -0 or of -infinity is positive.
  const positive = base.type.kind === 'float' ? base.eq(-Infinity).select(Infinity, base.eq(0).select(0, base)) : base;
  return known > 0 ? positive.sqrt() : positive.rsqrt();
}

function multiplyOut(base: Scalar, count: number): Scalar {
  if (count < 2) return count === 0 ? base.like(1) : base;
  const even = multiplyOut(base, count >> 1).square();
  return count % 2 === 0 ? even : even.mul(base);
}

/** log(exp(a) + exp(b)), without overflow. */
export function logAddExp(a: Scalar, b: Scalar): Scalar {
  const [least, greatest] = [a.min(b), a.max(b)];
  // The difference of equal infinities is NaN.
  return greatest.add(a.eq(b).select(0, least.sub(greatest)).exp().log1p());
}

/** A right shift that is arithmetic for a signed type. */
export function shiftRight(x: Scalar, count: Scalar): Scalar {
  return domainOf(x.type) === 'signed' ? x.shiftRightArithmetic(count) : x.shiftRightLogical(count);
}
