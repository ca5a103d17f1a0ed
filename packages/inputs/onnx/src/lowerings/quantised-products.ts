// Matrix products and convolutions of quantised tensors. They are summed exactly, in 32-bit integers, and then scaled.
import { f32, i32 } from '@weft/ir-core';
import { map, type Tensor } from '@weft/tensor-builder';
import {
  alongAxis,
  centred,
  centredProduct,
  convolution,
  isSingle,
  matmul,
  quantise,
  reduceSum,
  type ImageConvolution,
} from '@weft/tensor-builder/library';
import { floatOr } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { convolutionAttributes, convolutionOf } from '../sliding-windows.ts';
import { quantiseDynamically } from './quantisation.ts';

/** A tensor of codes, and its zero point. */
type Codes = readonly [Tensor, Tensor | undefined];

/** A vector of parameters has one for each row of a left operand, and for each column of a right one. */
const byRow = (parameter: Tensor): Tensor =>
  parameter.rank > 1 && !isSingle(parameter) ? parameter : alongAxis(parameter, 2, 0);
const byColumn = (parameter: Tensor): Tensor => (isSingle(parameter) ? parameter.reshape([]) : parameter);

export function multiplyCodes([a, aZero]: Codes, [b, bZero]: Codes): Tensor {
  const product = (lhs: Tensor, rhs: Tensor): Tensor => matmul(lhs, rhs, { type: i32 });
  return centredProduct([a, aZero && byRow(aZero)], [b, bZero && byColumn(bZero)], product);
}

export function convolveCodes(
  [x, xZero]: Codes,
  [w, wZero]: Codes,
  bias: Tensor | undefined,
  geometry: ImageConvolution,
): Tensor {
  const kernel = centred(w, wZero && alongAxis(wZero, w.rank, 0));
  const options = { ...geometry, type: i32 };
  const isPadded = [...geometry.low, ...geometry.high].some((amount) => amount !== 0);
  if (!xZero || isPadded) return convolution(centred(x, xZero?.reshape([])), kernel, bias, options);
  // Where every window is whole, the image can stay in bytes, and its zero point be taken from the sums.
  const [sums, inner] = [convolution(x, kernel, bias, options), [...w.shape.keys()].slice(1)];
  const totals = reduceSum(kernel.convert(i32), inner).reshape([w.shape[0], ...inner.slice(1).map(() => 1)]);
  return map([sums, totals, xZero.reshape([])], (sum, total, zero) => sum.sub(total.mul(zero.convert(i32))));
}

/** What one unit of a sum of products stands for. */
export function unitOf(left: Tensor, right: Tensor): Tensor {
  return map([left, right], (a, b) => a.convert(f32).mul(b.convert(f32)));
}

export function toReal(sums: Tensor, unit: Tensor, bias?: Tensor): Tensor {
  const reals = sums.convert(f32).mul(unit);
  return bias ? reals.add(bias.convert(f32)) : reals;
}

/** Quantises `x` by its own range, and multiplies it by codes. The result is in f32. */
export function multiplyDynamically(x: Tensor, weights: Codes, scale: Tensor, bias?: Tensor): Tensor {
  const [codes, ownScale, zeroPoint] = quantiseDynamically(x.convert(f32));
  return toReal(multiplyCodes([codes, zeroPoint], weights), unitOf(ownScale, byColumn(scale)), bias);
}

/** The scales are combined first, as onnxruntime combines them, so that values near a tie round the same way. */
function requantise(sums: Tensor, unit: Tensor, scale: Tensor, zeroPoint: Tensor): Tensor {
  const steps = toReal(sums, unit.div(byRow(scale).convert(f32)));
  return quantise(steps, { scale: steps.like(1), zeroPoint: byRow(zeroPoint) }, { type: zeroPoint.type });
}

const microsoft = { domain: 'com.microsoft' };
const convolving = { since: 10, attributes: convolutionAttributes };

export const quantisedProducts: readonly Lowering[] = [
  onnx('MatMulInteger(A, B, a_zero_point?, b_zero_point?)', { since: 10 }, ([a, b, aZero, bZero]) =>
    multiplyCodes([a, aZero], [b, bZero]),
  ),
  onnx(
    'QLinearMatMul(a, a_scale, a_zero_point, b, b_scale, b_zero_point, y_scale, y_zero_point)',
    { since: 10 },
    ([a, aScale, aZero, b, bScale, bZero, scale, zeroPoint]) =>
      requantise(multiplyCodes([a, aZero], [b, bZero]), unitOf(byRow(aScale), byColumn(bScale)), scale, zeroPoint),
  ),
  onnx('ConvInteger(x, w, x_zero_point?, w_zero_point?)', convolving, ([x, w, xZero, wZero], op) =>
    convolveCodes([x, xZero], [w, wZero], undefined, convolutionOf(x, w, op)),
  ),
  onnx(
    'QLinearConv(x, x_scale, x_zero_point, w, w_scale, w_zero_point, y_scale, y_zero_point, B?)',
    convolving,
    ([x, xScale, xZero, w, wScale, wZero, scale, zeroPoint, bias], op) => {
      const unit = unitOf(xScale.reshape([]), alongAxis(wScale, x.rank, 1));
      return requantise(
        convolveCodes([x, xZero], [w, wZero], bias, convolutionOf(x, w, op)),
        unit,
        scale.reshape([]),
        zeroPoint.reshape([]),
      );
    },
  ),

  onnx(
    'MatMulIntegerToFloat(A, B, a_scale, b_scale, a_zero_point?, b_zero_point?, bias?)',
    microsoft,
    ([a, b, aScale, bScale, aZero, bZero, bias]) =>
      toReal(multiplyCodes([a, aZero], [b, bZero]), unitOf(byRow(aScale), byColumn(bScale)), bias).convert(aScale.type),
  ),
  onnx('DynamicQuantizeMatMul(A, B, b_scale, b_zero_point?, bias?)', microsoft, ([x, b, bScale, bZero, bias]) =>
    multiplyDynamically(x, [b, bZero], bScale, bias).convert(x.type),
  ),
  onnx(
    'QGemm(A, a_scale, a_zero_point, B, b_scale, b_zero_point?, C?, y_scale?, y_zero_point?)',
    { ...microsoft, attributes: { alpha: floatOr(1), transA: false, transB: false } },
    ([a, aScale, aZero, b, bScale, bZero, c, scale, zeroPoint], { alpha, transA, transB }, { builder }) => {
      if (a.rank !== 2 || b.rank !== 2) builder.invalid(`QGemm needs matrices, not ${a} and ${b}`);
      const product = multiplyCodes([transA ? a.transpose() : a, aZero], [transB ? b.transpose() : b, bZero]);
      const [sums, unit] = [c ? product.add(c) : product, unitOf(aScale.reshape([]).mul(alpha), byColumn(bScale))];
      if (!scale) return toReal(sums, unit);
      return requantise(sums, unit, scale, zeroPoint ?? builder.invalid('QGemm needs y_zero_point with y_scale'));
    },
  ),
];
