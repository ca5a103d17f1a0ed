// Operators that read a shape, or give the same elements another.
import { dims, i64, type Dim } from '@weft/ir-core';
import { conform, isStatic, range, readIntegers, type Tensor } from '@weft/tensor-builder';
import { copyZeros, expandBothWays, inferShape, squeeze, squeezeAll, unsqueeze } from '@weft/tensor-builder/library';
import { integers, optional } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';

/** A list whose length decides the output's rank. If that is dynamic, the declared rank gives it by `lengthFor`. */
function listOf(list: Tensor, context: Context, lengthFor = (rank: number): number => rank): Dim[] {
  if (isStatic(list.shape)) return readIntegers(list);
  const declared = context.declared(0).shape;
  if (!declared)
    return context.builder.needsStaticSize(
      `the rank of the output depends on the length of ${list}, and is not declared`,
    );
  return readIntegers(conform(list, [lengthFor(declared.length)]));
}

function squeezed(x: Tensor, axes: readonly Dim[] | undefined, context: Context): Tensor {
  if (axes?.length) return squeeze(x, axes);
  // A declared rank says how many dynamic sizes are 1, unless it can't be right.
  const kept = x.shape.filter((size) => size !== 1);
  const rank = context.declared(0).shape?.length ?? kept.length;
  const isPossible = rank <= kept.length && rank >= kept.filter((size) => typeof size === 'number').length;
  return squeezeAll(x, isPossible ? rank : kept.length);
}

export const shapes: readonly Lowering[] = [
  onnx('Shape(data)', { attributes: { start: 0, end: Infinity } }, ([x], { start, end }, { builder }) =>
    builder.integers(x.shape.slice(start, end), i64),
  ),
  onnx('Size(data)', {}, ([x], _, { builder }) => builder.full([], dims.product(x.shape), i64)),
  onnx('Reshape(data, shape)', { since: 5, attributes: { allowzero: false } }, ([x, shape], { allowzero }, context) => {
    const { builder } = context;
    const requested = listOf(shape, context);
    return x.reshape(inferShape(builder, x.shape, allowzero ? requested : copyZeros(builder, x.shape, requested)));
  }),
  onnx('Flatten(input)', { attributes: { axis: 1 } }, ([x], { axis }, { builder }) => {
    if (Math.abs(axis) > x.rank)
      builder.invalid(`axis ${axis} is out of range for flattening a tensor of rank ${x.rank}`);
    return x.reshape([x.shape.slice(0, axis), x.shape.slice(axis)].map(dims.product));
  }),
  onnx('Squeeze(data)', { attributes: { axes: optional(integers) } }, ([x], { axes }, context) =>
    squeezed(x, axes, context),
  ),
  onnx('Squeeze(data, axes?)', { since: 13 }, ([x, axes], _, context) =>
    squeezed(x, axes && listOf(axes, context, (rank) => x.rank - rank), context),
  ),
  onnx('Unsqueeze(data)', { attributes: { axes: integers } }, ([x], { axes }) => unsqueeze(x, axes)),
  onnx('Unsqueeze(data, axes)', { since: 13 }, ([x, axes], _, context) =>
    unsqueeze(
      x,
      listOf(axes, context, (rank) => rank - x.rank),
    ),
  ),
  onnx('Expand(input, shape)', { since: 8 }, ([x, shape], _, context) => expandBothWays(x, listOf(shape, context))),
  onnx('Transpose(data)', { attributes: { perm: optional(integers) } }, ([x], { perm }) =>
    x.transpose(perm ?? range(x.rank).reverse()),
  ),
];
