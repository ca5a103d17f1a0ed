// Activation functions.
import { f64 } from '@weft/ir-core';
import { conform, map, stretch, workingTypeOf, type Scalar, type Tensor } from '@weft/tensor-builder';
import { roundedOnce, widened } from '@weft/tensor-builder/library';
import type { AtenArgument } from '../aten-calls.ts';
import { floatOr, oneOf } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';

/** Above this, softplus is the identity even in f64; below it, the power is finite even in f32. */
const SOFTPLUS_THRESHOLD = 40;

/** An op of PyTorch's whose one result is like `x`. A number is a float. */
export function like(context: Context, name: string, x: Tensor, ...rest: readonly AtenArgument[]): Tensor {
  return context.aten(name, [x, ...rest.map((each) => (typeof each === 'number' ? { float: each } : each))], [x])[0];
}

/** Computes in f32 at least, and rounds once. */
function formula(x: Tensor, compute: (value: Scalar) => Scalar): Tensor {
  return x.map(roundedOnce(compute));
}

export const relu = (x: Tensor): Tensor => x.map((value) => value.max(0));
export const softsign = (x: Tensor): Tensor => formula(x, (value) => value.div(value.abs().add(1)));
export const softplus = (context: Context, x: Tensor): Tensor => like(context, 'softplus', x, 1, SOFTPLUS_THRESHOLD);

export function hardSigmoid(x: Tensor, alpha: number, beta: number): Tensor {
  return formula(x, (value) => value.mul(alpha).add(beta).clamp(0, 1));
}

export function thresholdedRelu(x: Tensor, alpha: number): Tensor {
  return formula(x, (value) => value.gt(alpha).select(value, 0));
}

export function swish(context: Context, x: Tensor, alpha: number): Tensor {
  return alpha === 1 ? like(context, 'silu', x) : formula(x, (value) => value.div(value.mul(-alpha).exp().add(1)));
}

function gated(gate: Tensor, value: Tensor, activate: (gate: Tensor) => Tensor): Tensor {
  return activate(widened(gate))
    .mul(widened(conform(value, gate.shape)))
    .convert(gate.type);
}

function shrink(x: Tensor, bias: number, limit: number): Tensor {
  const type = x.type.kind === 'float' ? workingTypeOf(x.type) : f64;
  return x.map((element) => {
    const value = element.convert(type);
    return value
      .gt(limit)
      .select(value.sub(bias), value.lt(-limit).select(value.add(bias), 0))
      .convert(x.type);
  });
}

const approximate = oneOf('none', 'tanh');
export const selu = { alpha: Math.fround(1.6732632423543772), gamma: Math.fround(1.0507009873554805) };

// prettier-ignore
export const activations: readonly Lowering[] = [
  onnx('Relu(X)', {}, ([x]) => relu(x)),
  onnx('LeakyRelu(X)', { attributes: { alpha: 0.01 } }, ([x], { alpha }, context) => like(context, 'leaky_relu', x, alpha)),
  onnx('PRelu(X, slope)', { since: 7 }, ([x, slopes]) =>
    map([x, stretch(slopes, x.shape)], (value, slope) => value.lt(0).select(value.mul(slope), value)),
  ),
  onnx('ThresholdedRelu(X)', { attributes: { alpha: floatOr(1) } }, ([x], { alpha }) => thresholdedRelu(x, alpha)),
  onnx('Elu(X)', { attributes: { alpha: floatOr(1) } }, ([x], { alpha }, context) => like(context, 'elu', x, alpha, 1, 1)),
  onnx('Selu(X)', { attributes: selu }, ([x], { alpha, gamma }, context) => like(context, 'elu', x, alpha, gamma, 1)),
  onnx('Celu(X)', { since: 12, attributes: { alpha: floatOr(1) } }, ([x], { alpha }, context) => like(context, 'celu', x, alpha)),
  onnx('Gelu(X)', { since: 20, attributes: { approximate } }, ([x], op, context) => like(context, 'gelu', x, op.approximate)),
  onnx('HardSigmoid(X)', { attributes: { alpha: 0.2, beta: 0.5 } }, ([x], { alpha, beta }) => hardSigmoid(x, alpha, beta)),
  onnx('HardSwish(X)', { since: 14 }, ([x], _, context) => like(context, 'hardswish', x)),
  onnx('Mish(X)', { since: 18 }, ([x], _, context) => like(context, 'mish', x)),
  onnx('Swish(X)', { since: 24, attributes: { alpha: floatOr(1) } }, ([x], { alpha }, context) => swish(context, x, alpha)),
  onnx('Softplus(X)', {}, ([x], _, context) => softplus(context, x)),
  onnx('Softsign(input)', {}, ([x]) => softsign(x)),
  onnx('Shrink(input)', { since: 9, attributes: { bias: floatOr(0), lambd: 0.5 } }, ([x], { bias, lambd }) => shrink(x, bias, lambd)),
  onnx('SwiGLU(A, B)', { since: 28, attributes: { alpha: floatOr(1) } }, ([a, b], { alpha }, context) =>
    gated(a, b, (gate) => swish(context, gate, alpha)),
  ),
  onnx('GeGLU(A, B)', { since: 29, attributes: { approximate } }, ([a, b], op, context) =>
    gated(a, b, (gate) => like(context, 'gelu', gate, op.approximate)),
  ),
];
