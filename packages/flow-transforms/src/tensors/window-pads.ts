// The pads that stay fused into the convolution or pooling that reads them, whose kernel then masks what lies outside.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest } from '@weft/dialect-linalg';
import { arith, joinMixed, mixedDims, shapedType, tensor } from '@weft/dialect-standard';
import {
  Builder,
  dims,
  loopsIn,
  type Dim,
  type Operation,
  type ShapeAnalysis,
  type Use,
  type Value,
} from '@weft/ir-core';
import { tapsOf } from '../contractions/convolution.ts';
import { buildPad, buildReshape, shapedOf, type Padding, type Shaped } from '../views.ts';

/** A kernel's mask is one word, with a bit for each tap along each padded axis. Beside more taps, a copy costs little. */
const MAX_TAPS = 32;

/** Undefined unless `value` is padded with a constant. */
export function paddingOf(value: Value, shapes: ShapeAnalysis): Padding | undefined {
  const pad = tensor.pad.match(value);
  const filler = pad && arith.constant.match(value.definingOp?.body.terminator.operands[0])?.value;
  if (!filler || filler.kind === 'dense') return undefined;
  const [low, high] = [joinMixed(pad.static_low, pad.low), joinMixed(pad.static_high, pad.high)];
  return { low: mixedDims(low, shapes), high: mixedDims(high, shapes), filler };
}

function paddedAxes({ low, high }: Padding): number[] {
  return [...low.keys()].filter((axis) => low[axis] !== 0 || high[axis] !== 0);
}

/** Where `axes` of one shape are after a reshape to another, unless it merges or splits any of them. */
export function axesAfterReshape(
  axes: readonly number[],
  from: readonly Dim[],
  to: readonly Dim[],
): number[] | undefined {
  const moved = axes.map((axis) => {
    const outer = dims.product(from.slice(0, axis));
    return to.findIndex((size, at) => size === from[axis] && dims.product(to.slice(0, at)) === outer);
  });
  const isEmpty = from.includes(0);
  return isEmpty || moved.some((axis, at) => axis <= (moved[at - 1] ?? -1)) ? undefined : moved;
}

/** Whether `value` is a pad that only windows slide over, perhaps after reshapes of its other axes. */
export function feedsOnlyWindows(value: Value, shapes: ShapeAnalysis): boolean {
  const padding = paddingOf(value, shapes);
  const isWindow = ({ user, index, value: read }: Use, axes: readonly number[]): boolean => {
    if (flowTensor.reshape.is(user)) {
      const moved = axesAfterReshape(axes, shapes.shapeOf(read), shapes.shapeOf(user.result));
      return moved !== undefined && user.result.uses.every((use) => isWindow(use, moved));
    }
    const nest = LoopNest.of(user);
    const input = nest?.inputs[index];
    if (!nest || !input || nest.inputs.filter((each) => each.value === read).length > 1) return false;
    const extents = nest.extents(shapes);
    const taps = tapsOf(nest, input).filter((tap) => extents[tap] !== 1);
    const summed = axes.map((axis) =>
      loopsIn(input.map.results[axis]).filter((at) => nest.iterators[at] === 'reduction'),
    );
    const bits = dims.sum(summed.map((loops) => dims.product(loops.map((at) => extents[at]))));
    return taps.length > 0 && dims.isAtMost(bits, MAX_TAPS);
  };
  return padding !== undefined && value.isUsed && value.uses.every((use) => isWindow(use, paddedAxes(padding)));
}

/** A reshape that goes ahead of a pad where it can, so that the pad stays next to its reader. */
export function reshapeWithinPad(builder: Builder, shapes: ShapeAnalysis, value: Value, like: Shaped): Value {
  const padding = like.type === value.type ? undefined : paddingOf(value, shapes);
  const axes = padding && paddedAxes(padding);
  const moved = axes && axesAfterReshape(axes, shapes.shapeOf(value), like.shape);
  if (!padding || !axes || !moved) return buildReshape(builder, shapes, value, like);
  const { source } = tensor.pad.read(value.definingOp as Operation);
  const rearranged = (list: readonly Dim[], others: readonly Dim[]): Dim[] =>
    others.map((other, axis) => list[axes[moved.indexOf(axis)]] ?? other);
  const shape = rearranged(shapes.shapeOf(source), like.shape);
  const inner = buildReshape(builder, shapes, source, { type: shapedType(shape, like.type.element), shape });
  const [low, high] = [padding.low, padding.high].map((amounts) =>
    rearranged(
      amounts,
      shape.map(() => 0),
    ),
  );
  return buildReshape(builder, shapes, buildPad(builder, shapes, inner, { ...padding, low, high }), like);
}

/** Moves the reshapes that follow a pad ahead of it. */
export function absorbReshapes(padded: Value, shapes: ShapeAnalysis): void {
  for (const { user } of padded.uses) {
    if (!flowTensor.reshape.is(user)) continue;
    const moved = reshapeWithinPad(Builder.before(user), shapes, padded, shapedOf(shapes, user.result));
    user.replaceWith([moved]);
    if (tensor.pad.is(moved.definingOp)) absorbReshapes(moved, shapes);
  }
  if (!padded.isUsed && padded.block) padded.definingOp?.erase();
}
