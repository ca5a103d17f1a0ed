// Rewrites the generics and fills that upstream allows and waist 1 does not.
import { irregularityOf, linalg, LoopNest, matchCombiner, type Access, type IteratorType } from '@weft/dialect-linalg';
import { DimEmitter, tensor } from '@weft/dialect-standard';
import { AffineMap, dims, index, Operation, removeDeadCode } from '@weft/ir-core';
import type { Dim, OpDefinition, Region, Type, Value } from '@weft/ir-core';
import { applyRegion, range, scatter, slice, updateSlice } from '@weft/tensor-builder';
import type { Scalar, Tensor, TensorBuilder } from '@weft/tensor-builder';
import { floorDivide, floorRemainder } from '@weft/tensor-builder/library';
import { expand, expansionPass, type Context } from '../expansions/expansion.ts';
import { castScalar } from './scalar-casts.ts';

const normalizeFill = expand(linalg.fill, ({ value, output }, { op, builder: { ir } }) => {
  if (!irregularityOf(op)) return undefined;
  return linalg.fill.build(ir, { value: castScalar(ir, value, output.tensorType.element), output }).results;
});

/** Outputs that depend on the same loops stay together. */
const normalizeGeneric = expand(linalg.generic, (_, context) => {
  if (!irregularityOf(context.op)) return undefined;
  const nest = LoopNest.of(context.op) as LoopNest;
  const results: (Tensor | Value)[] = [];
  const keys = nest.outputs.map(({ map }, at) =>
    withoutConstants(map).isProjectedPermutation ? `${[...map.usedLoops].sort()}` : at,
  );
  for (const key of new Set(keys)) {
    const group = range(keys.length).filter((at) => keys[at] === key);
    const built = typeof key === 'string' ? computeOutputs(context, nest, group) : [scatterOutput(context, nest, key)];
    group.forEach((output, at) => (results[output] = built[at]));
  }
  return results;
});

function withoutConstants({ loopCount, results }: AffineMap): AffineMap {
  return AffineMap.of(
    loopCount,
    results.filter((result) => typeof result !== 'number'),
  );
}

/**
 * A nest with the loops and the body of `nest`, that has `outputs` for those at `positions`, and yields `values`. The
 * other outputs become inputs. That is their value only where no two steps write one element.
 */
function rebuild(
  { builder }: Context,
  nest: LoopNest,
  positions: readonly number[],
  outputs: readonly Access[],
  values: readonly Value[],
): Operation {
  const own = positions.map((at) => nest.inputs.length + at);
  const others = range(nest.accesses.length).filter(
    (at) => !own.includes(at) && nest.accesses[at].value.type.kind === 'tensor',
  );
  const iterators = range(nest.loopCount).map((loop): IteratorType =>
    outputs[0].map.usedLoops.has(loop) ? 'parallel' : 'reduction',
  );
  const inputs = others.map((at) => nest.accesses[at]);
  const op = LoopNest.build(builder.ir, { inputs, outputs, iterators }, (body, elements) => {
    const mapping = new Map<Value, Value>();
    const given = nest.accesses.map(({ value }, at) => elements[[...others, ...own].indexOf(at)] ?? value);
    body.inline(nest.op.body, given, mapping);
    return values.map((value) => mapping.get(value) ?? value);
  });
  removeDeadCode(op);
  const isAccumulator = (at: number): boolean =>
    at >= nest.inputs.length && withoutConstants(nest.accesses[at].map).usedLoops.size < nest.loopCount;
  if (others.some((at, position) => isAccumulator(at) && op.body.arguments[position].isUsed))
    builder.unsupported('one output of this linalg.generic depends on a partial reduction in another');
  return op;
}

/** Each of these outputs is indexed by the same distinct loops, in any order, and perhaps by constants. */
function computeOutputs(context: Context, nest: LoopNest, positions: readonly number[]): (Tensor | Value)[] {
  const common = withoutConstants(nest.outputs[positions[0]].map);
  const views = positions.map((at) => viewThrough(context, nest.outputs[at], common));
  const outputs = views.map(({ value }) => ({ value, map: common }));
  const yielded = positions.map((at) => nest.op.body.terminator.operands[at]);
  return rebuild(context, nest, positions, outputs, yielded).results.map((result, at) => views[at].restore(result));
}

