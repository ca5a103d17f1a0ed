// The same elements in another arrangement: reshapes, transposes, reversals and broadcasts.
import { dims, type Dim } from '@weft/ir-core';
import {
  areIdentical,
  checkAxes,
  checkPerAxis,
  isSmall,
  positionsOf,
  range,
  shapeText,
  type Shape,
} from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { generate } from './elementwise.ts';
import { extract } from './slicing.ts';

/** Checks that `x` has `shape`, now or at run time, and describes it by the simpler sizes. */
export function conform(x: Tensor, shape: Shape): Tensor {
  if (areIdentical(x.shape, shape)) return x;
  return x.withShape(
    x.builder.requireEqualShapes(
      shape,
      x.shape,
      (show) => `expected the shape ${show(shape)}, but found ${show(x.shape)}`,
    ),
  );
}

/** `x` under another shape, if all its elements are one. */
export function uniformly(x: Tensor, shape: Shape): Tensor | undefined {
  const { builder, contents, splat } = x;
  if (shape.includes(0)) return builder.full(shape, 0, x.type);
  if (splat) return Tensor.filled(shape, Tensor.of(splat));
  if (contents.kind !== 'broadcast' || contents.source.shape.some((size) => size !== 1)) return undefined;
  const axes = contents.axes.map(() => -1);
  return contents.source.expanded(shape, axes);
}

/** The same elements in row-major order. */
export function reshape(x: Tensor, requested: Shape): Tensor {
  const { builder } = x;
  const shape = builder.broadcasting.isStrict ? requested : inOwnTerms(x, requested);
  if (areIdentical(x.shape, shape)) return x;
  builder.requireSizes(shape);
  builder.requireEqual(dims.product(x.shape), dims.product(shape), (show) => {
    return `the shape ${show(x.shape)} can't be reshaped to ${show(shape)}`;
  });
  return x.mapParts((part) => {
    const uniform = uniformly(part, shape);
    if (uniform) return uniform;
    if (isSmall(shape) && isSmall(x.shape) && (part.isKnown || builder.isInKernel)) {
      const elements = positionsOf(x.shape).map((position) => part.at(position));
      return Tensor.listed(shape, elements);
    }
    const axes = part.contents.kind === 'broadcast' ? axesApartFromUnits(part, shape) : undefined;
    return axes ? part.expanded(shape, axes) : Tensor.stored(builder, part.reshapedValue(shape), part.type, shape);
  });
}

/**
 * `shape`, with the sizes of `x` for those that equal them. Without strict shapes, sizes turn out equal only as ops meet
 * them, and later passes can follow an axis through a reshape only if it is spelt the same on both sides.
 */
function inOwnTerms({ builder, shape: own }: Tensor, shape: Shape): Shape {
  const unused = own.filter((size) => typeof size !== 'number');
  return shape.map((size) => {
    const at = typeof size === 'number' ? -1 : unused.findIndex((each) => builder.areEqual(each, size));
    return at < 0 ? size : unused.splice(at, 1)[0];
  });
}

/** Where each axis of `x` goes, if `shape` differs from its own only by axes of size 1. A broadcast then stays lazy. */
function axesApartFromUnits(x: Tensor, shape: Shape): number[] | undefined {
  const [from, to] = [x.shape, shape].map((sizes) => range(sizes.length).filter((axis) => sizes[axis] !== 1));
  if (from.length !== to.length || from.some((axis, at) => !x.builder.areEqual(x.shape[axis], shape[to[at]])))
    return undefined;
  return x.shape.map((_, axis) => to[from.indexOf(axis)] ?? -1);
}

/** Axis `i` of the result is axis `permutation[i]` of `x`. */
export function transpose(x: Tensor, permutation: readonly number[]): Tensor {
  checkPerAxis(x.builder, x.shape, { 'axes in a permutation': permutation });
  checkAxes(x.builder, permutation, x.shape);
  if (permutation.every((from, to) => from === to)) return x;
  const shape = permutation.map((axis) => x.shape[axis]);
  const inverse = permutation.map((_, axis) => permutation.indexOf(axis));
  return x.mapParts((part) => {
    if (part.contents.kind === 'broadcast') return part.expanded(shape, inverse);
    return generate(x.builder, shape, (position) => part.at(inverse.map((axis) => position[axis])));
  });
}

/** The elements in the opposite order along each of the axes. */
export function reverse(x: Tensor, axes: readonly number[]): Tensor {
  checkAxes(x.builder, axes, x.shape);
  return x.mapParts((part) =>
    generate(x.builder, x.shape, (position) =>
      part.at(position.map((at, axis) => (axes.includes(axis) ? at.like(dims.sub(x.shape[axis], 1)).sub(at) : at))),
    ),
  );
}

/** Axis `i` of `x` becomes axis `axes[i]` of the result. Its size must be 1, or that of the result. */
export function broadcast(x: Tensor, shape: Shape, axes: readonly number[]): Tensor {
  const { builder } = x;
  checkPerAxis(builder, x.shape, { 'axes to broadcast to': axes });
  checkAxes(builder, axes, shape);
  builder.requireSizes(shape);
  const explain = (show: (sizes: Shape) => string): string =>
    `the shape ${show(x.shape)} can't be broadcast to ${show(shape)} along the axes [${axes.join(', ')}]`;
  const sizes = [...shape];
  const strides = x.shape.map((): Dim => 1);
  x.shape.forEach((size, from) => {
    const to = axes[from];
    if (size === 1) return;
    if (typeof size === 'number' || shape[to] === 1 || builder.areEqual(size, shape[to]) || dims.isAtMost(2, size)) {
      sizes[to] = builder.requireEqual(shape[to], size, explain);
    } else {
      builder.requireStretchable(size, shape[to], explain);
      strides[from] = dims.less(1, size);
    }
  });
  // A size that may turn out to be 1 is a slice with a stride of 0 or 1, which kernels read through without a copy.
  const stretched = x.shape.map((size, from) => (strides[from] === 1 ? size : shape[axes[from]]));
  const isDecided = strides.every((stride) => stride === 1);
  const source = isDecided ? x : extract(x, { offsets: strides.map(() => 0), sizes: stretched, strides });
  const kept = axes.map((to, from) => (x.shape[from] === 1 && sizes[to] !== 1 ? -1 : to));
  return source.expanded(sizes, kept);
}

/** Broadcasts as NumPy does, with the last axes aligned. */
export function broadcastTo(x: Tensor, shape: Shape): Tensor {
  if (x.rank > shape.length)
    x.builder.invalid(`the shape ${shapeText(x.shape)} can't be broadcast to ${shapeText(shape)}`);
  return broadcast(x, shape, range(shape.length).slice(shape.length - x.rank));
}

/** Checks that the tensors have one shape, and describes them all by the same sizes. */
export function ofOneShape(tensors: readonly Tensor[]): Tensor[] {
  const [first] = tensors;
  const common = tensors.reduce(
    (sizes: Shape, { builder, shape }) =>
      builder.requireEqualShapes(
        sizes,
        shape,
        (show) => `the shapes ${show(first.shape)} and ${show(shape)} must be equal`,
      ),
    first.shape,
  );
  return tensors.map((tensor) => tensor.withShape(common));
}
