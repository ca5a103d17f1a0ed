// The ops that the specification has dropped.
import { stablehlo } from '@weft/dialect-stablehlo';
import { index } from '@weft/ir-core';
import { generate, type Tensor } from '@weft/tensor-builder';
import { einsum, requireIndexable } from '@weft/tensor-builder/library';
import { elementTypeOf, lower, type Context, type Lowering } from '../lowering.ts';

/** Products are summed in the result's type. */
function sumOver(equation: string, operands: readonly Tensor[], { builder, op }: Context): Tensor {
  const factors = operands.map((operand) => operand.convert(elementTypeOf(op.result)));
  return einsum(builder, equation, factors);
}

export const legacy: readonly Lowering[] = [
  lower(stablehlo.einsum, ({ lhs, rhs, einsum_config }, context) => sumOver(einsum_config, [lhs, rhs], context)),
  lower(stablehlo.unaryEinsum, ({ operand, einsum_config }, context) => sumOver(einsum_config, [operand], context)),
  lower(stablehlo.torchIndexSelect, ({ operand, index: indices, dim, batch_dims }, { builder }) => {
    const axis = dim < 0 ? dim + operand.rank : dim;
    const batchCount = batch_dims < 0 ? batch_dims + indices.rank : batch_dims;
    builder.requireEqualShapes(operand.shape.slice(0, batchCount), indices.shape.slice(0, batchCount), (show) => {
      return `the batch dimensions of ${show(operand.shape)} and ${show(indices.shape)} differ`;
    });
    const chosen = indices.shape.slice(batchCount);
    const shape = operand.shape.toSpliced(axis, 1, ...chosen);
    requireIndexable(operand, shape);
    return generate(builder, shape, (position) => {
      const choice = indices.at([...position.slice(0, batchCount), ...position.slice(axis, axis + chosen.length)]);
      return operand.at(position.toSpliced(axis, chosen.length, choice.convert(index)));
    });
  }),
];
