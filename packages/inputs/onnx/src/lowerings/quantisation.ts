// Conversion between real numbers and quantised codes.
import { f32, integerType } from '@weft/ir-core';
import type { ElementType, Tensor } from '@weft/tensor-builder';
import { dequantise, fitQuantisation, quantise } from '@weft/tensor-builder/library';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

export const ui8 = integerType(8, 'unsigned');

/** The opset from which the type of the scale sets the precision of the division. */
const PRECISION_OPSET = 23;

/** A scale may also be an integer or a power of two, and neither type can hold a result. */
const floatTypeOf = ({ type }: Tensor): ElementType => (type.kind === 'float' && type.width >= 16 ? type : f32);

const LAYOUT = { axis: 1, block_size: 0, output_dtype: 0 };

export interface Encoded {
  readonly codes: Tensor;
  readonly scale: Tensor;
  readonly zeroPoint: Tensor | undefined;
  readonly axis: number;
}

const encodings = new WeakMap<Tensor, Encoded>();

/** What a result of DequantizeLinear was made from, unless that was by blocks. */
export function encodingOf(reals: Tensor): Encoded | undefined {
  return encodings.get(reals);
}

function linearOps(domain: string, since: number): Lowering[] {
  return [
    onnx(
      'QuantizeLinear(x, y_scale, y_zero_point?)',
      { domain, since, attributes: { ...LAYOUT, saturate: true, precision: 0 } },
      ([x, scale, zeroPoint], { axis, block_size, output_dtype, saturate, precision }, { builder, opset }) => {
        const type = output_dtype ? elementTypeOf(output_dtype) : (zeroPoint?.type ?? ui8);
        if (zeroPoint && zeroPoint.type !== type) {
          builder.invalid(`output_dtype is ${type.text}, but the zero point is ${zeroPoint}`);
        }
        const implied = opset >= PRECISION_OPSET ? floatTypeOf(scale) : f32;
        const encoding = { type, saturate, precision: precision ? elementTypeOf(precision) : implied };
        return quantise(x, { scale, zeroPoint, axis, blockSize: block_size }, encoding);
      },
    ),
    onnx(
      'DequantizeLinear(x, x_scale, x_zero_point?)',
      { domain, since, attributes: LAYOUT },
      ([x, scale, zeroPoint], { axis, block_size, output_dtype }) => {
        const type = output_dtype ? elementTypeOf(output_dtype) : floatTypeOf(scale);
        const reals = dequantise(x, { scale, zeroPoint, axis, blockSize: block_size }, type);
        if (block_size === 0) encodings.set(reals, { codes: x, scale, zeroPoint, axis });
        return reals;
      },
    ),
  ];
}

/** The codes, the scale and the zero point. */
export function quantiseDynamically(x: Tensor): [Tensor, Tensor, Tensor] {
  const quantisation = fitQuantisation(x, ui8);
  return [quantise(x, quantisation, { type: ui8 }), quantisation.scale, quantisation.zeroPoint];
}

export const quantisation: readonly Lowering[] = [
  ...linearOps('', 10),
  ...linearOps('com.microsoft', 1),
  onnx('DynamicQuantizeLinear(x)', { since: 11 }, ([x]) => quantiseDynamically(x)),
];
