// Activations that an attribute names: those of a recurrent layer, and those that onnxruntime folds into a product.
import type { Tensor } from '@weft/tensor-builder';
import type { Activation } from '@weft/tensor-builder/library';
import type { Context } from '../lowering.ts';
import { hardSigmoid, like, relu, selu, softplus, softsign, thresholdedRelu } from './activations.ts';

type Formula = (x: Tensor, alpha: number, beta: number, context: Context) => Tensor;

/** Each one's default parameters, as far as it takes any, and its formula. */
const ACTIVATIONS = new Map<string, [number[], Formula]>([
  ['identity', [[], (x) => x]],
  ['relu', [[], relu]],
  ['tanh', [[], (x) => x.map((value) => value.tanh())]],
  ['sigmoid', [[], (x) => x.map((value) => value.logistic())]],
  ['softsign', [[], softsign]],
  ['softplus', [[], (x, _alpha, _beta, context) => softplus(context, x)]],
  ['leakyrelu', [[0.01], (x, alpha) => x.map((value) => value.lt(0).select(value.mul(alpha), value))]],
  ['elu', [[1], (x, alpha, _, context) => like(context, 'elu', x, alpha, 1, 1)]],
  ['selu', [[selu.alpha, selu.gamma], (x, alpha, gamma, context) => like(context, 'elu', x, alpha, gamma, 1)]],
  ['thresholdedrelu', [[1], thresholdedRelu]],
  ['hardsigmoid', [[0.2, 0.5], hardSigmoid]],
  ['clip', [[-Infinity, Infinity], (x, least, greatest) => x.map((value) => value.clamp(least, greatest))]],
  ['affine', [[1, 0], (x, alpha, beta) => x.mul(alpha).add(beta)]],
  ['scaledtanh', [[1, 1], (x, alpha, beta) => x.map((value) => value.mul(beta).tanh().mul(alpha))]],
]);

/** `parameter` is asked once for each that the activation takes, by its position. Undefined leaves the default. */
export function namedActivation(
  name: string,
  parameter: (at: number) => number | undefined,
  context: Context,
): Activation {
  const [fallbacks, apply] =
    ACTIVATIONS.get(name.toLowerCase()) ?? context.builder.invalid(`there is no activation '${name}'`);
  const [alpha, beta] = fallbacks.map((fallback, at) => parameter(at) ?? fallback);
  return (x) => apply(x, alpha, beta, context);
}
