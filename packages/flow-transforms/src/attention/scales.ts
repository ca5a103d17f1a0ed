// PyTorch's attention scales its queries and its keys, each of which then takes a pass over memory and can't be read where
// it lies. The scores take those scales instead, as they go through the softmax.
import { LoopNest } from '@weft/dialect-linalg';
import { arith, scalarValueOf } from '@weft/dialect-standard';
import {
  AffineMap,
  Builder,
  f32,
  scalarAttribute,
  type Operation,
  type ShapeAnalysis,
  type Value,
} from '@weft/ir-core';
import { buildEmpty, copyOf, isElementwise, shapedOf, splatOf } from '../views.ts';

/** That of heads of depth 4096. Unscaled scores have that much less room before they overflow, so narrower floats keep theirs. */
const LEAST_SCALE = 1 / 64;

/** Says whether `product` had any. */
export function moveScalesToScores(product: Operation, shapes: ShapeAnalysis): boolean {
  const { result } = product;
  if (result.tensorType.element !== f32 || splatOf(product.operands[2])?.value !== 0) return false;
  const operands = product.uses.slice(0, 2).map((use) => ({ use, scaling: scalingOf(use.value) }));
  const scale = operands.reduce((total, { scaling }) => total * (scaling?.scale ?? 1), 1);
  if (!(scale >= LEAST_SCALE && scale < 1)) return false;
  for (const { use, scaling } of operands) if (scaling) use.set(scaling.source);

  const [builder, readers] = [Builder.before(product.next as Operation), result.uses];
  const scores = { value: result, map: AffineMap.identity(result.tensorType.shape.length) };
  const output = buildEmpty(builder, { ...shapedOf(shapes, product.operands[2]), type: result.tensorType });
  const scaled = LoopNest.buildParallel(builder, [scores], output, (body, [lhs]) => {
    const rhs = arith.constant.build(body, { value: scalarAttribute(f32, Math.fround(scale)) }).result;
    return arith.mulf.build(body, { lhs, rhs }).result;
  });
  for (const use of readers) use.set(scaled);
  return true;
}

/** `value` as a constant times a tensor, unless the op that computes that tensor can scale it for nothing. */
function scalingOf(value: Value): { source: Value; scale: number } | undefined {
  const nest = LoopNest.of(value.definingOp);
  if (!nest || !isElementwise(nest) || nest.inputs.length !== 1 || !value.hasOneUse) return undefined;
  const [{ value: source, map }] = nest.inputs;
  if (map !== nest.outputs[0].map || source.type !== value.type || value.tensorType.element !== f32) return undefined;
  if (source.hasOneUse && LoopNest.of(source.definingOp) && !copyOf(source)) return undefined;

  const [[element], op] = [nest.op.body.arguments, nest.op.body.terminator.operands[0].definingOp];
  const side = op?.operands.indexOf(element) ?? -1;
  if (!op || side < 0 || !(arith.mulf.is(op) || (arith.divf.is(op) && side === 0))) return undefined;
  const constant = scalarValueOf(op.operands[1 - side]);
  return typeof constant === 'number' ? { source, scale: arith.mulf.is(op) ? constant : 1 / constant } : undefined;
}
