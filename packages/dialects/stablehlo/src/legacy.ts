// Ops that the specification has dropped, and that older programs still hold.
import { attr, defineOp } from '@weft/ir-core';
import { Constraints, elementTypeOf, INTEGER, rankOf, shapeOf } from './constraints.ts';

export const einsum = defineOp({
  name: 'stablehlo.einsum',
  operands: { lhs: 'one', rhs: 'one' },
  attributes: { einsum_config: attr.string },
  traits: ['pure'],
  format: '$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` function-type',
});

export const unaryEinsum = defineOp({
  name: 'stablehlo.unary_einsum',
  operands: { operand: 'one' },
  attributes: { einsum_config: attr.string },
  traits: ['pure'],
  format: '$operand `,` `config` `=` $einsum_config attr-dict `:` function-type',
});

/** Takes slices along `dim`. The first `batch_dims` axes of the operand and the index are shared. Either may be negative. */
export const torchIndexSelect = defineOp({
  name: 'stablehlo.torch_index_select',
  operands: { operand: 'one', index: 'one' },
  attributes: { dim: attr.integer, batch_dims: attr.integer },
  traits: ['pure'],
  verify({ operand, index, dim, batch_dims }, op) {
    const check = new Constraints(op);
    const axis = dim < 0 ? dim + rankOf(operand) : dim;
    const batchCount = batch_dims < 0 ? batch_dims + rankOf(index) : batch_dims;
    check.elementIn('an index', index, INTEGER);
    check.axis('dim', axis, rankOf(operand));
    check.that(batchCount >= 0 && batchCount <= Math.min(axis, rankOf(index)), 'batch_dims that come before dim');
    check.result(shapeOf(operand).toSpliced(axis, 1, ...shapeOf(index).slice(batchCount)), elementTypeOf(operand));
  },
});
