// The tensors of a random graph: their types, and random contents for them.
import { integerRange, tensorFromValues, type ElementType, type Tensor } from '@weft/module-format';
import { INTEGRAL, isFloat, type Accuracy } from './accuracy.ts';
import { range, type Random } from './random.ts';

/** How many times each program is called. */
export const CALLS = 2;

/** A size that changes from call to call. */
export interface DynamicSize {
  readonly byCall: readonly number[];
}

export type Size = number | DynamicSize;

export interface Shaped {
  readonly type: ElementType;
  readonly shape: readonly Size[];
}

/** An SSA value. */
export interface Node extends Shaped, Accuracy {
  readonly name: string;
}

/** The accuracy of random floats. */
export const QUARTERS: Accuracy = { bound: 2, grain: 1 / 4, error: 0 };

export function isStatic(shape: readonly Size[]): shape is readonly number[] {
  return shape.every((size) => typeof size === 'number');
}

export function sameShape(a: readonly Size[], b: readonly Size[]): boolean {
  return a.length === b.length && a.every((size, axis) => size === b[axis]);
}

function sizesOf(size: Size): readonly number[] {
  return typeof size === 'number' ? [size] : size.byCall;
}

/** The size that `formula` makes of others. It is dynamic if any of them is, and new unless it is one of them. */
export function derived(sizes: readonly Size[], formula: (...values: number[]) => number): Size {
  if (isStatic(sizes)) return formula(...sizes);
  const byCall = range(CALLS).map((call) => formula(...sizesIn(sizes, call)));
  return sizes.find((size) => typeof size !== 'number' && `${size.byCall}` === `${byCall}`) ?? { byCall };
}

function sizesIn(shape: readonly Size[], call: number): number[] {
  return shape.map((size) => (typeof size === 'number' ? size : size.byCall[call]));
}

export function leastOf(size: Size): number {
  return Math.min(...sizesOf(size));
}

/** The most elements that a shape has in any call. Empty axes count as 1, since reducing them leaves the rest. */
export function volume(shape: readonly Size[]): number {
  return shape.reduce<number>((count, size) => count * Math.max(1, ...sizesOf(size)), 1);
}

export function mayBeEmpty(shape: readonly Size[]): boolean {
  return shape.some((size) => sizesOf(size).includes(0));
}

export function typeText({ type, shape }: Shaped): string {
  return `tensor<${[...shape.map((size) => (typeof size === 'number' ? size : '?')), type].join('x')}>`;
}

export function typesText(values: readonly Shaped[]): string {
  return values.map(typeText).join(', ');
}

export function namesText(values: readonly Node[]): string {
  return values.map(({ name }) => name).join(', ');
}

/** Draws one element. */
export type Distribution = (random: Random) => number | bigint;

export function between(least: number, greatest: number): Distribution {
  return (random) => random.between(least, greatest);
}

/** Floats are `QUARTERS`. Integers are mostly small, and sometimes extreme or arbitrary. */
export function usualValues(type: ElementType): Distribution {
  const [least, greatest] = integerRange(type) ?? [];
  if (least === undefined || greatest === undefined) return (random) => random.between(-8, 8) / 4;
  return (random) => {
    if (type !== 'i1' && random.chance(0.8)) return random.between(least < 0n ? -9 : 0, 9);
    const arbitrary = least + (((BigInt(random.word()) << 32n) | BigInt(random.word())) % (greatest - least + 1n));
    return random.pick([least, greatest, arbitrary, arbitrary]);
  };
}

export function usualAccuracy(type: ElementType): Accuracy {
  return isFloat(type) ? QUARTERS : INTEGRAL;
}

export function randomTensor(random: Random, { type, shape }: Shaped, values: Distribution, call: number): Tensor {
  const sizes = sizesIn(shape, call);
  const elements = range(sizes.reduce((a, b) => a * b, 1)).map(() => values(random));
  return tensorFromValues(type, sizes, elements);
}

export function literal(type: ElementType, value: number | bigint): string {
  if (type === 'i1') return `${Boolean(value)}`;
  return isFloat(type) ? Number(value).toExponential(16).replace(/0+e/, '0e') : `${value}`;
}

export function randomLiteral(
  random: Random,
  type: ElementType,
  shape: readonly number[],
  values: Distribution,
): string {
  if (shape.includes(0)) return '';
  if (shape.length === 0) return literal(type, values(random));
  return `[${range(shape[0]).map(() => randomLiteral(random, type, shape.slice(1), values))}]`;
}
