// Losses over classes.
import { i64 } from '@weft/ir-core';
import { conform, type Tensor } from '@weft/tensor-builder';
import { widened } from '@weft/tensor-builder/library';
import { integer, oneOf, optional } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { logSoftmax } from './softmax.ts';

/** In the order of PyTorch's codes. */
const REDUCTIONS = ['none', 'mean', 'sum'];
/** PyTorch always ignores some label, so it is given one that no model has. */
const NO_LABEL = -(2 ** 31);

const attributes = { ignore_index: optional(integer), reduction: oneOf('mean', 'none', 'sum') };

function negativeLogLikelihood(
  context: Context,
  [x, labels, weights]: readonly [Tensor, Tensor, Tensor | undefined],
  { ignore_index: ignored = NO_LABEL, reduction }: { ignore_index: number | undefined; reduction: string },
): Tensor {
  const args = [
    x,
    conform(labels, x.shape.toSpliced(1, 1)).convert(i64),
    weights && conform(weights, x.shape.slice(1, 2)).convert(x.type),
    REDUCTIONS.indexOf(reduction),
    ignored,
  ];
  return context.aten('nll_loss_nd', args, [{ shape: reduction === 'none' ? labels.shape : [], type: x.type }])[0];
}

export const losses: readonly Lowering[] = [
  onnx('NegativeLogLikelihoodLoss(input, target, weight?)', { since: 12, attributes }, (inputs, op, context) =>
    negativeLogLikelihood(context, inputs, op),
  ),
  onnx('SoftmaxCrossEntropyLoss(scores, labels, weights?)', { since: 12, attributes }, ([x, ...rest], op, context) => {
    const logits = logSoftmax(widened(x), 1, context);
    return [negativeLogLikelihood(context, [logits, ...rest], op), logits].map((each) => each.convert(x.type));
  }),
];
