// Queries on shapes and on lists of axes.
import { checkLimit, dims, type Dim } from '@weft/ir-core';
import type { TensorBuilder } from './tensor-builder.ts';

/** A size for each axis: a number, or a symbolic one. */
export type Shape = readonly Dim[];

/** The most elements that a tensor may have and still be folded one element at a time. Shapes fit with room to spare. */
const MAX_LISTED = 32;

/** 0, 1, and so on below `count`. */
export function range(count: number): number[] {
  checkLimit('unrolledItems', count);
  const numbers = [];
  for (let number = 0; number < count; number++) numbers.push(number);
  return numbers;
}

/** Whether every size is a number. */
export function isStatic(shape: Shape): shape is readonly number[] {
  return shape.every((size) => typeof size === 'number');
}

export function isSmall(shape: Shape): shape is readonly number[] {
  return isStatic(shape) && shape.reduce((count, size) => count * size, 1) <= MAX_LISTED;
}

/** Whether two lists hold the very same sizes, rather than sizes that turn out equal. */
export function areIdentical(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((size, axis) => size === b[axis]);
}

/** Every position in `shape`, in row-major order. */
export function positionsOf(shape: readonly number[]): number[][] {
  if (shape.includes(0)) return [];
  checkLimit(
    'unrolledItems',
    shape.reduce((count, size) => count * size, 1),
  );
  return shape.reduce<number[][]>(
    (outer, size) => outer.flatMap((position) => range(size).map((at) => [...position, at])),
    [[]],
  );
}

/** The row-major ordinal of a position. */
export function ordinalOf(position: Shape, shape: Shape): Dim {
  return position.reduce<Dim>((outer, at, axis) => dims.add(dims.mul(outer, shape[axis]), at), 0);
}

/** The axes below `rank` that are not among `axes`. */
export function otherAxes(rank: number, axes: readonly number[]): number[] {
  return range(rank).filter((axis) => !axes.includes(axis));
}

/** `[2, ?, 3]`. */
export function shapeText(shape: Shape): string {
  return `[${shape.map((size) => (typeof size === 'number' ? size : '?')).join(', ')}]`;
}

/** An axis of `rank` of them, which counts from the end if it is negative. */
export function normaliseAxis(builder: TensorBuilder, axis: number, rank: number): number {
  if (!Number.isInteger(axis) || axis < -rank || axis >= rank)
    builder.invalid(`axis ${axis} is out of range for a tensor of rank ${rank}`);
  return axis < 0 ? axis + rank : axis;
}

/** Refuses `axes` unless they are distinct axes of `shape`. */
export function checkAxes(builder: TensorBuilder, axes: readonly number[], shape: Shape): void {
  axes.forEach((axis, at) => {
    if (!(axis in shape)) builder.invalid(`the shape ${shapeText(shape)} has no axis ${axis}`);
    if (axes.indexOf(axis) < at) builder.invalid(`axis ${axis} of the shape ${shapeText(shape)} is named twice`);
  });
}

/** Refuses each of the named lists that lacks exactly one entry for each axis of `shape`. */
export function checkPerAxis(
  builder: TensorBuilder,
  shape: Shape,
  lists: Readonly<Record<string, readonly unknown[]>>,
): void {
  for (const [name, { length }] of Object.entries(lists)) {
    if (length !== shape.length) {
      builder.invalid(`the shape ${shapeText(shape)} needs ${shape.length} ${name}, but there are ${length}`);
    }
  }
}
