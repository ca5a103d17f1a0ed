// Batch and instance normalisation, which keep statistics for each channel.
import { dims, integerType } from '@weft/ir-core';
import { otherAxes } from '@weft/tensor-builder';
import type { Aten, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';
import { affine, normGradients, standardise, type Parameter } from './normalisation.ts';

type Inputs = readonly [x: AtenTensor, weight: Parameter, bias: Parameter, mean: Parameter, variance: Parameter];

/** A vector with an element for each channel, shaped to broadcast against `x`. */
function perChannel(vector: Parameter, x: AtenTensor): Parameter {
  return vector?.view(x.shape.slice(1).map((size, axis) => (axis === 0 ? size : 1)));
}

/** One product and one sum for each element. What multiplies and what is added are constants, if the parameters are. */
function withRunningStatistics(torch: Aten, [x, weight, bias, mean, variance]: Inputs, epsilon: number): AtenTensor[] {
  if (!mean || !variance)
    return torch.invalid(`${torch.name} needs a running mean and variance, unless it is training`);
  const wide = x.widened();
  const scale = affine(variance.to(wide.type).add(epsilon).op('rsqrt'), weight, undefined);
  const shift = affine(mean.to(wide.type).op('neg'), scale, bias);
  const unsaved = torch.op('zeros', [0], mean.type);
  return [affine(wide, perChannel(scale, x), perChannel(shift, x)).to(x.type), unsaved, unsaved];
}

/** The result, the batch's mean and inverse deviation, and then the new running statistics, if there are any. */
function withBatchStatistics(torch: Aten, [x, weight, bias, ...running]: Inputs, momentum: number, epsilon: number) {
  const axes = otherAxes(x.rank, [1]);
  const { standard, mean, variance, inverseDeviation } = standardise(x, axes, epsilon);
  const channels = [x.shape[1]];
  const updated = running.flatMap((old, at) => {
    if (!old) return [];
    const count = torch.op('scalar_tensor', dims.product(axes.map((axis) => x.shape[axis])), mean.type);
    const own = at === 0 ? mean : variance.mul(count.div(count.sub(1)));
    return [
      own
        .view(channels)
        .mul(momentum)
        .add(old.widened().mul(1 - momentum))
        .to(old.type),
    ];
  });
  const saved = [mean, inverseDeviation].map((each) => each.view(channels).to((weight ?? running[0] ?? x).type));
  return [affine(standard, perChannel(weight, x), perChannel(bias, x)).to(x.type), ...saved, ...updated];
}

function requireNoUpdate(torch: Aten, mean: Parameter, variance: Parameter): void {
  if (mean ?? variance)
    torch.unsupported(`${torch.name} updates its running statistics in place; export the model in eval mode`);
}

function batchNorm(torch: Aten, inputs: Inputs, isTraining: boolean, epsilon: number): AtenTensor[] {
  if (inputs[0].rank < 2) torch.invalid(`${torch.name} needs an input with an axis of channels`);
  if (!isTraining) return withRunningStatistics(torch, inputs, epsilon);
  requireNoUpdate(torch, inputs[3], inputs[4]);
  return withBatchStatistics(torch, inputs, 0, epsilon);
}

/** The workspace that cuDNN's gradient would need. */
const reserve = (torch: Aten): AtenTensor => torch.op('zeros', [0], integerType(8, 'unsigned'));

export const batchNorms: readonly Definition[] = [
  composite(
    'batch_norm(Tensor, Tensor?, Tensor?, Tensor?, Tensor?, bool, _, float, _)',
    ([x, weight, bias, mean, variance, isTraining, , epsilon], torch) =>
      batchNorm(torch, [x, weight, bias, mean, variance], isTraining, epsilon)[0],
  ),
  composite(
    'native_batch_norm|_native_batch_norm_legit(Tensor, Tensor?, Tensor?, Tensor?, Tensor?, bool, _, float)',
    ([x, weight, bias, mean, variance, isTraining, , epsilon], torch) =>
      batchNorm(torch, [x, weight, bias, mean, variance], isTraining, epsilon),
  ),
  composite(
    '_native_batch_norm_legit.no_stats(Tensor, Tensor?, Tensor?, bool, _, float)',
    ([x, weight, bias, isTraining, , epsilon], torch) =>
      batchNorm(torch, [x, weight, bias, undefined, undefined], isTraining, epsilon),
  ),
  composite(
    '_native_batch_norm_legit_no_training(Tensor, Tensor?, Tensor?, Tensor, Tensor, _, float)',
    ([x, weight, bias, mean, variance, , epsilon], torch) =>
      batchNorm(torch, [x, weight, bias, mean, variance], false, epsilon),
  ),
  composite(
    '_native_batch_norm_legit_functional(Tensor, Tensor?, Tensor?, Tensor, Tensor, bool, float, float)',
    ([x, weight, bias, mean, variance, isTraining, momentum, epsilon], torch) =>
      isTraining
        ? withBatchStatistics(torch, [x, weight, bias, mean, variance], momentum, epsilon)
        : [...batchNorm(torch, [x, weight, bias, mean, variance], false, epsilon), mean, variance],
  ),
  composite(
    '_batch_norm_with_update_functional(Tensor, Tensor?, Tensor?, Tensor, Tensor, float, float)',
    ([x, weight, bias, mean, variance, momentum, epsilon], torch) =>
      withBatchStatistics(torch, [x, weight, bias, mean, variance], momentum, epsilon).toSpliced(3, 0, reserve(torch)),
  ),
  composite(
    '_batch_norm_no_update(Tensor, Tensor?, Tensor?, Tensor?, Tensor?, _, float)',
    ([x, weight, bias, mean, variance, , epsilon], torch) => [
      ...batchNorm(torch, [x, weight, bias, mean, variance], false, epsilon),
      reserve(torch),
    ],
  ),
  composite(
    'native_batch_norm_backward(Tensor, Tensor, Tensor?, Tensor?, Tensor?, Tensor?, Tensor?, bool, float, bool[])',
    ([dy, x, weight, runningMean, variance, savedMean, savedInverse, isTraining, epsilon, wanted], torch) => {
      const statistics = isTraining ? [savedMean, savedInverse] : [runningMean, variance?.add(epsilon).op('rsqrt')];
      const [mean, inverse, scale] = [...statistics, weight].map((each) => perChannel(each, x));
      if (!mean || !inverse) return torch.invalid(`${torch.name} needs the statistics that the norm used`);
      const axes = otherAxes(x.rank, [1]);
      const [dx, ...others] = normGradients([dy, x, mean, inverse], scale, axes, axes);
      // Running statistics do not depend on the input.
      const ofInput = isTraining ? dx : affine(dy.widened().mul(inverse), scale, undefined).to(x.type);
      return [ofInput, ...others].map((each, at) => (wanted[at] ? each : undefined));
    },
  ),
  composite(
    'instance_norm(Tensor, Tensor?, Tensor?, Tensor?, Tensor?, bool, _, float, _)',
    ([x, weight, bias, mean, variance, usesOwnStatistics, , epsilon], torch) => {
      if (!usesOwnStatistics) return batchNorm(torch, [x, weight, bias, mean, variance], false, epsilon)[0];
      if (x.rank < 3) torch.invalid('instance_norm needs an input of rank 3 or more');
      requireNoUpdate(torch, mean, variance);
      const { standard } = standardise(x, otherAxes(x.rank, [0, 1]), epsilon);
      return affine(standard, perChannel(weight, x), perChannel(bias, x)).to(x.type);
    },
  ),
];
