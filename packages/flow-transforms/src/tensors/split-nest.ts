// Rebuilds a generic with its loops split.
import type { Access, LoopNest } from '@weft/dialect-linalg';
import { AffineMap, loop, type Builder, type Dim, type ShapeAnalysis, type Value } from '@weft/ir-core';
import { loopsAfterSplit, resized, type Labels } from './axes.ts';
import { NestComposer } from './nest-composer.ts';

/** Far more than any model's tensors have, and well within what a map can hold. */
const MAX_LOOPS = 16;

/** The results of a copy of `nest` with a loop for each axis in `loops`, if there can be one. `reshape` makes its operands. */
export function splitNest(
  builder: Builder,
  shapes: ShapeAnalysis,
  nest: LoopNest,
  loops: Labels,
  reshape: (value: Value, shape: readonly Dim[]) => Value,
): readonly Value[] | undefined {
  const order = loops.flat();
  const old = order.length <= MAX_LOOPS ? loopsAfterSplit(nest, loops, order) : undefined;
  if (!old) return undefined;
  const splitAccess = ({ value, map }: Access): Access => {
    const [shape, formulas] = [shapes.shapeOf(value), map.apply(old.results)];
    const labels = map.positions.map((position, axis) => loops[position] ?? [{ size: shape[axis] }]);
    const results = labels.flatMap((axes, axis): Dim[] =>
      map.positions[axis] < 0 ? [formulas[axis]] : axes.map((each) => loop(order.indexOf(each))),
    );
    const sizes = resized(labels, shape).flatMap((axes) => axes.map(({ size }) => size));
    return { value: reshape(value, sizes), map: AffineMap.of(order.length, results) };
  };
  const iterators = loops.flatMap((axes, at) => axes.map(() => nest.iterators[at]));
  const composer = new NestComposer(
    builder,
    shapes,
    iterators,
    order.map(({ size }) => size),
  );
  const outputs = nest.outputs.map((output) => composer.write(splitAccess(output)));
  const elementOf = (at: number): Value =>
    outputs[at - nest.inputs.length] ?? composer.read(splitAccess(nest.inputs[at]));
  return composer.finish(composer.inline(nest, old, elementOf)).results;
}
