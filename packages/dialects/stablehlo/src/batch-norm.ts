// Batch normalisation.
import { attr, defineOp, f32, type Operation, type Value } from '@weft/ir-core';
import { Constraints, rankOf, shapeOf } from './constraints.ts';

const attributes = { epsilon: attr.floatOf(f32), feature_index: attr.integer };

/** The first result and `alike` have the operand's type. Every other value has one element for each feature. */
function checkBatchNorm(op: Operation, featureIndex: number, alike: readonly Value[] = []): undefined {
  const check = new Constraints(op);
  const [operand, ...others] = op.operands;
  check.elementIn('an operand', operand, ['floating-point']);
  check.axis('feature_index', featureIndex, rankOf(operand));
  check.sameElements('operands and results', [...op.operands, ...op.results]);
  check.sameShapes('an operand and a first result', [operand, op.result, ...alike]);
  for (const value of [...others.slice(0, others.length - alike.length), ...op.results.slice(1)])
    check.shape('per-feature values', value, [shapeOf(operand)[featureIndex]]);
}

export const batchNormInference = defineOp({
  name: 'stablehlo.batch_norm_inference',
  operands: { operand: 'one', scale: 'one', offset: 'one', mean: 'one', variance: 'one' },
  attributes,
  traits: ['pure'],
  verify: ({ feature_index }, op) => checkBatchNorm(op, feature_index),
});

export const batchNormTraining = defineOp({
  name: 'stablehlo.batch_norm_training',
  operands: { operand: 'one', scale: 'one', offset: 'one' },
  attributes,
  results: 3,
  traits: ['pure'],
  verify: ({ feature_index }, op) => checkBatchNorm(op, feature_index),
});

export const batchNormGrad = defineOp({
  name: 'stablehlo.batch_norm_grad',
  operands: { operand: 'one', scale: 'one', mean: 'one', variance: 'one', grad_output: 'one' },
  attributes,
  results: 3,
  traits: ['pure'],
  verify: ({ feature_index, grad_output }, op) => checkBatchNorm(op, feature_index, [grad_output]),
});
