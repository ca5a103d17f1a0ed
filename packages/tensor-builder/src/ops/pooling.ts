// Reductions over sliding windows, and the scatter that is their gradient.
import { dims, i1, i32, index, loop } from '@weft/ir-core';
import { rangeOf, realTypeOf, type Literal } from '../element-types.ts';
import { checkTypes } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkPerAxis, range, type Shape } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { generate, map } from './elementwise.ts';
import { conform, ofOneShape } from './layout.ts';
import { pad } from './padding.ts';
import { initialValues, reducingNest, type Combiner } from './reduction.ts';
import { scan, SHORT_SCAN } from './scan.ts';
import { scatter } from './scatter.ts';
import { placeCount, tapIndex, windowAxes, type WindowAxis, type WindowOptions } from './windows.ts';

/** A window over every axis of a tensor. */
export interface SlidingWindow extends WindowOptions {
  readonly sizes: Shape;
}

/** Reduces each window of tensors of one shape. They are padded with their initial values. */
export function reduceWindow(
  operands: readonly Tensor[],
  initial: readonly (Tensor | Literal)[],
  window: SlidingWindow,
  combine: Combiner,
): Tensor[] {
  const inputs = ofOneShape(operands);
  const starts = initialValues(inputs, initial);
  const axes = axesOver(inputs[0], window);
  const running = inputs.length === 1 ? asScan(inputs[0], starts[0], axes, combine) : undefined;
  return running ? [running] : reduceEachWindow(inputs, starts, starts, axes, combine);
}

function axesOver({ builder, shape }: Tensor, window: SlidingWindow): WindowAxis[] {
  checkPerAxis(builder, shape, { 'window sizes': window.sizes });
  for (const size of window.sizes) {
    builder.requireAtMost(1, size, (show) => `the window sizes ${show(window.sizes)} must be positive`);
  }
  return windowAxes(builder, window.sizes, window);
}

function reduceEachWindow(
  inputs: readonly Tensor[],
  paddings: readonly Tensor[],
  starts: readonly Tensor[],
  axes: readonly WindowAxis[],
  combine: Combiner,
): Tensor[] {
  const [{ shape, rank }] = inputs;
  const places = axes.map((axis, at) => placeCount(shape[at], axis));
  const outputs = starts.map((start) => Tensor.filled(places, start));
  if (places.includes(0)) return outputs;
  const padding = {
    low: axes.map(({ low }) => low),
    high: axes.map(({ high }) => high),
    interior: axes.map(({ inputDilation }) => inputDilation - 1),
  };
  const wide = range(rank).filter((at) => axes[at].size !== 1);
  const indices = axes.map((axis, at) =>
    wide.includes(at) ? tapIndex(axis, at, rank + wide.indexOf(at)) : dims.mul(loop(at), axis.stride),
  );
  const reads = inputs.map((input, at) => ({ tensor: pad(input, paddings[at].convert(input.type), padding), indices }));
  const extents = wide.map((at) => axes[at].size);
  return reducingNest(reads, outputs, wide.length, combine, wide.length > 0 ? extents : undefined);
}

/**
 * A window as long as its axis, padded to end (or start) at each element in turn, is a running reduction. Its padding
 * repeats the initial value, so this holds only where that value is the combiner's identity.
 */
function asScan(input: Tensor, start: Tensor, axes: readonly WindowAxis[], combine: Combiner): Tensor | undefined {
  const { builder, shape } = input;
  const moving = range(input.rank).filter((at) => axes[at].size !== 1 || axes[at].low !== 0 || axes[at].high !== 0);
  const isDense = axes.every(({ stride, dilation, inputDilation }) => stride * dilation * inputDilation === 1);
  if (moving.length !== 1 || !isDense || start.type !== input.type) return undefined;
  const [axis] = moving;
  const { size, low, high } = axes[axis];
  const [behind, ahead] = low === 0 ? [high, low] : [low, high];
  if (ahead !== 0 || !builder.areEqual(dims.add(behind, 1), size) || !builder.isAtMost(shape[axis], size))
    return undefined;

  // A complex scan regroups its elements, where windows keep them in order.
  if (input.type.kind === 'complex' && builder.isAtMost(size, SHORT_SCAN)) return undefined;

  const step = (a: Scalar, b: Scalar): Scalar => combine([a], [b])[0];
  return isIdentity(start, step) ? scan(input, axis, step, { reverse: low === 0 }) : undefined;
}

/** Whether `step` leaves a spread of values as they are. A log-sum-exp doesn't fold, and is known by its start. */
function isIdentity(start: Tensor, step: (a: Scalar, b: Scalar) => Scalar): boolean {
  const real = realTypeOf(start.type);
  const extremes = real.kind === 'float' ? [-Infinity, Infinity] : rangeOf(real);
  return [1, 3, ...(start.type === real ? extremes : [])].every((probe) => {
    const [given, result] = [start.builder.scalar(probe, start.type), map([start, start.like(probe)], step).splat];
    if (!result) return start.splat?.constant === -Infinity;
    return result.real.constant === given.real.constant && result.imag.constant === given.imag.constant;
  });
}

/**
 * For each window of `operand`, chooses one element, and combines that window's element of `source` into the same place
 * of the result, which starts as `initial`. `select(a, b)` says whether to keep `a` over a later `b`.
 */
export function selectAndScatter(
  operand: Tensor,
  source: Tensor,
  initial: Tensor | Literal,
  window: SlidingWindow,
  select: (kept: Scalar, next: Scalar) => Scalar,
  combine: (old: Scalar, update: Scalar) => Scalar,
): Tensor {
  const { builder, shape } = operand;
  const axes = axesOver(operand, window);
  const [start] = initialValues([source], [initial]);
  // The ordinal -1 marks padding, and a window in which nothing has been chosen.
  const ordinals = generate(builder, shape, (position) =>
    position.reduce((outer, at, axis) => outer.mul(shape[axis]).add(at), builder.scalar(0, index)).convert(i32),
  );
  const none = [operand.like(0), ordinals.like(-1)];
  const [, chosen] = reduceEachWindow([operand, ordinals], none, none, axes, ([kept, keptAt], [next, nextAt]) => {
    const prefers = select(kept, next);
    checkTypes(builder, 'the result of a selector', [prefers], [i1]);
    const keeps = nextAt.lt(0).or(keptAt.ge(0).and(prefers));
    return [keeps.select(kept, next), keeps.select(keptAt, nextAt)];
  });
  const updates = conform(source, chosen.shape).convert(start.type);
  const target = Tensor.filled([dims.product(shape)], start);
  const apart = range(operand.rank).filter(
    (at) => axes[at].dilation === 1 && dims.isAtMost(axes[at].size, axes[at].stride),
  );
  const [result] = scatter(
    [target],
    [updates],
    (at) => [chosen.at(at)],
    ([old], [update]) => [combine(old, update)],
    apart,
  );
  return result.reshape(shape);
}
