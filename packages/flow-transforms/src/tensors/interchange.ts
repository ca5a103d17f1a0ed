// Puts every generic in the form that fusion and the schedules rely on: its loops follow its output's axes, with the
// reductions last, and one that reduces nothing writes to fresh tensors.
import { LoopNest, type Access } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { AffineMap, Builder, ShapeAnalysis, UnsupportedError, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, shapedOf } from '../views.ts';
import { NestComposer } from './nest-composer.ts';

export const interchange: Pass = {
  name: 'iree-flow-interchange-generic-ops',
  summary: "Orders each generic's loops as its output's axes, then its reductions.",
  aliases: ['iree-dispatch-creation-transpose-generic-ops'],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const nest = LoopNest.of(op);
      if (nest && !isNormal(nest)) op.replaceWith(normalise(nest, shapes));
    }
  },
};

function isNormal(nest: LoopNest): boolean {
  const isFresh = ({ value }: Access, at: number): boolean =>
    tensor.empty.is(value.definingOp) && !nest.reads(nest.inputs.length + at);
  return (
    nest.outputs.every(({ map }) => map.positions.every((position, axis) => position === axis)) &&
    (!nest.isParallel || nest.outputs.every(isFresh))
  );
}

function normalise(nest: LoopNest, shapes: ShapeAnalysis): readonly Value[] {
  const [{ map: first }] = nest.outputs;
  if (nest.outputs.some(({ map }) => map !== first)) {
    throw new UnsupportedError("a generic's outputs must have one indexing map", nest.op.location, [
      'use one generic for each',
    ]);
  }
  const reductions = nest.iterators.flatMap((kind, position) => (kind === 'reduction' ? [position] : []));
  const order = [...first.positions, ...reductions];
  const loops = AffineMap.select(order.length, order).inverse();
  const reorder = ({ value, map }: Access): Access => ({ value, map: map.compose(loops) });

  const builder = Builder.before(nest.op);
  const extents = nest.extents(shapes);
  const composer = new NestComposer(
    builder,
    shapes,
    order.map((at) => nest.iterators[at]),
    order.map((at) => extents[at]),
  );
  const outputs = nest.outputs.map(({ value, map }) => {
    return composer.write(
      reorder({ value: nest.isParallel ? buildEmpty(builder, shapedOf(shapes, value)) : value, map }),
    );
  });
  const elementOf = (position: number): Value =>
    (nest.isParallel ? undefined : outputs[position - nest.inputs.length]) ??
    composer.read(reorder(nest.accesses[position]));
  return composer.finish(composer.inline(nest, loops, elementOf)).results;
}
