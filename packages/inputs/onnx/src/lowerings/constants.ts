// Constants, and the operator that does nothing.
import { attr, DenseElements, f32, i64, tensorType, type Attribute, type ScalarType } from '@weft/ir-core';
import { optional, tensor } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

/** Taken as attributes, since an i64 may not fit a number. */
function constantOf(type: ScalarType, attribute: Attribute | undefined): DenseElements | undefined {
  if (!attribute) return undefined;
  const items = attribute.kind === 'array' ? attribute.elements : [attribute];
  const values = items.flatMap((item) => (item.kind === type.kind ? item.value : []));
  const shape = attribute.kind === 'array' ? [items.length] : [];
  return values.length === items.length ? DenseElements.of(tensorType(shape, type), values) : undefined;
}

const any = optional(attr.any);
const forms = { value: optional(tensor), value_float: any, value_floats: any, value_int: any, value_ints: any };

export const constants: readonly Lowering[] = [
  onnx('Constant()', { attributes: forms }, (_, op, { builder }) => {
    const value =
      op.value ?? constantOf(f32, op.value_float ?? op.value_floats) ?? constantOf(i64, op.value_int ?? op.value_ints);
    return builder.constant(value ?? builder.invalid('Constant needs a value'));
  }),
  onnx('Identity(input*)', {}, ([value]) => [value]),
];
