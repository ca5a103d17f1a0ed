// What the formulas of special functions share: the precision that they work in, and series.
import { realTypeOf, workingTypeOf } from '../element-types.ts';
import type { Scalar } from '../scalar/scalar.ts';

/** Applies a formula for `f32` and `f64` to floats of any width. */
export function inWorkingPrecision(
  name: string,
  [first, ...others]: readonly Scalar[],
  formula: (...operands: Scalar[]) => Scalar,
): Scalar {
  const { builder, type } = first;
  if (type.kind !== 'float') builder.invalid(`'${name}' is not defined for elements of type ${type.text}`);
  return formula(...[first, ...others].map((x) => first.like(x).convert(workingTypeOf(type)))).convert(type);
}

export function isDouble({ type }: Scalar): boolean {
  return realTypeOf(type).width === 64;
}

/** By Horner's rule. The coefficients run from the constant term up. */
export function polynomial(x: Scalar, coefficients: readonly (Scalar | number)[]): Scalar {
  return coefficients.map((each) => x.like(each)).reduceRight((sum, coefficient) => sum.mul(x).add(coefficient));
}
