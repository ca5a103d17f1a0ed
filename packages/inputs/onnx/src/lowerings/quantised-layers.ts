// onnxruntime's QLinear operators. Each dequantises its inputs, works in f32, and quantises the result.
import { dims, f32 } from '@weft/ir-core';
import { concat, map, normaliseAxis, range, type ElementType, type Tensor } from '@weft/tensor-builder';
import { adaptiveAveragePool, averagePool, dequantise, quantise } from '@weft/tensor-builder/library';
import { integer } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { point, poolAttributes, poolOf } from './pools.ts';

const domain = 'com.microsoft';

const perTensor = (scale: Tensor, zeroPoint?: Tensor) => ({
  scale: scale.reshape([]),
  zeroPoint: zeroPoint?.reshape([]),
});
const real = (codes: Tensor, scale: Tensor, zeroPoint?: Tensor): Tensor =>
  dequantise(codes, perTensor(scale, zeroPoint), f32);
const coded = (x: Tensor, type: ElementType, scale: Tensor, zeroPoint?: Tensor): Tensor =>
  quantise(x, perTensor(scale, zeroPoint), { type });

/** The inputs of every operator that has one operand. */
const UNARY = '(X, x_scale, x_zero_point?, y_scale, y_zero_point?)';

function unary(
  inputs: readonly [Tensor, Tensor, Tensor | undefined, Tensor, Tensor | undefined],
  compute: (x: Tensor) => Tensor,
): Tensor {
  const [x, xScale, xZero, scale, zeroPoint] = inputs;
  return coded(compute(real(x, xScale, xZero)), x.type, scale, zeroPoint);
}

function binary(type: 'QLinearAdd' | 'QLinearMul', compute: (a: Tensor, b: Tensor) => Tensor): Lowering {
  return onnx(
    `${type}(A, A_scale, A_zero_point?, B, B_scale, B_zero_point?, C_scale, C_zero_point?)`,
    { domain },
    ([a, aScale, aZero, b, bScale, bZero, scale, zeroPoint]) =>
      coded(compute(real(a, aScale, aZero), real(b, bScale, bZero)), a.type, scale, zeroPoint),
  );
}

/** Applies `pool`, which wants the channels second, wherever they are. */
function pooling(isChannelsLast: boolean, pool: (x: Tensor) => Tensor): (x: Tensor) => Tensor {
  if (!isChannelsLast) return pool;
  return (x) => {
    const axes = range(x.rank);
    return pool(x.transpose([0, x.rank - 1, ...axes.slice(1, -1)])).transpose([0, ...axes.slice(2), 1]);
  };
}

/** The opset from which Softmax works along one axis, rather than along all from that axis on. */
const SOFTMAX_ALONG_AXIS = 13;

export const quantisedLayers: readonly Lowering[] = [
  binary('QLinearAdd', (a, b) => a.add(b)),
  binary('QLinearMul', (a, b) => a.mul(b)),
  onnx(`QLinearSigmoid${UNARY}`, { domain }, (inputs) => unary(inputs, (x) => x.map((each) => each.logistic()))),
  onnx(`QLinearLeakyRelu${UNARY}`, { domain, attributes: { alpha: 0.01 } }, (inputs, { alpha }) =>
    unary(inputs, (x) => x.map((each) => each.lt(0).select(each.mul(alpha), each))),
  ),
  onnx(`QLinearSoftmax${UNARY}`, { domain, attributes: { axis: -1, opset: integer } }, (inputs, op, context) =>
    unary(inputs, (x) => {
      const axis = normaliseAxis(x.builder, op.axis, x.rank);
      const rows =
        op.opset >= SOFTMAX_ALONG_AXIS ? x : x.reshape([...x.shape.slice(0, axis), dims.product(x.shape.slice(axis))]);
      return context.aten('_softmax', [rows, axis, false], [rows])[0].reshape(x.shape);
    }),
  ),
  onnx(`QLinearGlobalAveragePool${UNARY}`, { domain, attributes: { channels_last: false } }, (inputs, op) =>
    unary(
      inputs,
      pooling(op.channels_last, (x) => adaptiveAveragePool(x, point(x))),
    ),
  ),
  onnx(
    `QLinearAveragePool${UNARY}`,
    { domain, attributes: { ...poolAttributes, count_include_pad: false, channels_last: false } },
    (inputs, op) =>
      unary(
        inputs,
        pooling(op.channels_last, (x) => averagePool(x, poolOf(x, op), op.count_include_pad ? 'padded' : 'image')),
      ),
  ),
  onnx(
    'QLinearWhere(condition, X, x_scale, x_zero_point, Y, y_scale, y_zero_point, z_scale, z_zero_point)',
    { domain },
    ([condition, x, xScale, xZero, y, yScale, yZero, scale, zeroPoint]) => {
      const choices = [real(x, xScale, xZero), real(y, yScale, yZero)];
      return coded(
        map([condition, ...choices], (test, a, b) => test.select(a, b)),
        x.type,
        scale,
        zeroPoint,
      );
    },
  ),
  onnx(
    'QLinearConcat(Y_scale, Y_zero_point, inputs...)',
    { domain, attributes: { axis: integer } },
    ([scale, zeroPoint, inputs], { axis }, { builder }) => {
      if (inputs.length === 0 || inputs.length % 3 !== 0) {
        builder.invalid('QLinearConcat needs a tensor, a scale and a zero point for each part');
      }
      const parts = range(inputs.length / 3).map((at) => {
        const [x, xScale, xZero] = inputs.slice(3 * at);
        return coded(real(x, xScale, xZero), zeroPoint.type, scale, zeroPoint);
      });
      return concat(parts, normaliseAxis(builder, axis, parts[0].rank));
    },
  ),
];
