// Rewrites pads and concatenations as insertions into a new tensor, which their producers can then write directly.
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, joinMixed, mixedDims, tensor } from '@weft/dialect-standard';
import { Builder, ShapeAnalysis, type Operation, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, buildFill, buildInsertion, shapedOf } from '../views.ts';
import { lowerConcats } from './lower-concats.ts';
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
    const ops = hostOps(module);
    for (const op of ops) {
      if (!op.block) continue;
      if (tensor.pad.is(op) && feedsOnlyWindows(op.result, shapes)) absorbReshapes(op.result, shapes);
      else if (tensor.pad.is(op)) op.replaceWith([lowerPad(op, shapes)]);
    }
    lowerConcats(ops, shapes);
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
  return buildInsertion(builder, shapes, source, background, mixedDims(joinMixed(static_low, low), shapes));
}
