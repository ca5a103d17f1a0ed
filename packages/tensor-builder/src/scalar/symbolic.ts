// Decides when integer arithmetic may stay symbolic. A `Dim` is exact, whereas an integer type wraps around.
import { dims, type Dim } from '@weft/ir-core';
import { domainOf, rangeOf, realTypeOf, type ElementType } from '../element-types.ts';
import { isSize } from '../size-facts.ts';

/**
 * Any sum of sizes could overflow in principle, and yet shape arithmetic must fold. So it is taken not to overflow if it
 * fits 32 bits for sizes of this magnitude. That admits a product of three sizes, and leaves a hash of one to a kernel.
 */
const TYPICAL_SIZE = 256;
/** Products of sums grow exponentially. No shape needs more terms than this. */
const MAX_TERMS = 32;

/** Whether a scalar of `type` can stand for exactly `dim`. */
export function isRepresentable(dim: Dim, type: ElementType): boolean {
  if (typeof dim === 'number') return Number.isSafeInteger(dim);
  if (dim.terms.length > MAX_TERMS) return false;
  if (type.kind === 'index') return true;
  const real = realTypeOf(type);
  const [least, greatest] = rangeOf(real);
  if (Math.max(-dim.min, dim.max) <= Number.MAX_SAFE_INTEGER && dim.min >= least && dim.max <= greatest) return true;
  return real.width >= 32 && (domainOf(type) === 'signed' || dim.min >= 0) && typicalMagnitude(dim) <= dims.MAX_SIZE;
}

function typicalMagnitude(dim: Dim): number {
  return dims.evaluate<number>(dim, {
    constant: Math.abs,
    symbol: (atom) => (isSize(atom) ? TYPICAL_SIZE : Math.max(-atom.min, atom.max)),
    add: (a, b) => a + b,
    mul: (a, b) => a * b,
    floordiv: (a) => a,
    mod: (_, b) => b,
    min: Math.max,
    max: Math.max,
  });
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
