// Convolutions.
import { dims, plural } from '@weft/ir-core';
import { conform, type Scalar } from '@weft/tensor-builder';
import { convolution, spreadSizes, transposedConvolution } from '@weft/tensor-builder/library';
import { oneOf } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import {
  convolutionAttributes,
  convolutionOf,
  entriesOf,
  explicitSliding,
  kernelSizes,
  splitPadding,
} from '../sliding-windows.ts';

/** The activations that onnxruntime's optimiser folds into a convolution. Each takes as many parameters as it names. */
const activations = {
  Identity: (x) => x,
  Relu: (x) => x.max(0),
  Tanh: (x) => x.tanh(),
  Sigmoid: (x) => x.logistic(),
  LeakyRelu: (x, alpha) => x.lt(0).select(x.mul(alpha), x),
  Clip: (x, least, greatest) => x.clamp(least, greatest),
  HardSigmoid: (x, alpha, beta) => x.mul(alpha).add(beta).clamp(0, 1),
} satisfies Record<string, (x: Scalar, ...parameters: number[]) => Scalar>;

const fusedAttributes = {
  ...convolutionAttributes,
  activation: oneOf('Identity', 'Relu', 'Tanh', 'Sigmoid', 'LeakyRelu', 'Clip', 'HardSigmoid'),
  activation_params: [],
};

export const convolutions: readonly Lowering[] = [
  onnx('Conv(X, W, B?)', { attributes: convolutionAttributes }, ([x, w, bias], op) =>
    convolution(x, w, bias, convolutionOf(x, w, op)),
  ),

  onnx(
    'FusedConv(X, W, B?, Z?)',
    { domain: 'com.microsoft', attributes: fusedAttributes },
    ([x, w, bias, z], op, { builder }) => {
      const activate: (x: Scalar, ...parameters: number[]) => Scalar = activations[op.activation];
      if (op.activation_params.length !== activate.length - 1)
        builder.invalid(`the activation ${op.activation} takes ${plural(activate.length - 1, 'parameter')}`);
      const sums = convolution(x, w, bias, convolutionOf(x, w, op));
      return (z ? sums.add(conform(z, sums.shape)) : sums).map((sum) => activate(sum, ...op.activation_params));
    },
  ),

  onnx(
    'ConvTranspose(X, W, B?)',
    { attributes: { ...convolutionAttributes, output_padding: [], output_shape: [] } },
    ([x, w, bias], op, { builder }) => {
      if (x.rank !== w.rank) builder.invalid(`the input ${x} and the weights ${w} must have one rank`);
      const sizes = kernelSizes(w, op.kernel_shape);
      const rank = sizes.length;
      const extra = entriesOf(x, 'output_padding', op.output_padding, rank, 0);
      let sliding = explicitSliding(x, rank, op);
      if (op.output_shape.length > 0 || op.auto_pad.startsWith('SAME')) {
        const stated = entriesOf(
          x,
          'output_shape',
          op.output_shape.slice(op.output_shape.length === x.rank ? 2 : 0),
          rank,
          0,
        );
        const wanted =
          op.output_shape.length > 0 ? stated : sliding.strides.map((stride, at) => dims.mul(x.shape[at + 2], stride));
        const totals = spreadSizes(x, sizes, sliding).map((size, at) =>
          dims.sub(dims.add(size, extra[at]), wanted[at]),
        );
        // An output that is larger than the spread input grows at its end.
        const { low } = splitPadding(
          totals.map((total) => dims.max(total, 0)),
          op.auto_pad === 'SAME_UPPER',
        );
        sliding = { ...sliding, low, high: totals.map((total, at) => dims.sub(total, low[at])) };
      }
      const high = sliding.high.map((amount, at) => dims.sub(amount, extra[at]));
      return transposedConvolution(x, w, bias, { ...sliding, high, groups: op.group });
    },
  ),
];
