// Operators that make new tensors.
import { f32, f64 } from '@weft/ir-core';
import { readIntegers, stretch, workingTypeOf } from '@weft/tensor-builder';
import { eye, progression, stepCount } from '@weft/tensor-builder/library';
import { integer, optional, tensor } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

export const creation: readonly Lowering[] = [
  onnx('ConstantOfShape(input)', { since: 9, attributes: { value: optional(tensor) } }, ([shape], op, { builder }) =>
    stretch(op.value ? builder.constant(op.value).reshape([]) : builder.full([], 0, f32), readIntegers(shape)),
  ),
  onnx('Range(start, limit, delta)', { since: 11, attributes: { stash_type: 1 } }, (inputs, op) => {
    const [start, limit, delta] = inputs.map((input) => input.reshape([]));
    const { type } = start;
    // No narrower type is worth computing in, since each element is computed on its own.
    const working = type !== workingTypeOf(type) && elementTypeOf(op.stash_type) === f64 ? f64 : workingTypeOf(type);
    return progression(start.convert(working), delta.convert(working), stepCount(start, limit, delta), type);
  }),
  onnx('EyeLike(input)', { since: 9, attributes: { dtype: optional(integer), k: 0 } }, ([x], op, { builder }) => {
    if (x.rank !== 2) builder.invalid(`EyeLike needs a matrix, but has ${x}`);
    return eye(builder, x.shape[0], x.shape[1], op.dtype === undefined ? x.type : elementTypeOf(op.dtype), op.k);
  }),
];
