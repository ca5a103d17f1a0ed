// Conversions between element types.
import { number } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

export const casts: readonly Lowering[] = [
  onnx('Cast(input)', { attributes: { to: number, saturate: true } }, ([x], { to }) => x.convert(elementTypeOf(to))),
  onnx('CastLike(input, target)', { attributes: { saturate: true } }, ([x, target]) => x.convert(target.type)),
];
