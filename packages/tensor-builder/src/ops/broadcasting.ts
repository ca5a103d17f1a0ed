// The shape that several shapes broadcast to, and the rule for a dynamic size that might be 1.
import { dims, type Dim } from '@weft/ir-core';
import { range, shapeText, type Shape } from '../shapes.ts';
import type { SizeSource } from '../size-facts.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { broadcastTo } from './layout.ts';

/** The rule for a dynamic size that meets another size. */
export interface Broadcasting {
  /** Whether a dynamic size must equal the size that it meets. If not, it may also be 1, and is read with a stride of 0 or 1. */
  readonly isStrict: boolean;
  /** Ends the message of a strict check that fails at run time. */
  readonly advice?: string;
}

interface UnitSource extends SizeSource {
  readonly mayBeUnit?: boolean;
}

/** A size that broadcasts if it is 1, even under the strict rule: that of an axis which may have been reduced. */
export function perhapsUnit(builder: TensorBuilder, size: Dim): Dim {
  if (typeof size === 'number') return size;
  return dims.symbol({ value: builder.host.index(size), isSize: true, mayBeUnit: true } satisfies UnitSource);
}

function mayBeUnit(size: Dim): boolean {
  const atom = dims.asAtom(size);
  return atom?.kind === 'symbol' && (atom.source as UnitSource).mayBeUnit === true;
}

export function shapesOf(tensors: readonly Tensor[]): Shape[] {
  return tensors.map(({ shape }) => shape);
}

/** The shape that NumPy broadcasts these to, under the builder's rule. Give it to `stretch`, which completes the checks. */
export function commonShape(builder: TensorBuilder, shapes: readonly Shape[]): Shape {
  if (!builder.broadcasting.isStrict) return widestShape(builder, shapes);
  return shapes.reduce((common, shape) => {
    const [long, short] = common.length >= shape.length ? [common, shape] : [shape, common];
    return long.map((size, axis) => {
      const other = short[axis - (long.length - short.length)] ?? 1;
      if (size === other || size === 1 || other === 1) return size === 1 ? other : size;
      if (mayBeUnit(size) !== mayBeUnit(other)) return mayBeUnit(size) ? other : size;
      if (mayBeUnit(size)) return perhapsUnit(builder, widestShape(builder, [[size], [other]])[0]);
      return requireMatch(builder, [common, shape], axis - long.length, size, other);
    });
  });
}

/** The same, where any dynamic size may turn out to be 1. Nothing is checked. */
export function widestShape(builder: TensorBuilder, shapes: readonly Shape[]): Shape {
  const rank = Math.max(...shapes.map(({ length }) => length));
  const wider = (a: Dim, b: Dim): Dim => {
    if (a === 1 || b === 1) return a === 1 ? b : a;
    if (typeof a === 'number' || builder.areEqual(a, b)) return a;
    return typeof b === 'number' ? b : builder.stretches.join(builder.scope, a, b);
  };
  return range(rank).map((axis) => shapes.map((shape) => shape.at(axis - rank) ?? 1).reduce(wider));
}

/** Broadcasts `x` to `shape` with the last axes aligned, under the builder's rule. */
export function stretch(x: Tensor, shape: Shape): Tensor {
  const { builder } = x;
  const added = shape.length - x.rank;
  if (added < 0) builder.invalid(`the shape ${shapeText(x.shape)} can't be broadcast to ${shapeText(shape)}`);
  builder.requireSizes(shape);
  if (!builder.broadcasting.isStrict || x.shape.some(mayBeUnit)) return broadcastTo(x, shape);
  const sizes = shape.map((size, axis) => {
    const own = x.shape[axis - added] ?? 1;
    return own === 1 ? size : requireMatch(builder, [x.shape, shape], axis - shape.length, own, size);
  });
  return aligning(x, sizes);
}

/** `x` broadcast to the `commonShape` of it and others. */
export function aligning(x: Tensor, shape: Shape): Tensor {
  if (!x.builder.broadcasting.isStrict || x.shape.some(mayBeUnit)) return broadcastTo(x, shape);
  const added = shape.length - x.rank;
  const axes = x.shape.map((size, axis) => (size === 1 && shape[added + axis] !== 1 ? -1 : added + axis));
  return added === 0 && !axes.includes(-1) ? x : x.expanded(shape, axes);
}

/** `fromEnd` is the axis at which the sizes `a` and `b` meet, and is negative. */
function requireMatch(builder: TensorBuilder, [one, other]: readonly Shape[], fromEnd: number, a: Dim, b: Dim): Dim {
  const { advice } = builder.broadcasting;
  const isDynamic = typeof a !== 'number' || typeof b !== 'number';
  return builder.requireEqual(a, b, (show) => {
    const fault = `the shapes ${show(one)} and ${show(other)} don't match`;
    if (!advice || !isDynamic) return fault;
    return `${fault}: dim ${one.length + fromEnd} of the first must equal dim ${other.length + fromEnd} of the second. ${advice}`;
  });
}
