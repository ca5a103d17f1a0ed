// Convolutions.
import { dims } from '@weft/ir-core';
import { conform } from '@weft/tensor-builder';
import { convolution, spreadSizes, transposedConvolution } from '@weft/tensor-builder/library';
import { floats, optional } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import {
  convolutionAttributes,
  convolutionOf,
  entriesOf,
  explicitSliding,
  kernelSizes,
  splitPadding,
} from '../sliding-windows.ts';
import { convolveDequantised } from './dequantised-products.ts';
import { namedActivation } from './named-activations.ts';

const fusedAttributes = { ...convolutionAttributes, activation: 'Identity', activation_params: optional(floats) };

export const convolutions: readonly Lowering[] = [
  onnx('Conv(X, W, B?)', { attributes: convolutionAttributes }, ([x, w, bias], op) => {
    const geometry = convolutionOf(x, w, op);
    return convolveDequantised(x, w, bias, geometry) ?? convolution(x, w, bias, geometry);
  }),

  onnx(
    'FusedConv(X, W, B?, Z?)',
    { domain: 'com.microsoft', attributes: fusedAttributes },
    ([x, w, bias, z], op, context) => {
      const parameter = (at: number): number =>
        op.activation_params?.at(at) ??
        context.builder.invalid(`the activation ${op.activation} needs more parameters`);
      const sums = convolution(x, w, bias, convolutionOf(x, w, op));
      return namedActivation(op.activation, parameter, context)(z ? sums.add(conform(z, sums.shape)) : sums);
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
      if (extra.some((size) => size < 0)) builder.invalid('output_padding must not be negative');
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
