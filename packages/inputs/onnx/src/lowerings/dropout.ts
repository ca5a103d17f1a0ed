// Dropout, wherever its result is certain.
import { i1 } from '@weft/ir-core';
import { map, type Tensor } from '@weft/tensor-builder';
import { integer, optional } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

const RANDOM = 'Dropout draws random numbers in training mode, unless its ratio is 0';

function requireInference(ratio: Tensor | undefined, isTraining: Tensor): void {
  const { builder } = isTraining;
  const mode = isTraining.reshape([]);
  if (mode.splat?.constant === 0n) return;
  const isCertain = ratio
    ? map([mode, ratio.reshape([])], (trains, share) => trains.not().or(share.eq(0)))
    : mode.map((trains) => trains.not());
  if (isCertain.splat?.constant === 0n) builder.unsupported(RANDOM);
  builder.assert(isCertain, RANDOM);
}

export const dropouts: readonly Lowering[] = [
  onnx('Dropout(data)', { since: 7, attributes: { ratio: 0.5 } }, ([x], _, { builder, opset }) => [
    x,
    builder.full(x.shape, 1, opset < 10 ? x.type : i1),
  ]),
  onnx(
    'Dropout(data, ratio?, training_mode?)',
    { since: 12, attributes: { seed: optional(integer) } },
    ([x, ratio, isTraining], _, { builder }) => {
      if (isTraining) requireInference(ratio, isTraining);
      return [x, builder.full(x.shape, true, i1)];
    },
  ),
];