interface View {
  readonly value: Value;
  /** The whole output, given the view's new contents. */
  restore(result: Value): Tensor | Value;
}

/** The slice of an output that its map's constants select, with its axes as `common` has them. */
function viewThrough(context: Context, { value, map }: Access, common: AffineMap): View {
  if (map === common) return { value, restore: (result) => result };
  const [whole, own] = [context.tensorOf(value), withoutConstants(map).positions];
  const starts = map.results.map((result) => (typeof result === 'number' ? result : 0));
  const limits = whole.shape.map((size, axis) => (map.positions[axis] < 0 ? starts[axis] + 1 : size));
  const part = slice(whole, starts, limits);
  const view = part
    .reshape(part.shape.filter((_, axis) => map.positions[axis] >= 0))
    .transpose(common.positions.map((loop) => own.indexOf(loop)));
  const restore = (result: Value): Tensor => {
    const written = context.builder.wrapAs(result, whole.type, view.shape);
    return updateSlice(
      whole,
      written.transpose(own.map((loop) => common.positions.indexOf(loop))).reshape(part.shape),
      starts,
    );
  };
  return { value: asOutput(context, value, view), restore };
}

/** A fill or an empty tensor stays one, so that the schedules need not read it. */
function asOutput({ builder }: Context, original: Value, part: Tensor): Value {
  const fill = linalg.fill.match(original);
  if (!fill && !tensor.empty.is(original.definingOp)) return builder.unwrap(part);
  const output = new DimEmitter(builder.ir).empty(part.shape, part.type);
  return fill ? linalg.fill.build(builder.ir, { value: fill.value, output }).result : output;
}

/** For an output with any other map: computes what each step contributes, and scatters that. */
function scatterOutput(context: Context, nest: LoopNest, position: number): Tensor {
  const { builder, shapes, tensorOf } = context;
  const [{ value, map }, { body }] = [nest.outputs[position], nest.op];
  const combiner = matchCombiner(nest, position);
  if (!combiner && nest.reads(nest.inputs.length + position))
    builder.unsupported(`an output with the map ${map.text} must be overwritten, or combined by one op such as a sum`);
  const [whole, extents] = [tensorOf(value), nest.extents(shapes)];
  const steps = {
    value: new DimEmitter(builder.ir).empty(extents, whole.type),
    map: AffineMap.identity(nest.loopCount),
  };
  const terms = rebuild(
    context,
    nest,
    [position],
    [steps],
    [combiner?.term ?? body.terminator.operands[position]],
  ).result;
  const locate = (at: Scalar[]): Scalar[] => map.results.map((result) => indexAt(builder, result, at));
  const combine = (old: Scalar[], given: Scalar[]): Scalar[] =>
    combiner ? applyRegion(regionOf(context, combiner.definition, whole.type), [...old, ...given]) : given;
  return scatter([whole], [builder.wrapAs(terms, whole.type, extents)], locate, combine)[0];
}

function indexAt(builder: TensorBuilder, formula: Dim, position: readonly Scalar[]): Scalar {
  return dims.evaluate<Scalar>(formula, {
    constant: (value) => builder.scalar(value, index),
    symbol: ({ source }) => position[source as number],
    add: (a, b) => a.add(b),
    mul: (a, b) => a.mul(b),
    floordiv: floorDivide,
    mod: floorRemainder,
    min: (a, b) => a.min(b),
    max: (a, b) => a.max(b),
  });
}

function regionOf({ builder }: Context, definition: OpDefinition, type: Type): Region {
  return builder.ir.region([type, type], (body, operands) => {
    const { results } = body.insert(new Operation(definition, operands, [type], {}, [], body.location));
    linalg.yieldOp.build(body, { operands: results });
  });
}

export const normalizeGenerics = expansionPass(
  'weft-normalize-generics',
  'Rewrites generics that take scalars, or whose outputs are not indexed by the parallel loops.',
  [normalizeFill, normalizeGeneric],
);
