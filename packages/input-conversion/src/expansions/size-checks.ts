// Checks at run time what verifiers can check only of static sizes. Frontends emit such checks with their ops; people don't.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, linalgExt, LoopNest, scatter } from '@weft/dialect-linalg';
import { arith, joinMixed, keptAxes, math, mixedDims, sliceOf, tensor, type SliceFields } from '@weft/dialect-standard';
import { dims, type Dim, type OpDefinition, type Value } from '@weft/ir-core';
import type { Shape } from '@weft/tensor-builder';
import { expand, expansionPass, type Context, type Expansion } from './expansion.ts';

function requireShape({ op, builder }: Context, shape: Shape, expected: Shape): undefined {
  builder.requireEqualShapes(shape, expected, (show) => {
    return `'${op.name}' needs the shape ${show(expected)}, but has ${show(shape)}`;
  });
}

function requireOneShape(context: Context, values: readonly Value[]): undefined {
  const shapes = values.filter(({ type }) => type.kind === 'tensor').map((value) => context.shapes.shapeOf(value));
  for (const shape of shapes.slice(1)) requireShape(context, shape, shapes[0]);
}

type Interval = readonly [least: Dim, greatest: Dim];

/** Holds every value of an index in loops that all take a step. As in the verifier, it may hold more, if a loop is in two terms. */
function reachOf(index: Dim, extents: readonly Dim[]): Interval {
  const rising =
    (combine: (a: Dim, b: Dim) => Dim) =>
    (a: Interval, b: Interval): Interval => [combine(a[0], b[0]), combine(a[1], b[1])];
  return dims.evaluate<Interval>(index, {
    constant: (value) => [value, value],
    symbol: ({ source }) => [0, dims.sub(extents[source as number], 1)],
    add: rising(dims.add),
    // In a map, one factor is a constant, and each divisor is a positive one.
    mul(a, b) {
      const [low, high] = rising(dims.mul)(a, b);
      return [a, b].some(([from, to]) => from === to && dims.isAtMost(from, -1)) ? [high, low] : [low, high];
    },
    floordiv: rising(dims.floorDiv),
    mod([least, greatest], [modulus]) {
      const first = dims.mod(least, modulus);
      const last = dims.add(first, dims.sub(greatest, least));
      return [dims.mul(first, dims.less(last, modulus)), dims.min(last, dims.sub(modulus, 1))];
    },
    min: rising(dims.min),
    max: rising(dims.max),
  });
}

const loops = expand(linalg.generic, (_, { op, builder, shapes }) => {
  const nest = LoopNest.of(op) as LoopNest;
  const extents = nest.extents(shapes);
  const hasSteps = extents.reduce((least, extent) => dims.min(least, extent), 1);
  nest.accesses.forEach(({ value, map }, operand) => {
    shapes.shapeOf(value).forEach((size, axis) => {
      const loop = map.positions[axis];
      if (loop >= 0) {
        builder.requireEqual(size, extents[loop], (show) => {
          return `axis ${axis} of operand ${operand} has size ${show(size)}, but its loop has ${show(extents[loop])} steps`;
        });
        return;
      }
      const [least, greatest] = reachOf(map.results[axis], extents);
      const limit = dims.add(greatest, 1);
      const explain = (show: (size: Dim) => string): string =>
        `axis ${axis} of operand ${operand} has size ${show(size)}, but is read from ${show(least)} up to ${show(limit)}`;
      if (!builder.isAtMost(0, least)) builder.requireAtMost(0, dims.mul(least, hasSteps), explain);
      if (!builder.isAtMost(limit, size)) builder.requireAtMost(dims.mul(limit, hasSteps), size, explain);
    });
  });
});

function requireInside({ builder }: Context, shape: Shape, offsets: Shape, sizes: Shape, strides: Shape): undefined {
  const explain = (show: (sizes: Shape) => string): string =>
    `the slice of ${show(sizes)} at ${show(offsets)}, with strides ${show(strides)}, doesn't fit in the shape ${show(shape)}`;
  shape.forEach((size, axis) => {
    for (const part of [offsets, sizes, strides]) builder.requireAtMost(0, part[axis], explain);
    const limit = dims.sum([offsets[axis], dims.mul(dims.sub(sizes[axis], 1), strides[axis]), 1]);
    if (!builder.isAtMost(limit, size)) builder.requireAtMost(dims.mul(limit, dims.min(sizes[axis], 1)), size, explain);
  });
}

