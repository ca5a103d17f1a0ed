// A concatenation of slices has no kernel to write its parts in place, so each would be copied. The common ones are formulas
// in the index, which fuse with their readers: a roll, and the two halves of a rotary embedding or a channel shuffle.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, indexConstant, tensor } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, loop, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildCopy, buildEmpty, buildReshape, isElementwise, shapedOf, windowOf, withShape } from '../views.ts';
import { NestComposer } from './nest-composer.ts';

/** A roll of shorter rows would be a gather, which is slower than two copies. */
const LEAST_ROW = 8;

export const indexConcats: Pass = {
  name: 'weft-index-concatenations',
  summary:
    'Rewrites rolls, and concatenations of two halves that are slices, as generics that fuse with their readers.',
  run(module) {
    const shapes = new ShapeAnalysis();
    let hasChanged = false;
    for (const op of hostOps(module)) {
      if (!tensor.concat.is(op) || op.operands.length !== 2) continue;
      const builder = Builder.before(op);
      const formula = asRoll(builder, op, shapes) ?? asChoice(builder, op, shapes);
      if (!formula) continue;
      op.replaceWith([buildReshape(builder, shapes, formula, shapedOf(shapes, op.result))]);
      hasChanged = true;
    }
    if (hasChanged) removeDeadCode(module);
  },
};

/** The end of a tensor, and then its start. */
function asRoll(builder: Builder, op: Operation, shapes: ShapeAnalysis): Value | undefined {
  const { inputs, dim: axis } = tensor.concat.read(op);
  const [source, other] = inputs.map((part) => tensor.extractSlice.match(part)?.source);
  if (!source || source !== other || source.type !== op.result.type) return undefined;
  const [shape, shift] = [shapes.shapeOf(source), shapes.shapeOf(inputs[1])[axis]];
  const length = shape[axis];
  if (typeof length !== 'number' || typeof shift !== 'number' || length === 0) return undefined;
  const takes = (part: Value, start: number, size: number): boolean => {
    const { offsets, sizes, strides } = windowOf(shapes, part.definingOp as Operation);
    return shape.every(
      (whole, at) =>
        strides[at] === 1 && offsets[at] === (at === axis ? start : 0) && sizes[at] === (at === axis ? size : whole),
    );
  };
  const isRoll = takes(inputs[0], shift, length - shift) && takes(inputs[1], 0, shift);
  if (!isRoll || dims.isAtMost(dims.product(shape.slice(axis + 1)), LEAST_ROW - 1)) return undefined;
  const index = shape.map((_, at) => (at === axis ? dims.mod(dims.add(loop(at), shift), length) : loop(at)));
  return buildCopy(builder, source, AffineMap.of(shape.length, index), shapedOf(shapes, source));
}

/** The two parts along a new axis, each position of which chooses one of them. */
function asChoice(builder: Builder, op: Operation, shapes: ShapeAnalysis): Value | undefined {
  const { inputs, dim: axis } = tensor.concat.read(op);
  const [half, other] = inputs.map((part) => shapes.shapeOf(part));
  const isEven = half.every((size, at) => size === other[at]) && typeof half[axis] === 'number';
  const isCopied = (part: Value): boolean =>
    tensor.extractSlice.is((negationOf(part)?.op.operands[0] ?? part).definingOp);
  if (!isEven || !(inputs.some(isCopied) || inputs[0] === inputs[1]) || !isReadElementwise(op.result)) return undefined;

  const like = withShape(op.result, half.toSpliced(axis, 0, 2));
  const rank = like.shape.length;
  const map = AffineMap.select(rank, [...like.shape.keys()].toSpliced(axis, 1));
  if (inputs[0] === inputs[1]) return buildCopy(builder, inputs[0], map, like);
  const composer = new NestComposer(
    builder,
    shapes,
    like.shape.map(() => 'parallel'),
    like.shape,
  );
  composer.write({ value: buildEmpty(builder, like), map: AffineMap.identity(rank) });
  const [whenTrue, whenFalse] = inputs.map((value) => {
    const negation = negationOf(value);
    const element = composer.read({ value: negation?.op.operands[0] ?? value, map });
    return negation ? composer.inline(negation, map, () => element)[0] : element;
  });
  const { body } = composer;
  const position = linalg.indexOp.build(body, { dim: axis }).result;
  const condition = arith.cmpi.build(body, { predicate: 'eq', lhs: position, rhs: indexConstant(body, 0) }).result;
  return composer.finish(arith.select.build(body, { condition, whenTrue, whenFalse }).results).result;
}

/** Both parts are computed at both positions, so fusion would not take in even this much. */
function negationOf({ definingOp: op }: Value): LoopNest | undefined {
  const nest = LoopNest.of(op);
  if (!nest || !isElementwise(nest) || nest.inputs.length !== 1) return undefined;
  const isPlain = nest.accesses.every(({ map }) => map.isIdentity);
  const [first, ...rest] = nest.op.body.operations;
  return isPlain && arith.negf.is(first) && rest.length === 1 ? nest : undefined;
}

function isReadElementwise({ uses }: Value): boolean {
  return uses.every(({ user }) =>
    flowTensor.reshape.is(user) ? isReadElementwise(user.result) : tensor.dim.is(user) || LoopNest.of(user)?.isParallel,
  );
}
