// Work on a broadcast repeats itself, and its result may be stored whole: older exporters expand a padding mask to all the
// queries before they turn it into a bias. Here the work comes first, and the broadcast joins whatever reads it.
import { isWidening, linalg, LoopNest, type Access } from '@weft/dialect-linalg';
import { AffineMap, Builder, loop, removeDeadCode, ShapeAnalysis, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildCopy, buildEmpty, copyOf, isElementwise, shapedOf, withShape } from '../views.ts';
import { NestComposer } from './nest-composer.ts';

export const sinkBroadcasts: Pass = {
  name: 'weft-sink-broadcasts',
  summary: 'Moves a broadcast after the elementwise work that reads nothing larger.',
  run(module) {
    const shapes = new ShapeAnalysis();
    let hasChanged = false;
    for (const op of hostOps(module)) {
      const nest = op.operands.some(isBroadcast) ? LoopNest.of(op) : undefined;
      const smaller = nest && isElementwise(nest) && nest.outputs[0].map.isIdentity && shrunk(nest, shapes);
      if (!smaller) continue;
      op.replaceWith([smaller]);
      hasChanged = true;
    }
    if (hasChanged) removeDeadCode(module);
  },
};

/** Asked of every operand, so it starts with the ranks. */
function isBroadcast(value: Value): boolean {
  const op = value.definingOp;
  if (!op || !linalg.generic.is(op) || op.operands[0].tensorType.shape.length >= value.tensorType.shape.length)
    return false;
  return copyOf(value)?.outputs[0].map.isIdentity ?? false;
}

function beforeBroadcast(access: Access): Access {
  if (!isBroadcast(access.value)) return access;
  const [{ value, map }] = (copyOf(access.value) as LoopNest).inputs;
  return beforeBroadcast({ value, map: map.compose(access.map) });
}

/** The result of `nest`, as a broadcast along the loops that nothing in it depends on. */
function shrunk(nest: LoopNest, shapes: ShapeAnalysis): Value | undefined {
  const { op, loopCount } = nest;
  const [inputs, steps] = [nest.inputs.map(beforeBroadcast), op.body.operations.slice(0, -1)];
  const used = new Set([
    ...inputs.flatMap(({ map }) => [...map.usedLoops]),
    ...steps.map((step) => linalg.indexOp.match(step)?.dim),
  ]);
  const kept = [...nest.iterators.keys()].filter((position) => used.has(position));
  // What only moves data joins its readers as it is.
  if (kept.length === loopCount || steps.every(({ definition }) => isWidening(definition))) return undefined;
  if (!inputs.every(({ map }) => map.isProjectedPermutation)) return undefined;

  const [builder, like] = [Builder.before(op), shapedOf(shapes, op.result)];
  const extents = kept.map((position) => like.shape[position]);
  const loops = AffineMap.of(
    kept.length,
    like.shape.map((_, at) => (used.has(at) ? loop(kept.indexOf(at)) : 0)),
  );
  const composer = new NestComposer(
    builder,
    shapes,
    kept.map(() => 'parallel'),
    extents,
  );
  composer.write({ value: buildEmpty(builder, withShape(op.result, extents)), map: AffineMap.identity(kept.length) });
  const elementOf = (at: number): Value => composer.read({ ...inputs[at], map: inputs[at].map.compose(loops) });
  const { result } = composer.finish(composer.inline(nest, loops, elementOf));
  return buildCopy(builder, result, AffineMap.select(loopCount, kept), like);
}
