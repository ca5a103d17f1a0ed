// Replaces `tensor.cast` by the one reshape that later passes know, and a check of each size that it claims.
import { flowTensor } from '@weft/dialect-flow';
import { arith, DimEmitter, tensor, weftAssert } from '@weft/dialect-standard';
import { Builder, DYNAMIC, ShapeAnalysis, walk, type Operation, type Pass, type Value } from '@weft/ir-core';

export const lowerCasts: Pass = {
  name: 'weft-lower-casts',
  summary: 'Converts tensor.cast to a checked reshape.',
  run(module) {
    const shapes = new ShapeAnalysis();
    walk(module, (op) => tensor.cast.is(op) && op.replaceWith([lowerCast(op, shapes)]));
  },
};

function lowerCast(op: Operation, shapes: ShapeAnalysis): Value {
  const { source } = tensor.cast.read(op);
  const [from, to] = [source.tensorType, op.result.tensorType];
  if (from === to) return source;
  const builder = Builder.before(op);
  const emitter = new DimEmitter(builder);
  const shape = shapes.shapeOf(source);
  to.shape.forEach((size, axis) => {
    if (size === DYNAMIC || size === shape[axis]) return;
    const [lhs, rhs] = [emitter.index(shape[axis]), emitter.index(size)];
    const condition = arith.cmpi.build(builder, { predicate: 'eq', lhs, rhs }).result;
    const message = `a tensor is cast to ${to.text}, but its axis ${axis} has size {0}`;
    weftAssert.build(builder, { condition, values: [lhs], message });
  });
  const [sourceSizes, resultSizes] = [from, to].map((type) =>
    shape.filter((_, axis) => type.shape[axis] === DYNAMIC).map((size) => emitter.index(size)),
  );
  const parts = { resultTypes: [to] };
  if (tensor.empty.is(source.definingOp)) return tensor.empty.build(builder, { sizes: resultSizes }, parts).result;
  return flowTensor.reshape.build(builder, { source, sourceSizes, resultSizes }, parts).result;
}
