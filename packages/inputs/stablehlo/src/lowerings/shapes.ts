// The ops that make tensors or rearrange their elements. A dynamic op differs only in reading its sizes from operands.
import { chlo, stablehlo } from '@weft/dialect-stablehlo';
import { arith } from '@weft/dialect-standard';
import { dims, i32, tensorType, type DenseElements, type Dim } from '@weft/ir-core';
import {
  broadcast,
  concat,
  dynamicSlice,
  iota,
  pad,
  readIntegers,
  reverse,
  slice,
  sliceAxis,
  updateSlice,
  type Tensor,
} from '@weft/tensor-builder';
import { borrow, declaredTypeOf, elementTypeOf, lower, type Context, type Lowering } from '../lowering.ts';

/** The `count` elements of `vector`, each as a tensor of rank 0. */
export function components(vector: Tensor, count: number): Tensor[] {
  const flat = vector.reshape([count]);
  return Array.from({ length: count }, (_, at) => slice(flat, [at], [at + 1]).reshape([]));
}

/** The codes of a quantised constant may be written with the other signedness. */
function constant(value: DenseElements, { builder, op }: Context): Tensor {
  const { element } = declaredTypeOf(op.result);
  return builder.constant(
    value.type.element === element ? value : value.reinterpret(tensorType(value.type.shape, element)),
  );
}

export const shapes: readonly Lowering[] = [
  ...[stablehlo.constant, chlo.constant].map((op) => lower(op, ({ value }, context) => constant(value, context))),
  borrow(
    lower(arith.constant, ({ value }, context) => constant(value as DenseElements, context)),
    (op) => arith.constant.read(op).value.kind === 'dense',
  ),
  lower(stablehlo.getDimensionSize, ({ operand, dimension }, { builder }) =>
    builder.full([], operand.shape[dimension], i32),
  ),
  // What an axis gains is undefined, and here zero.
  lower(stablehlo.setDimensionSize, ({ operand, size, dimension }) => {
    const [wanted] = readIntegers(size);
    const none = operand.shape.map((): Dim => 0);
    const gain = dims.max(dims.sub(wanted, operand.shape[dimension]), 0);
    return sliceAxis(pad(operand, 0, { low: none, high: none.with(dimension, gain) }), dimension, 0, wanted);
  }),

  lower(stablehlo.iota, ({ iota_dimension }, { builder, op }) =>
    iota(builder, op.result.tensorType.shape, iota_dimension, elementTypeOf(op.result)),
  ),
  lower(stablehlo.dynamicIota, ({ output_shape, iota_dimension }, { builder, op }) =>
    iota(builder, readIntegers(output_shape), iota_dimension, elementTypeOf(op.result)),
  ),

  lower(stablehlo.broadcast, ({ operand, broadcast_sizes }) =>
    operand.broadcastTo([...broadcast_sizes, ...operand.shape]),
  ),
  lower(stablehlo.broadcastInDim, ({ operand, broadcast_dimensions }, { op }) =>
    broadcast(operand, op.result.tensorType.shape, broadcast_dimensions),
  ),
  lower(stablehlo.dynamicBroadcastInDim, ({ operand, output_dimensions, broadcast_dimensions }) =>
    broadcast(operand, readIntegers(output_dimensions), broadcast_dimensions),
  ),

  lower(stablehlo.reshape, ({ operand }, { op }) => operand.reshape(op.result.tensorType.shape)),
  lower(stablehlo.dynamicReshape, ({ operand, output_shape }) => operand.reshape(readIntegers(output_shape))),
  lower(stablehlo.transpose, ({ operand, permutation }) => operand.transpose(permutation)),
  lower(stablehlo.reverse, ({ operand, dimensions }) => reverse(operand, dimensions)),
  lower(stablehlo.concatenate, ({ inputs, dimension }) => concat(inputs, dimension)),

  lower(stablehlo.pad, ({ operand, padding_value, edge_padding_low, edge_padding_high, interior_padding }) =>
    pad(operand, padding_value, { low: edge_padding_low, high: edge_padding_high, interior: interior_padding }),
  ),
  lower(stablehlo.dynamicPad, ({ operand, padding_value, low, high, interior }) =>
    pad(operand, padding_value, { low: readIntegers(low), high: readIntegers(high), interior: readIntegers(interior) }),
  ),

  lower(stablehlo.slice, ({ operand, start_indices, limit_indices, strides }) =>
    slice(operand, start_indices, limit_indices, strides),
  ),
  lower(stablehlo.dynamicSlice, ({ operand, start_indices, slice_sizes }) =>
    dynamicSlice(operand, start_indices, slice_sizes),
  ),
  lower(stablehlo.dynamicUpdateSlice, ({ operand, update, start_indices }) =>
    updateSlice(operand, update, start_indices),
  ),
  lower(stablehlo.realDynamicSlice, ({ operand, start_indices: starts, limit_indices, strides }, context) => {
    const steps = readIntegers(strides);
    // JAX writes a dynamic_slice of symbolic sizes with `limits = starts + sizes`. Only the sizes matter to the host.
    const [, startsValue, limitsValue] = context.op.operands;
    const sum = stablehlo.add.match(limitsValue);
    if (sum?.lhs === startsValue && steps.every((step) => step === 1))
      return dynamicSlice(operand, components(starts, operand.rank), readIntegers(context.tensorOf(sum.rhs)));
    return slice(operand, readIntegers(starts), readIntegers(limit_indices), steps);
  }),
];
