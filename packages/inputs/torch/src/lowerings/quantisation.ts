// The quantised ops that PyTorch's exporter emits, and fake quantisation.
import { f32, f64, i32, i64 } from '@weft/ir-core';
import {
  contract,
  map,
  mapMany,
  matmul,
  Tensor,
  workingTypeOf,
  type ElementType,
  type Scalar,
} from '@weft/tensor-builder';
import { alongAxis, dequantise, fitQuantisation, quantise, type Quantisation } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import type { TorchNumber } from '../values.ts';

type Operand = Tensor | TorchNumber;

const tensorOf = (value: Operand): Tensor => (value instanceof Tensor ? value : value.tensor);

function perTensor(scale: Operand, zeroPoint: Operand): Quantisation {
  return { scale: tensorOf(scale).reshape([]), zeroPoint: tensorOf(zeroPoint).reshape([]) };
}

/** Each parameter serves `size` neighbours in a row of a matrix. */
function perGroup(x: Tensor, scale: Tensor, zeroPoint: Tensor | undefined, size: number): Quantisation {
  if (size <= 0) x.builder.invalid(`a group must have a positive size, not ${size}`);
  return { scale, zeroPoint, axis: -1, blockSize: size };
}

/** PyTorch multiplies by the reciprocal, which it takes in the scale's own type. */
function encode(
  x: Tensor,
  quantisation: Quantisation,
  limits: readonly [number, number],
  type: ElementType,
  shiftsFirst = false,
): Tensor {
  return quantise(x, quantisation, { type, limits, byReciprocal: true, shiftsFirst });
}

/** The rounded values, and whether each was within the limits. */
function fakeQuantise(x: Tensor, scale: Tensor, zeroPoint: Tensor, least: number, greatest: number): Tensor[] {
  const type = workingTypeOf(x.type);
  return mapMany([x, scale, zeroPoint], (element, given, zero) => {
    const [step, shift] = [given.convert(f32), zero.convert(type)];
    const quotient = element.convert(type).mul(step.like(1).div(step).convert(type));
    const code = zero.type.kind === 'float' ? quotient.add(shift).roundEven() : quotient.roundEven().add(shift);
    const isWithin: Scalar = code.ge(least).and(code.le(greatest));
    return [code.clamp(least, greatest).sub(shift).mul(step.convert(type)).convert(x.type), isWithin];
  });
}

export const quantisation: readonly Definition[] = [
  aten(
    'quantized_decomposed.quantize_per_tensor|quantized_decomposed.quantize_per_tensor.tensor(Tensor, Operand, Operand, int, int, ScalarType)',
    ([x, scale, zeroPoint, least, greatest, type]) => {
      const { scale: step, ...rest } = perTensor(scale, zeroPoint);
      return encode(x, { scale: step.convert(f64), ...rest }, [least, greatest], type);
    },
  ),
  aten(
    'quantized_decomposed.dequantize_per_tensor|quantized_decomposed.dequantize_per_tensor.tensor|quantized_decomposed.dequantize_per_tensor.tensor2(Tensor, Operand, Operand, _, _, _, ScalarType?)',
    ([x, scale, zeroPoint, , , , type = f32]) => dequantise(x, perTensor(scale, zeroPoint), type),
  ),
  aten(
    'quantized_decomposed.quantize_per_channel(Tensor, Tensor, Tensor, int, int, int, ScalarType)',
    ([x, scale, zeroPoint, axis, least, greatest, type]) =>
      encode(x, { scale, zeroPoint, axis }, [least, greatest], type),
  ),
  aten(
    'quantized_decomposed.dequantize_per_channel(Tensor, Tensor, Tensor?, int, _, _, _, ScalarType?)',
    ([x, scale, zeroPoint, axis, , , , type = f32]) => dequantise(x, { scale, zeroPoint, axis }, type),
  ),
  aten(
    'quantized_decomposed.quantize_per_token(Tensor, Tensor, Tensor, int, int, ScalarType)',
    ([x, scale, zeroPoint, least, greatest, type]) => encode(x, { scale, zeroPoint }, [least, greatest], type, true),
  ),
  aten(
    'quantized_decomposed.dequantize_per_token(Tensor, Tensor, Tensor, _, _, _, ScalarType?)',
    ([x, scale, zeroPoint, , , , type = f32]) => dequantise(x, { scale, zeroPoint }, type),
  ),
  aten(
    'quantized_decomposed.quantize_per_channel_group(Tensor, Tensor, Tensor, int, int, ScalarType, int=128)',
    ([x, scale, zeroPoint, least, greatest, type, size]) =>
      encode(x, perGroup(x, scale, zeroPoint, size), [least, greatest], type, true),
  ),
  aten(
    'quantized_decomposed.dequantize_per_channel_group(Tensor, Tensor, Tensor?, _, _, _, int=128, ScalarType?)',
    ([x, scale, zeroPoint, , , , size, type = f32]) => dequantise(x, perGroup(x, scale, zeroPoint, size), type),
  ),
  aten('quantized_decomposed.choose_qparams.tensor(Tensor, int, int, float, _)', ([x, least, greatest, epsilon]) => {
    const { scale, zeroPoint } = fitQuantisation(x.convert(f32), i64, {
      limits: [least, greatest],
      leastScale: epsilon,
    });
    return [scale.convert(f64).reshape([1]), zeroPoint.reshape([1])];
  }),

  ...(['', '_cachemask'] as const).flatMap((suffix) => {
    const wanted = (results: Tensor[]): Tensor[] => (suffix ? results : results.slice(0, 1));
    return [
      aten(
        `fake_quantize_per_tensor_affine${suffix}${suffix ? '' : '|fake_quantize_per_tensor_affine.tensor_qparams'}(Tensor, Operand, Operand, int, int)`,
        ([x, scale, zeroPoint, least, greatest]) =>
          wanted(fakeQuantise(x, tensorOf(scale).reshape([]), tensorOf(zeroPoint).reshape([]), least, greatest)),
      ),
      aten(
        `fake_quantize_per_channel_affine${suffix}(Tensor, Tensor, Tensor, int, int, int)`,
        ([x, scale, zeroPoint, axis, least, greatest]) =>
          wanted(fakeQuantise(x, alongAxis(scale, x.rank, axis), alongAxis(zeroPoint, x.rank, axis), least, greatest)),
      ),
    ];
  }),
  aten(
    '_fake_quantize_per_tensor_affine_cachemask_tensor_qparams(Tensor, Tensor, Tensor, Tensor, int, int)',
    ([x, scale, zeroPoint, enabled, least, greatest]) => {
      const results = fakeQuantise(x, scale.reshape([]), zeroPoint.reshape([]), least, greatest);
      return mapMany([enabled.reshape([]), x, ...results], (flag, plain, rounded, isWithin) => [
        flag.ge(1).select(rounded, plain),
        flag.lt(1).or(isWithin),
      ]);
    },
  ),

  aten('_int_mm(Tensor, Tensor)', ([a, b]) => matmul(a, b, i32)),
  aten('_weight_int8pack_mm(Tensor, Tensor, Tensor)', ([a, weights, scales]) => {
    const product = contract(a, weights, { lhsContracting: [1], rhsContracting: [1], type: f32 });
    return map([product, scales], (sum, scale) => sum.mul(scale.convert(f32)).convert(a.type));
  }),
];
