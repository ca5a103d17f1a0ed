// The sizes of a random program's tensors, some of which change from call to call.
import { range, type Random } from '../random.ts';

/** How many times each program is called. */
export const CALLS = 2;

/** Two dims are known to be equal only if they are the same object. */
export interface DynamicSize {
  readonly byCall: readonly number[];
}

export type Size = number | DynamicSize;

export function isStatic(shape: readonly Size[]): shape is readonly number[] {
  return shape.every((size) => typeof size === 'number');
}

export function sameShape(a: readonly Size[], b: readonly Size[]): boolean {
  return a.length === b.length && a.every((size, axis) => size === b[axis]);
}

/** The size that `formula` makes of others. It is dynamic if any of them is, and new unless it is one of them. */
export function derived(sizes: readonly Size[], formula: (...values: number[]) => number): Size {
  if (isStatic(sizes)) return formula(...sizes);
  const byCall = range(CALLS).map((call) => formula(...sizesIn(sizes, call)));
  return sizes.find((size) => typeof size !== 'number' && `${size.byCall}` === `${byCall}`) ?? { byCall };
}

export function sumOf(sizes: readonly Size[]): Size {
  return derived(sizes, (...values) => values.reduce((a, b) => a + b, 0));
}

export function productOf(sizes: readonly Size[]): Size {
  return derived(sizes, (...values) => values.reduce((a, b) => a * b, 1));
}

export function sizesIn(shape: readonly Size[], call: number): number[] {
  return shape.map((size) => (typeof size === 'number' ? size : size.byCall[call]));
}

function valuesOf(size: Size): readonly number[] {
  return typeof size === 'number' ? [size] : size.byCall;
}

export function leastOf(size: Size): number {
  return Math.min(...valuesOf(size));
}

/** The most elements that a shape has in any call. Empty axes count as 1, since reducing them leaves the rest. */
export function volume(shape: readonly Size[]): number {
  return shape.reduce<number>((count, size) => count * Math.max(1, ...valuesOf(size)), 1);
}

export function mayBeEmpty(shape: readonly Size[]): boolean {
  return shape.some((size) => leastOf(size) === 0);
}

export function divisorsOf(size: number): number[] {
  return range(size + 1).filter((each) => size % each === 0);
}

/** Another shape with as many elements: static sizes are split into factors, perhaps reordered, and some neighbours merged. */
export function regrouped(random: Random, shape: readonly Size[]): Size[] {
  const factors = shape.flatMap((size): Size[] => {
    if (typeof size !== 'number' || size === 0 || random.chance(0.4)) return [size];
    const factor = random.pick(divisorsOf(size));
    return [factor, size / factor];
  });
  const result: Size[] = random.chance(0.2) ? [1] : [];
  for (const size of random.chance(0.3) ? random.shuffle(factors) : factors) {
    const last = result.at(-1);
    if (last !== undefined && (result.length > 3 || random.chance(0.4)))
      result[result.length - 1] = productOf([last, size]);
    else result.push(size);
  }
  return result;
}

/** What is left of a tensor's shape once `axes` are reduced. */
export function reducedShape(x: { readonly shape: readonly Size[] }, axes: readonly number[], keeps = true): Size[] {
  return x.shape.flatMap((size, axis) => (!axes.includes(axis) ? [size] : keeps ? [1] : []));
}

/** Where a long product of floats overflows depends on the order of its factors, so only short ones can be judged. */
export function areFewFactors(shape: readonly Size[], axes: readonly number[]): boolean {
  return volume(axes.map((axis) => shape[axis] ?? 1)) <= 9;
}
