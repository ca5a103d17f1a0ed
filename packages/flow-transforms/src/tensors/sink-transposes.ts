// Elementwise work that reads a reduction's result in another order can't be its epilogue. Here it takes the reduction's
// order, and a transpose follows it. The same kernel makes that as it stores, if it leaves the rows whole.
import { LoopNest, type Access } from '@weft/dialect-linalg';
import { AffineMap, Builder, ShapeAnalysis, tensorType, type Pass, type Value } from '@weft/ir-core';
import { keepsRows } from '../dispatch/dispatch-group.ts';
import { hostOps } from '../host-blocks.ts';
import { buildCopy, buildEmpty, isElementwise, shapedOf } from '../views.ts';
import { NestComposer } from './nest-composer.ts';

export const sinkTransposes: Pass = {
  name: 'weft-sink-transposes',
  summary: "Moves a transpose of a reduction's result after the elementwise work that follows it.",
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const nest = LoopNest.of(op);
      if (!nest || !isElementwise(nest) || nest.isCopy || !nest.outputs[0].map.isIdentity) continue;
      const reads = nest.inputs.filter((input) => followsReduction(input, nest));
      if (reads.length === 0 || reads.some(({ map }) => map.isIdentity)) continue;
      // In the new order, no other input may have to be gathered.
      const [{ map: order }] = reads;
      if (keepsRows(order) || nest.inputs.every(({ map }) => map === order || !map.isPermutation))
        op.replaceWith([reordered(nest, order, shapes)]);
    }
  },
};

/** Whether `reader` could join a reduction's kernel by this input: the result, or the rows that a norm has reduced. */
function followsReduction({ value, map }: Access, reader: LoopNest): boolean {
  const producerOf = ({ definingOp: op }: Value): LoopNest | undefined =>
    op?.block === reader.op.block ? LoopNest.of(op) : undefined;
  if (!map.isPermutation) return false;
  const isOfRow = (other: Access): boolean =>
    other.map.results.length < map.loopCount &&
    other.map.results.every((result, axis) => result === map.results[axis]) &&
    producerOf(other.value) !== undefined;
  return (value.hasOneUse && producerOf(value)?.isParallel === false) || reader.inputs.some(isOfRow);
}

/** `order` maps the loops of `nest` to the new ones. */
function reordered(nest: LoopNest, order: AffineMap, shapes: ShapeAnalysis): Value {
  const [builder, loops, { result }] = [Builder.before(nest.op), order.inverse(), nest.op];
  const extents = order.apply(shapes.shapeOf(result));
  const composer = new NestComposer(builder, shapes, nest.iterators, extents);
  const { shape, element } = result.tensorType;
  const like = {
    type: tensorType(
      order.positions.map((axis) => shape[axis]),
      element,
    ),
    shape: extents,
  };
  composer.write({ value: buildEmpty(builder, like), map: AffineMap.identity(nest.loopCount) });
  const reorder = ({ value, map }: Access): Access => ({ value, map: map.compose(loops) });
  const inOrder = composer.finish(composer.inline(nest, loops, (at) => composer.read(reorder(nest.inputs[at]))));
  return buildCopy(builder, inOrder.result, order, shapedOf(shapes, result));
}
