// The same elements in the same order, under another shape.
import { dims, type Dim } from '@weft/ir-core';
import { commonShape } from '../ops/broadcasting.ts';
import { broadcastTo } from '../ops/layout.ts';
import { choose } from '../scalar/symbolic.ts';
import { isStatic, range, shapeText, type Shape } from '../shapes.ts';
import type { Explanation, TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { abbreviate, dependsOnData, NamedAxes } from './size-formulas.ts';

/**
 * The shape with as many elements as `shape` that `requested` describes, in which one size may be -1. A formula in sizes is
 * taken never to be that -1, which leaves it simple; a reshape checks that it is not negative.
 */
export function inferShape(builder: TensorBuilder, shape: Shape, requested: Shape): Dim[] {
  const explain: Explanation = (show) => `the shape ${show(shape)} can't be reshaped to ${show(requested)}`;
  const simplify = (size: Dim): Dim => builder.facts.simplify(size);
  const open = requested.indexOf(-1);
  if (open >= 0) {
    if (requested.lastIndexOf(-1) > open) builder.invalid(`only one size of ${shapeText(requested)} may be -1`);
    const others = requested.toSpliced(open, 1);
    builder.requireSizes(others);
    builder.stretches.exposeRatios(builder.scope, dims.product(shape), dims.product(others));
    const [count, known] = [dims.product(shape), dims.product(others.map(simplify))];
    if (known === 0) builder.invalid(`the -1 of ${shapeText(requested)} is ambiguous, since another size is 0`);
    if (typeof known === 'number') builder.requireEqual(dims.mod(simplify(count), known), 0, explain);
    return requested.with(open, abbreviate(builder, dims.floorDiv(simplify(count), known)));
  }
  const mayBeOpen = (size: Dim): boolean => dependsOnData(size) && !builder.isAtMost(0, size);
  if (!requested.some(mayBeOpen)) return [...requested];
  const flags = requested.map((size) => (mayBeOpen(size) ? dims.less(size, 0) : 0));
  for (const size of requested) builder.requireAtMost(-1, size, explain);
  builder.requireAtMost(dims.sum(flags), 1, explain);
  const factors = requested.map((size) =>
    mayBeOpen(size) ? abbreviate(builder, dims.max(size, dims.mul(size, -1))) : size,
  );
  builder.requireAtMost(dims.sum(flags), dims.product(factors), (show) => {
    return `the -1 of ${show(requested)} is ambiguous, since another size is 0`;
  });
  const rest = dims.floorDiv(dims.product(shape), dims.max(dims.product(factors), 1));
  return factors.map((size, axis) => abbreviate(builder, choose(flags[axis], rest, size)));
}

/** `requested`, where a 0 stands for the size that `shape` has along the same axis. */
export function copyZeros(builder: TensorBuilder, shape: Shape, requested: Shape): Dim[] {
  return requested.map((size, axis) => {
    const own = shape.at(axis);
    if (size === 0) return own ?? builder.invalid(`the shape ${shapeText(shape)} has no axis ${axis} to copy for a 0`);
    if (typeof size === 'number' || own === undefined || builder.areEqual(size, own)) return size;
    if (dependsOnData(size)) return dims.add(size, dims.mul(dims.equal(size, 0), own));
    // A size that comes from another shape is meant as itself. Where it divides the one to copy, the readings agree anyway.
    const [divisor, multiple] = [size, own].map((each) => builder.facts.simplify(each));
    if (dims.mul(dims.floorDiv(multiple, divisor), divisor) === multiple) return size;
    builder.requireAtMost(dims.min(multiple, 1), divisor, (show) => {
      return `reshaping ${show(shape)} to ${show(requested)} is not supported: a 0 that is computed from sizes would copy a size`;
    });
    return size;
  });
}

/** Merges the axes from `first` up to, but not including, `end`. If there are none, that adds an axis of size 1. */
export function flatten(x: Tensor, first = 0, end = x.rank): Tensor {
  return x.reshape(x.shape.toSpliced(first, end - first, dims.product(x.shape.slice(first, end))));
}

/** Adds axes of size 1. `axes` are those of the result, and may count from its end. */
export function unsqueeze(x: Tensor, axes: readonly Dim[]): Tensor {
  const { builder } = x;
  const { flags } = new NamedAxes(builder, axes, [...x.shape, ...axes.map(() => 1)]);
  const shape = flags.map((isNew, axis) => {
    if (isNew === 1) return 1;
    const from = dims.sub(axis, dims.sum(flags.slice(0, axis)));
    const size = dims.sum(x.shape.map((size, at) => dims.mul(dims.equal(from, at), size)));
    return isStatic(flags) ? size : abbreviate(builder, choose(isNew, 1, size));
  });
  return x.reshape(shape);
}

/** Removes axes, which must have size 1, and may count from the end. */
export function squeeze(x: Tensor, axes: readonly Dim[]): Tensor {
  const { builder, shape } = x;
  const { flags } = new NamedAxes(builder, axes, shape);
  flags.forEach((isNamed, axis) => {
    builder.requireEqual(choose(isNamed, shape[axis], 1), 1, (show) => {
      return `the axes ${show(axes)} of the shape ${show(shape)} can't be removed, since a size is not 1`;
    });
  });
  return withoutAxes(x, flags, x.rank - axes.length);
}

/** Removes every axis of size 1. That must leave `rank` of them, which is checked where it depends on dynamic sizes. */
export function squeezeAll(x: Tensor, rank = x.shape.filter((size) => size !== 1).length): Tensor {
  const { builder, shape } = x;
  const flags = shape.map((size) => dims.equal(builder.facts.simplify(size), 1));
  builder.requireEqual(dims.sum(flags), x.rank - rank, (show) => {
    return `removing each axis of size 1 from ${show(shape)} must leave rank ${rank}; name the axes to remove`;
  });
  const kept = shape.filter((size) => size !== 1);
  return kept.length === rank ? x.reshape(kept) : withoutAxes(x, flags, rank);
}

function withoutAxes(x: Tensor, flags: readonly Dim[], rank: number): Tensor {
  if (isStatic(flags)) return x.reshape(x.shape.filter((_, axis) => flags[axis] === 0));
  const places = flags.map((isGone, axis) => choose(isGone, -1, dims.sub(axis, dims.sum(flags.slice(0, axis)))));
  const sizeAt = (to: number): Dim =>
    dims.sum(x.shape.map((size, axis) => dims.mul(dims.equal(places[axis], to), size)));
  return x.reshape(range(rank).map((to) => abbreviate(x.builder, dims.max(sizeAt(to), 0))));
}

/** Broadcasts `x` and `requested` against each other. Only where two dynamic sizes meet does the builder's rule apply. */
export function expandBothWays(x: Tensor, requested: Shape): Tensor {
  const { builder } = x;
  const rank = Math.max(x.rank, requested.length);
  const explain: Explanation = (show) => `the shape ${show(x.shape)} can't be expanded to ${show(requested)}`;
  builder.requireSizes(requested);
  const shape = range(rank).map((axis) => {
    const [own, size] = [x.shape.at(axis - rank) ?? 1, requested.at(axis - rank) ?? 1];
    if (own === 1) return abbreviate(builder, size);
    if (size === 1 || builder.areEqual(own, size)) return own;
    if (typeof size === 'number') return size;
    if (typeof own !== 'number' && !dependsOnData(size)) {
      const [common] = commonShape(builder, [[size], [own]]);
      if (!builder.broadcasting.isStrict) builder.requireStretchable(size, common, explain);
      return common;
    }
    const widest = typeof own === 'number' ? own : abbreviate(builder, choose(dims.equal(own, 1), size, own));
    builder.requireAtMost(1, dims.max(dims.equal(size, 1), dims.equal(size, widest)), explain);
    return widest;
  });
  return broadcastTo(x, shape);
}