/** Gives the slice's sizes. */
function requireSlice(context: Context, fields: SliceFields, whole: Value): Shape {
  const { offsets, sizes, strides } = sliceOf(fields);
  const [at, shape, steps] = [offsets, sizes, strides].map((list) => mixedDims(list, context.shapes));
  requireInside(context, context.shapes.shapeOf(whole), at, shape, steps);
  return shape;
}

const tensorChecks: readonly Expansion[] = [
  expand(tensor.empty, (_, { op, builder, shapes }) => void builder.requireSizes(shapes.shapeOf(op.result))),
  expand(tensor.extractSlice, (fields, context) => void requireSlice(context, fields, fields.source)),
  expand(tensor.insertSlice, (fields, context) => {
    const sizes = requireSlice(context, fields, fields.destination);
    const kept = keptAxes(fields, fields.source.tensorType).map((axis) => sizes[axis]);
    return requireShape(context, context.shapes.shapeOf(fields.source), kept);
  }),
  expand(tensor.pad, ({ source, low, high, static_low, static_high }, context) => {
    const { op, builder, shapes } = context;
    const [before, after] = [joinMixed(static_low, low), joinMixed(static_high, high)].map((list) =>
      mixedDims(list, shapes),
    );
    for (const amount of [...before, ...after])
      builder.requireAtMost(0, amount, (show) => `the padding ${show(before)} and ${show(after)} must not be negative`);
    const padded = shapes.shapeOf(source).map((size, axis) => dims.sum([before[axis], size, after[axis]]));
    return requireShape(context, padded, shapes.shapeOf(op.result));
  }),
  expand(tensor.concat, ({ inputs, dim: axis }, context) => {
    const [whole, ...parts] = [context.op.result, ...inputs].map((value) => context.shapes.shapeOf(value));
    for (const part of parts) requireShape(context, part, whole.with(axis, part[axis]));
    return requireShape(context, whole.with(axis, dims.sum(parts.map((part) => part[axis]))), whole);
  }),
];

const flowChecks: readonly Expansion[] = [
  expand(flowTensor.reshape, ({ source }, { op, builder, shapes }) => {
    const [from, to] = [source, op.result].map((value) => shapes.shapeOf(value));
    builder.requireSizes(to);
    builder.requireEqual(dims.product(from), dims.product(to), (show) => {
      return `the shape ${show(from)} can't be reshaped to ${show(to)}`;
    });
  }),
  expand(flowTensor.tieShape, ({ source }, context) => requireOneShape(context, [context.op.result, source])),
  expand(flowTensor.slice, ({ source, start, lengths }, context) => {
    const [offsets, sizes] = [start, lengths].map((list) => mixedDims(list, context.shapes));
    const [strides, declared] = [sizes.map(() => 1), context.shapes.shapeOf(context.op.result)];
    context.builder.requireEqual(dims.product(sizes), dims.product(declared), (show) => {
      return `a slice of ${show(sizes)} can't have the shape ${show(declared)}`;
    });
    return requireInside(context, context.shapes.shapeOf(source), offsets, sizes, strides);
  }),
];

const elementwiseOps: readonly OpDefinition[] = [...Object.values(arith), ...Object.values(math), linalgExt.sort];

export const checkDynamicSizes = expansionPass(
  'weft-check-dynamic-sizes',
  'Adds run-time checks that the dynamic sizes of each op agree.',
  [
    loops,
    ...tensorChecks,
    ...flowChecks,
    ...elementwiseOps.map((definition): Expansion => [
      definition,
      (context) => requireOneShape(context, context.op.operands),
    ]),
    expand(scatter, ({ updates, outputs }, context) => {
      requireOneShape(context, updates);
      return requireOneShape(context, outputs);
    }),
    expand(linalgExt.scan, ({ input, output, accumulator, dimension }, context) => {
      const { shapes } = context;
      requireOneShape(context, [input, output]);
      return requireShape(context, shapes.shapeOf(accumulator), shapes.shapeOf(input).toSpliced(dimension, 1));
    }),
  ],
);
