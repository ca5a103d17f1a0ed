// Exporters flatten [batch, sequence] into rows around a matrix product, and the reshape after it keeps the activation out
// of its epilogue. Here the product takes the axes that its reader has, and the reshapes before it cancel.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, matchContraction, type Access } from '@weft/dialect-linalg';
import { shapedType } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, loop, ShapeAnalysis, type Dim, type Pass, type Value } from '@weft/ir-core';
import { canonicalize } from '../cleanup.ts';
import { hostOps } from '../host-blocks.ts';
import { buildReshape } from '../views.ts';
import { NestComposer } from './nest-composer.ts';

/** Longer than any epilogue that precedes a reshape: a bias, and the scales of a Gemm or of a quantised product. */
const MAX_CHAIN = 8;

export const splitRows: Pass = {
  name: 'weft-split-rows',
  summary: 'Moves a reshape that splits the rows of a contraction ahead of it, where that frees its epilogue.',
  async run(module, context) {
    const shapes = new ShapeAnalysis();
    let hasChanged = false;
    for (const op of hostOps(module)) {
      if (!flowTensor.reshape.is(op) || !op.result.uses.some(({ user }) => LoopNest.of(user)?.isParallel)) continue;
      const [source] = op.operands;
      const [from, to] = [shapes.shapeOf(source), shapes.shapeOf(op.result)];
      const rows = to.slice(0, to.length - from.length + 1);
      if (from.length < 2 || rows.length < 2 || from.slice(1).some((size, at) => size !== to[rows.length + at]))
        continue;
      if (dims.product(rows) !== from[0] || !comesFromContraction(source, MAX_CHAIN)) continue;
      const builder = Builder.before(op);
      const like = { type: op.result.tensorType, shape: to };
      op.replaceWith([buildReshape(builder, shapes, withRows(builder, shapes, source, rows, MAX_CHAIN), like)]);
      hasChanged = true;
    }
    if (hasChanged) await context.run([canonicalize]);
  },
};

/**
 * The generic that makes `value` for one reader alone, if its first loop is the rows and can be split. It is rebuilt at
 * that reader, so the two must be in one block: in a loop, it would run at each turn.
 */
function splittable(value: Value): LoopNest | undefined {
  const nest = value.definingOp && LoopNest.of(value.definingOp);
  if (!nest || nest.outputs.length > 1 || !value.hasOneUse || nest.outputs[0].map.positions[0] !== 0) return undefined;
  if (value.uses[0].user.block !== nest.op.block) return undefined;
  const isPlain = ({ map }: Access): boolean =>
    !map.usedLoops.has(0) || (map.isProjectedPermutation && map.positions[0] === 0);
  return nest.accesses.every(isPlain) && !nest.op.body.operations.some((op) => linalg.indexOp.is(op))
    ? nest
    : undefined;
}

function comesFromContraction(value: Value, depth: number): boolean {
  const nest = depth > 0 ? splittable(value) : undefined;
  if (!nest?.isParallel) return nest !== undefined && matchContraction(nest) !== undefined;
  return nest.inputs.some((input) => input.map.isIdentity && comesFromContraction(input.value, depth - 1));
}

/** `value`, with `rows` in place of its first axis. Up to `depth` ops before it are rebuilt to make it so. */
function withRows(builder: Builder, shapes: ShapeAnalysis, value: Value, rows: readonly Dim[], depth: number): Value {
  const nest = comesFromContraction(value, depth) ? splittable(value) : undefined;
  const shape = [...rows, ...shapes.shapeOf(value).slice(1)];
  if (!nest) return buildReshape(builder, shapes, value, { type: shapedType(shape, value.tensorType.element), shape });

  const extents = [...rows, ...nest.extents(shapes).slice(1)];
  const loops = AffineMap.of(
    extents.length,
    nest.iterators.map((_, at) => loop(at + rows.length - 1)),
  );
  const outer = rows.slice(1).map((_, at) => loop(at));
  const split = ({ value, map }: Access): Access => {
    const hasRows = map.usedLoops.has(0);
    return {
      value: hasRows ? withRows(builder, shapes, value, rows, nest.isParallel ? depth - 1 : 0) : value,
      map: AffineMap.of(extents.length, [...(hasRows ? outer : []), ...map.apply(loops.results)]),
    };
  };
  const composer = new NestComposer(
    builder,
    shapes,
    [...outer.map(() => 'parallel' as const), ...nest.iterators],
    extents,
  );
  const output = composer.write(split(nest.outputs[0]));
  const elementOf = (at: number): Value => (at < nest.inputs.length ? composer.read(split(nest.inputs[at])) : output);
  return composer.finish(composer.inline(nest, loops, elementOf)).result;
}
