// A node that breaks its operator's rules gets an error that says so, and never an internal one.
import { expect, test } from 'vitest';
import { runNode, type NodeOptions } from '../../test/run-node.ts';

const _ = undefined;

test.each<[string, (string | undefined)[], NodeOptions['attributes'], string]>([
  ['HardSigmoid', ['2xi32=1'], {}, 'this operation needs floats'],
  ['ArgMax', ['2x2xf32=1'], { axis: 0.5 }, "the attribute 'axis' of ArgMax must be an integer"],
  ['CumSum', ['f32=1', 'i64=0'], { exclusive: 1 }, 'needs a tensor with an axis'],
  [
    'LSTM',
    ['1x1x1xf32=1', '1x4x1xf32=1', '1x4x1xf32=1', _, _, _, _, 'f32=1'],
    {},
    'out of range for a tensor of rank 0',
  ],
  ['ConvTranspose', ['1x1x4xf32=1', '1x1x2xf32=1'], { output_padding: [-1] }, 'must not be negative'],
  ['NegativeLogLikelihoodLoss', ['1x2xf32=1', '1xi64=0', '3xf32=1'], {}, 'expected the shape [2]'],
])('%s refuses %j with %j', (type, inputs, attributes, message) =>
  expect(runNode(type, inputs, { attributes })).rejects.toThrow(message),
);
