// The CHLO ops that broadcast by themselves.
import { chlo, chloBroadcasting } from '@weft/dialect-stablehlo';
import type { FieldsOf } from '@weft/ir-core';
import { broadcast, map, Scalar, type Tensor } from '@weft/tensor-builder';
import { elementTypeOf, lower, type Converted, type Lowering } from '../lowering.ts';
import { BINARY, comparison } from './elementwise.ts';

/** The operands with axes of size 1 put in, so that NumPy's rule pairs the axes that the op means. */
function aligned({
  lhs,
  rhs,
  broadcast_dimensions: axes,
}: Converted<FieldsOf<typeof chloBroadcasting.complex>>): Tensor[] {
  const rank = Math.max(lhs.rank, rhs.rank);
  return [lhs, rhs].map((operand) => {
    if (!axes || operand.rank === rank) return operand;
    const sizes = Array.from({ length: rank }, (_, axis) => operand.shape[axes.indexOf(axis)] ?? 1);
    return broadcast(operand, sizes, axes);
  });
}

export const broadcasting: readonly Lowering[] = [
  ...BINARY.flatMap(([op, compute]) => {
    const form = chloBroadcasting.forms.get(op);
    return form ? [lower(form, (fields) => map(aligned(fields), compute))] : [];
  }),
  lower(chloBroadcasting.complex, (fields) => map(aligned(fields), (real, imag) => Scalar.complex(real, imag))),
  lower(chloBroadcasting.compare, (fields) => map(aligned(fields), comparison(fields))),
  lower(chloBroadcasting.select, ({ pred, on_true, on_false }) =>
    map([pred, on_true, on_false], (condition, a, b) => condition.select(a, b)),
  ),
  lower(chlo.constantLike, ({ operand, value }, { builder, op }) =>
    builder.full(operand.shape, value.value, elementTypeOf(op.result)),
  ),
];
