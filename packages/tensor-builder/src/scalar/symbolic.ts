// Decides when integer arithmetic may stay symbolic. A `Dim` is exact, whereas an integer type wraps around.
import { dims, type Dim } from '@weft/ir-core';
import { domainOf, rangeOf, realTypeOf, type ElementType } from '../element-types.ts';
import { isSize } from '../size-facts.ts';
import type { Explanation } from '../tensor-builder.ts';
import type { Scalar } from './scalar.ts';

/**
 * Any sum of sizes could overflow in principle, and yet shape arithmetic must fold. So it stays a formula if it fits
 * 32 bits for sizes of this magnitude. That admits a product of three sizes, and leaves a hash of one to a kernel.
 */
const TYPICAL_SIZE = 256;
/** A sum or a product is right once it is wrapped, but a quotient or a comparison is not. Those allow for larger sizes. */
const LARGE_SIZE = 2 ** 15;
/** No shape needs a larger formula. Without limits, a long computation on a loop's counter would take quadratic time. */
const MAX_TERMS = 32;
const MAX_PARTS = 128;

/** Whether a scalar of `type` can stand for exactly `dim`, which a kernel may have to compute in 32 bits. */
export function isRepresentable(dim: Dim, type: ElementType): boolean {
  if (typeof dim === 'number') return Number.isSafeInteger(dim);
  const magnitudes = magnitudesOf(dim, TYPICAL_SIZE);
  if (dim.terms.length > MAX_TERMS || magnitudes.length > MAX_PARTS) return false;
  if (type.kind === 'index') return true;
  if (Math.max(...magnitudes) > dims.MAX_SIZE) return false;
  const real = realTypeOf(type);
  const [least, greatest] = rangeOf(real);
  return real.width >= 32 ? domainOf(type) === 'signed' || dim.min >= 0 : dim.min >= least && dim.max <= greatest;
}

/** Whether `dim` fits 32 bits for all but the largest sizes. If not, a kernel should compute with it, and wrap. */
export function isModerate(dim: Dim): boolean {
  return typeof dim === 'number' || Math.max(...magnitudesOf(dim, LARGE_SIZE)) <= dims.MAX_SIZE;
}

/** The value of an integer that is constant or symbolic. Where that could have wrapped around, a call checks that it has not. */
export function checkedDimOf({ builder, dim, type }: Scalar): Dim | undefined {
  if (typeof dim !== 'object' || realTypeOf(type).width !== 32) return dim;
  const [least, greatest] = rangeOf(realTypeOf(type)).map(Number);
  const explain: Explanation = (show) => `arithmetic on sizes gives ${show(dim)}, which overflows ${type.text}`;
  builder.requireAtMost(least, dim, explain);
  builder.requireAtMost(dim, greatest, explain);
  return dim;
}

/** The values of all the integers, unless one is not known or is likely to have wrapped around. */
export function exactDimsOf(...scalars: Scalar[]): Dim[] | undefined {
  const isUsable = ({ dim, type }: Scalar): boolean =>
    dim !== undefined && (realTypeOf(type).width !== 32 || isModerate(dim));
  return scalars.every(isUsable) ? scalars.map((scalar) => checkedDimOf(scalar) as Dim) : undefined;
}

/** A bound on each part of `dim`, if no size is greater than `size`. */
function magnitudesOf(dim: Dim, size: number): number[] {
  const magnitudes = new Map<dims.Atom | dims.Expression, number>();
  const evaluator: dims.Evaluator<number> = {
    constant: Math.abs,
    symbol: (atom) => (isSize(atom) ? size : Math.max(-atom.min, atom.max)),
    add: (a, b) => a + b,
    mul: (a, b) => a * b,
    floordiv: (a) => a,
    mod: (_, b) => b,
    min: Math.max,
    max: Math.max,
  };
  dims.evaluate(dim, evaluator, magnitudes);
  return [...magnitudes.values()];
}

/** `whenTrue` where `condition` is 1, and `whenFalse` where it is 0. */
export function choose(condition: Dim, whenTrue: Dim, whenFalse: Dim): Dim {
  return dims.add(whenFalse, dims.mul(condition, dims.sub(whenTrue, whenFalse)));
}

/** The quotient rounded toward zero, and -1 for a divisor of zero. The divisor must not be negative. */
export function truncatedQuotient(a: Dim, b: Dim): Dim | undefined {
  if (!dims.isAtMost(0, b)) return undefined;
  const divide = (dividend: Dim): Dim => dims.floorDiv(dims.max(dividend, 0), dims.max(b, 1));
  return choose(dims.less(0, b), dims.sub(divide(a), divide(dims.mul(a, -1))), -1);
}

export function truncatedRemainder(a: Dim, b: Dim): Dim | undefined {
  if (dims.isAtMost(0, a) && dims.isAtMost(1, b)) return dims.mod(a, b);
  const quotient = truncatedQuotient(a, b);
  return quotient === undefined ? undefined : dims.sub(a, dims.mul(quotient, b));
}
