// Rewrites pads and concatenations as insertions into a new tensor, which their producers can then write directly.
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, DimEmitter, joinMixed, mixedDims, shapedType, sliceFields, tensor } from '@weft/dialect-standard';
import { Builder, dims, ShapeAnalysis, type Dim, type Operation, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, buildFill, buildReshape, shapedOf } from '../views.ts';
import { absorbReshapes, feedsOnlyWindows } from './window-pads.ts';

export const padToInsert: Pass = {
  name: 'iree-flow-pad-tensor-to-subtensor-insert',
  summary: 'Rewrites concatenations, and pads that feed no convolution or pooling, as insertions.',
  aliases: [
    'iree-flow-pad-tensor-to-tensor-insert-slice',
    'iree-flow-tensor-pad-to-tensor-insert-slice',
    'iree-dispatch-creation-tensor-pad-to-tensor-insert-slice',
  ],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      if (!op.block) continue;
      if (tensor.pad.is(op) && feedsOnlyWindows(op.result, shapes)) absorbReshapes(op.result, shapes);
      else if (tensor.pad.is(op)) op.replaceWith([lowerPad(op, shapes)]);
      else if (tensor.concat.is(op)) op.replaceWith([lowerConcat(op, shapes)]);
    }
  },
};

function lowerPad(op: Operation, shapes: ShapeAnalysis): Value {
  const { source, low, static_low } = tensor.pad.read(op);
  const builder = Builder.before(op);
  const padded = shapedOf(shapes, op.result);
  const constant = arith.constant.match(op.body.terminator.operands[0]);
  const background = constant
    ? buildFill(builder, arith.constant.build(builder, constant).result, padded)
    : LoopNest.buildParallel(builder, [], buildEmpty(builder, padded), (body) => {
        const position = padded.shape.map((_, dim) => linalg.indexOp.build(body, { dim }).result);
        return body.inline(op.body, position)[0];
      });
  return insert(builder, shapes, source, background, mixedDims(joinMixed(static_low, low), shapes));
}

function lowerConcat(op: Operation, shapes: ShapeAnalysis): Value {
  const { inputs, dim: axis } = tensor.concat.read(op);
  const builder = Builder.before(op);
  let whole = buildEmpty(builder, shapedOf(shapes, op.result));
  let offsets = op.result.tensorType.shape.map((): Dim => 0);
  for (const input of inputs) {
    whole = insert(builder, shapes, input, whole, offsets);
    offsets = offsets.with(axis, dims.add(offsets[axis], shapes.shapeOf(input)[axis]));
  }
  return whole;
}

function insert(
  builder: Builder,
  shapes: ShapeAnalysis,
  part: Value,
  destination: Value,
  offsets: readonly Dim[],
): Value {
  const emitter = new DimEmitter(builder);
  const shape = shapes.shapeOf(part);
  // The source's type must be static exactly where the slice's sizes are.
  const source = buildReshape(builder, shapes, part, { type: shapedType(shape, part.tensorType.element), shape });
  const slice = { offsets: emitter.mixed(offsets), sizes: emitter.mixed(shape), strides: shape.map(() => 1) };
  return tensor.insertSlice.build(builder, { source, destination, ...sliceFields(slice) }).result;
}
