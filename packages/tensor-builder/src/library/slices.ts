// Parts of a tensor along its axes, by Python's rules for positions, and tensors put together from parts.
import { dims, type Dim } from '@weft/ir-core';
import { generate } from '../ops/elementwise.ts';
import { conform, ofOneShape } from '../ops/layout.ts';
import { concat } from '../ops/padding.ts';
import { extract, insert, type Window } from '../ops/slicing.ts';
import { choose } from '../scalar/symbolic.ts';
import { normaliseAxis, range, type Shape } from '../shapes.ts';
import type { Explanation, TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { abbreviate, dependsOnData, fromStart, greater, lesser } from './size-formulas.ts';
import { unsqueeze } from './views.ts';

/** `start` and `end` count from the end if they are negative, and are clamped to the axis. `step` may be negative. */
export interface SliceBounds {
  readonly start?: Dim;
  readonly end?: Dim;
  readonly step?: Dim;
}

interface Run {
  readonly first: Dim;
  readonly count: Dim;
  readonly step: Dim;
}

/** Where `position` lies once it counts from the start, if it is kept from `least` to `size + least`. */
function clamped(builder: TensorBuilder, position: Dim, size: Dim, least: number): Dim {
  const greatest = dims.add(size, least);
  if (typeof position === 'number' && Math.abs(position) >= dims.MAX_SIZE) return position < 0 ? least : greatest;
  const placed = fromStart(builder, position, size);
  if (builder.isAtMost(position, -1)) return greater(builder, placed, least);
  return lesser(builder, greater(builder, placed, least), greatest);
}

function forward(builder: TensorBuilder, size: Dim, start: Dim, end: Dim): [first: Dim, length: Dim] {
  const [first, last] = [start, end].map((position) => clamped(builder, position, size, 0));
  // The start need not be clamped at both ends to find the length, and the formula is simpler if it is not.
  let length = dims.sub(last, first);
  if (builder.isAtMost(0, start)) length = dims.sub(last, start);
  else if (builder.isAtMost(start, -1) && first !== 0)
    length = lesser(builder, last, dims.sub(last, dims.add(size, start)));
  return [first, greater(builder, length, 0)];
}

/** As in ONNX, and unlike in Python, a start that lies before the axis takes its first element. */
function backward(builder: TensorBuilder, size: Dim, start: Dim, end: Dim): [first: Dim, length: Dim] {
  const first = greater(builder, clamped(builder, start, size, -1), lesser(builder, dims.sub(size, 1), 0));
  return [first, greater(builder, dims.sub(first, clamped(builder, end, size, -1)), 0)];
}

function runOf(builder: TensorBuilder, whole: Dim, bounds: SliceBounds): Run {
  const simplify = (dim: Dim): Dim => builder.facts.simplify(dim);
  const [size, start, end, step] = [whole, bounds.start ?? 0, bounds.end ?? dims.MAX_SIZE, bounds.step ?? 1].map(
    simplify,
  );
  if (start === 0 && step === 1 && builder.isAtMost(size, end)) return { first: 0, count: whole, step };
  const stride = greater(builder, step, dims.mul(step, -1));
  builder.requireAtMost(1, stride, () => "a slice's step must not be 0");
  const isBackward = builder.isAtMost(0, step) ? 0 : dims.less(step, 0);
  const short = (dim: Dim): Dim => abbreviate(builder, dim, -1);
  const [ahead, back] = [forward, backward].map((run, which) => {
    return isBackward === 1 - which ? [0, 0] : run(builder, size, start, end).map(short);
  });
  const [first, length] = [0, 1].map((at) => choose(isBackward, back[at], ahead[at]));
  const count = dims.ceilDiv(length, dims.max(stride, 1));
  return {
    first: abbreviate(builder, dependsOnData(first) ? dims.max(first, 0) : first),
    count: abbreviate(builder, count),
    step,
  };
}

function windowOf(x: Tensor, bounds: readonly SliceBounds[]): Window {
  const runs = x.shape.map((size, axis) => runOf(x.builder, size, bounds[axis]));
  return {
    offsets: runs.map(({ first }) => first),
    sizes: runs.map(({ count }) => count),
    strides: runs.map(({ count, step }) => (count === 1 ? 1 : step)),
  };
}

function along(x: Tensor, axis: number, bounds: SliceBounds): SliceBounds[] {
  return x.shape.map((): SliceBounds => ({})).with(normaliseAxis(x.builder, axis, x.rank), bounds);
}

/** A slice with bounds for each axis. */
export function sliceWithin(x: Tensor, bounds: readonly SliceBounds[]): Tensor {
  const { builder } = x;
  const window = windowOf(x, bounds);
  const { offsets, sizes, strides } = window;
  if (strides.every((stride) => builder.isAtMost(1, stride))) return extract(x, window);
  return generate(builder, sizes, (position) =>
    x.at(position.map((at, axis) => at.mul(strides[axis]).add(offsets[axis]))),
  );
}

/** Python's `x[start:end:step]`, along one axis. */
export function sliceAlong(x: Tensor, axis: number, bounds: SliceBounds): Tensor {
  return sliceWithin(x, along(x, axis, bounds));
}

/** `x` with `update` in the place of a slice, whose step must be positive. */
export function replaceSlice(x: Tensor, update: Tensor, axis: number, bounds: SliceBounds): Tensor {
  x.builder.requireAtMost(1, bounds.step ?? 1, () => "a slice's step must be positive");
  const window = windowOf(x, along(x, axis, bounds));
  const fitted = conform(update, window.sizes);
  return insert(x, fitted, { ...window, sizes: fitted.shape });
}

function partOf(x: Tensor, axis: number, start: Dim, size: Dim): Window {
  return {
    offsets: x.shape.map((): Dim => 0).with(axis, start),
    sizes: x.shape.with(axis, size),
    strides: x.shape.map(() => 1),
  };
}

/** `position`, which may count from the end, as one that counts from the start. It must be in range. */
export function checkedPosition({ builder, shape }: Tensor, axis: number, position: Dim): Dim {
  const explain: Explanation = (show) =>
    `index ${show(position)} is out of range for axis ${axis} of the shape ${show(shape)}`;
  builder.requireAtMost(dims.mul(position, -1), shape[axis], explain);
  builder.requireAtMost(dims.add(position, 1), shape[axis], explain);
  return abbreviate(builder, fromStart(builder, position, shape[axis]));
}

/** The slice at one position, without its axis. Both may count from the end. */
export function select(x: Tensor, axis: number, position: Dim): Tensor {
  const at = normaliseAxis(x.builder, axis, x.rank);
  return extract(x, partOf(x, at, checkedPosition(x, at, position), 1)).reshape(x.shape.toSpliced(at, 1));
}

/** Consecutive parts with these sizes along an axis, which they must fill. */
export function split(x: Tensor, axis: number, sizes: Shape): Tensor[] {
  const { builder, shape } = x;
  const at = normaliseAxis(builder, axis, x.rank);
  const explain: Explanation = (show) =>
    `axis ${at} of the shape ${show(shape)} can't be split into the sizes ${show(sizes)}`;
  for (const size of sizes) builder.requireAtMost(0, size, explain);
  builder.requireEqual(dims.sum(sizes), shape[at], explain);
  let end: Dim = 0;
  return sizes.map((size) => {
    const start = end;
    end = dims.add(start, size);
    return extract(x, partOf(x, at, start, size));
  });
}

/** The sizes of `count` parts of `whole`. Each has `size`, but for those at the end, which have what is left. */
export function chunkSizes(builder: TensorBuilder, whole: Dim, size: Dim, count: number): Dim[] {
  const [total, each] = [whole, size].map((dim) => builder.facts.simplify(dim));
  return range(count).map((at) => greater(builder, lesser(builder, each, dims.sub(total, dims.mul(each, at))), 0));
}

/** Joins tensors of one shape along a new axis, which may count from the end. */
export function stack(tensors: readonly Tensor[], axis: number): Tensor {
  const [{ builder, rank }] = tensors;
  const at = normaliseAxis(builder, axis, rank + 1);
  return concat(
    ofOneShape(tensors).map((tensor) => unsqueeze(tensor, [at])),
    at,
  );
}
