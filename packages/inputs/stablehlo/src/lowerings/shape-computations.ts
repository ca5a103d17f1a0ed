// Shapes as older exporters compute them. Here they stay formulas in sizes; copied, they would cost kernels and read-backs.
import { flowTensor } from '@weft/dialect-flow';
import { shape } from '@weft/dialect-stablehlo';
import { arith, scalarValueOf, standardInput, tensor } from '@weft/dialect-standard';
import { dims, DYNAMIC, i1, index, type Dim, type Operation, type Value } from '@weft/ir-core';
import { concat, readIntegers, slice, widestShape, type Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { borrow, elementTypeOf, lower, type Context, type Lowering } from '../lowering.ts';

/** Longer than any shape. */
const MAX_LENGTH = 32;

/** Whether a value could be a shape, or one size. */
function holdsSizes({ type }: Value): boolean {
  if (type.kind !== 'tensor' || type.shape.length > 1 || (type.shape[0] ?? 1) > MAX_LENGTH) return false;
  return type.element.kind === 'index' || type.element.kind === 'integer';
}

/** The shape that all of these broadcast to, which is checked. */
function broadcastShapes(builder: TensorBuilder, lists: readonly Tensor[]): readonly Dim[] {
  const shapes = lists.map((list) => readIntegers(list));
  const common = widestShape(builder, shapes);
  for (const sizes of shapes) {
    sizes.forEach((size, axis) => {
      const wanted = common[common.length - sizes.length + axis];
      if (size === 1 || builder.areEqual(size, wanted)) return;
      const fits = dims.max(dims.equal(size, 1), dims.equal(size, wanted));
      builder.requireEqual(fits, 1, (show) => `the shape ${show(sizes)} can't be broadcast to ${show(common)}`);
    });
  }
  return common;
}

/** Each check is made where its witness is, so a witness says nothing more. */
function witness({ builder }: Context): Tensor {
  return builder.full([], true, i1);
}

function hasConstantIndices({ operands: [source, ...indices] }: Operation): boolean {
  const isInBounds = (at: Value, axis: number): boolean => {
    const position = Number(scalarValueOf(at));
    return position >= 0 && position < source.tensorType.shape[axis];
  };
  return holdsSizes(source) && indices.every(isInBounds);
}

export const shapeComputations: readonly Lowering[] = [
  lower(shape.shapeOf, ({ operand }, { builder }) => builder.integers(operand.shape, index)),
  lower(shape.constShape, ({ shape: sizes }, { builder }) => builder.integers(sizes, index)),
  lower(shape.toExtentTensor, ({ operand }) => operand),
  lower(shape.rank, ({ operand }, { builder }) => builder.full([], readIntegers(operand).length, index)),
  lower(shape.numElements, ({ operand }, { builder }) => builder.full([], dims.product(readIntegers(operand)), index)),
  lower(shape.getExtent, ({ shape: sizes, axis }) => {
    const [at] = readIntegers(axis);
    return slice(sizes, [at], [dims.add(at, 1)]).reshape([]);
  }),
  lower(shape.broadcast, ({ shapes }, { builder }) => builder.integers(broadcastShapes(builder, shapes), index)),

  lower(shape.requireBroadcastable, ({ shapes }, context) => {
    broadcastShapes(context.builder, shapes);
    return witness(context);
  }),
  lower(shape.requireEqual, ({ shapes }, context) => {
    const [first, ...others] = shapes.map((list) => readIntegers(list));
    for (const other of others)
      context.builder.requireEqualShapes(first, other, (show) => `the shapes ${show(first)} and ${show(other)} differ`);
    return witness(context);
  }),
  lower(shape.requireThat, ({ condition, msg }, context) => {
    context.builder.assert(condition, msg);
    return witness(context);
  }),
  lower(shape.constWitness, ({ passing }, context) =>
    passing ? witness(context) : context.builder.invalid('a constraint on shapes can never hold'),
  ),
  lower(shape.assumingAll, (_, context) => witness(context)),
  lower(shape.assuming, (_, context) => context.inline(context.op.regions[0], [])),

  borrow(
    lower(tensor.dim, ({ source, axis }, { builder }) =>
      builder.full([], source.shape[Number(axis.integers?.[0])], index),
    ),
    ({ operands: [, axis] }) => scalarValueOf(axis) !== undefined,
  ),
  borrow(
    lower(tensor.extract, ({ source, indices }) => {
      const starts = indices.map((at) => readIntegers(at)[0]);
      return slice(
        source,
        starts,
        starts.map((at) => dims.add(at, 1)),
      ).reshape([]);
    }),
    hasConstantIndices,
  ),
  borrow(
    lower(standardInput.tensor.fromElements, ({ elements }, { op }) =>
      concat(
        elements.map((element) => element.reshape([1])),
        0,
      ).reshape(op.result.tensorType.shape),
    ),
    ({ operands, result }) => operands.length > 0 && holdsSizes(result),
  ),
  borrow(
    lower(arith.indexCast, ({ operand }, { op }) => operand.convert(elementTypeOf(op.result))),
    ({ result }) => holdsSizes(result),
  ),
  borrow(
    lower(flowTensor.reshape, ({ source, resultSizes }, { op }) => {
      const given = resultSizes.map((size) => readIntegers(size)[0]);
      return source.reshape(
        op.result.tensorType.shape.map((size) => (size === DYNAMIC ? (given.shift() as Dim) : size)),
      );
    }),
  ),
];
