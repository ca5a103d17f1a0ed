// What is known of a tensor's values, whatever order a compiler adds them in and wherever it fuses or rounds.
//
// Inputs are small multiples of 1/4, so most sums and products are exact, and must agree exactly. Other values carry a
// bound on their error, which is then their tolerance. Only exact values reach ops that jump, such as comparisons.
import type { ElementType } from '@weft/module-format';

export interface Accuracy {
  /** No value is larger in magnitude. */
  readonly bound: number;
  /** Each value is a multiple of this power of two, or 0 where none is known. */
  readonly grain: number;
  /** No correct result is further from the true value. */
  readonly error: number;
}

/** That of any integer tensor: integer arithmetic is always exact, so nothing more need be known. */
export const INTEGRAL: Accuracy = { bound: 0, grain: 1, error: 0 };

const SIGNIFICANT_BITS: Partial<Record<ElementType, number>> = { bf16: 8, f16: 11, f32: 24, f64: 53 };

/** The spacing of `f16` at its least normal number is the coarsest underflow of any type. */
const [FINEST_GRAIN, LEAST_NORMAL] = [2 ** -24, 2 ** -14];

export function isFloat(type: ElementType): boolean {
  return type in SIGNIFICANT_BITS;
}

function roundoff(type: ElementType): number {
  return 2 ** -(SIGNIFICANT_BITS[type] ?? Infinity);
}

/** `ideal` after rounding to `type`, following `steps` roundings in the type that kernels compute it in. */
export function rounded(type: ElementType, ideal: Accuracy, steps = 0): Accuracy {
  if (!isFloat(type)) return INTEGRAL;
  const { bound, grain, error } = ideal;
  if (error === 0 && grain >= FINEST_GRAIN && bound * roundoff(type) <= grain) return ideal;
  const relative = roundoff(type) + steps * roundoff(type === 'f64' ? 'f64' : 'f32');
  return { bound, grain: 0, error: error + relative * Math.max(bound + error, LEAST_NORMAL) };
}

/** Each element is taken from one of `parts`. */
export function anyOf(...parts: readonly Accuracy[]): Accuracy {
  return {
    bound: Math.max(...parts.map(({ bound }) => bound)),
    grain: Math.min(...parts.map(({ grain }) => grain)),
    error: Math.max(...parts.map(({ error }) => error)),
  };
}

export function sum(a: Accuracy, b: Accuracy): Accuracy {
  return { bound: a.bound + b.bound, grain: Math.min(a.grain, b.grain), error: a.error + b.error };
}

export function product(a: Accuracy, b: Accuracy): Accuracy {
  const error = a.error * b.bound + b.error * a.bound + a.error * b.error;
  return { bound: a.bound * b.bound, grain: a.grain * b.grain, error };
}

/** A sum of up to `count` terms, in any order. Roundings cancel as a random walk does, and partial sums are smaller still. */
export function total(type: ElementType, { bound, grain, error }: Accuracy, count: number): Accuracy {
  const terms = Math.max(count, 1);
  return rounded(type, { bound: bound * terms, grain, error: error * terms }, Math.sqrt(terms) + 1);
}

/** The result of a library function that is at most `bound`, and whose slope is at most `slope`. */
export function smooth(type: ElementType, { error }: Accuracy, bound: number, slope: number): Accuracy {
  return rounded(type, { bound, grain: 0, error: error * slope }, 8);
}
