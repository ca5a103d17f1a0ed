// The expected values are onnxruntime's.
import { expect, test } from 'vitest';
import { expectLayers } from '../../test/expect-layers.ts';
import { nodeNumbers, runNode, type NodeOptions } from '../../test/run-node.ts';

const ROW = '1x1x5xf32=-3 4 0 7 3';
const CHANNELS = '1x2x3xf32=-3 4 0 7 3 -1';

expectLayers([
  [
    'SAME_LOWER pads first',
    'Conv',
    [ROW, '1x1x2xf32=1 2', '1xf32=0.5'],
    { attributes: { auto_pad: 'SAME_LOWER', strides: [2] } },
    '1x1x3xf32=-5.5 4.5 13.5',
  ],
  [
    'SAME_UPPER pads last',
    'Conv',
    [ROW, '1x1x2xf32=1 2'],
    { attributes: { auto_pad: 'SAME_UPPER', strides: [2] } },
    '1x1x3xf32=5 14 3',
  ],
  [
    'groups and dilation',
    'Conv',
    ['1x2x4xf32=-3 4 0 7 3 -1 6 2', '2x1x2xf32=-3 4 0 7'],
    { attributes: { group: 2, dilations: [2], pads: [1, 0] } },
    '1x2x3xf32=16 9 16 -7 42 14',
  ],
  [
    'taps that fill each stride',
    'ConvTranspose',
    [CHANNELS, '2x1x4xf32=-3 4 0 7 3 -1 6 2', '2xf32=1 2'],
    { attributes: { group: 2, strides: [2], pads: [1, 0], output_padding: [1] }, constants: [1] },
    '1x2x8xf32=-11 -11 -4 1 29 1 1 1 -5 53 13 17 9 -4 0 2',
  ],
  [
    'a stride of many phases',
    'ConvTranspose',
    ['1x1x2xf32=-3 4', '1x1x19xf32=-3 4 0 7 3 -1 6 2 -2 5 1 -3 4 0 7 3 -1 6 2'],
    { attributes: { strides: [17], pads: [14, 14] }, constants: [1] },
    '1x1x8xf32=-21 -9 3 -30 10 0 28 12',
  ],
  [
    'an output shape that cuts unevenly',
    'ConvTranspose',
    [CHANNELS, '2x1x3xf32=-3 4 0 7 3 -1'],
    { attributes: { strides: [2], output_shape: [6] } },
    '1x1x6xf32=9 2 25 -10 -3 1',
  ],
  [
    'a sum and an activation',
    'FusedConv',
    ['1x1x1x5xf32=-3 4 0 7 3', '1x1x1x2xf32=-3 4', '1xf32=1', '1x1x1x4xf32=-3 4 0 7'],
    { domain: 'com.microsoft', attributes: { activation: 'LeakyRelu', activation_params: [0.5] } },
    '1x1x1x4xf32=23 -3.5 29 -0.5',
  ],
]);

test.each([3, 19])('with many phases and %i taps, a NaN reaches only the results under its taps', async (taps) => {
  const inputs = ['1x1x2xf32=nan 2', `1x1x${taps}xf32=1`];
  const [actual] = await nodeNumbers('ConvTranspose', inputs, { attributes: { strides: [17] } });
  expect(actual).toEqual(Array.from({ length: 17 + taps }, (_, at) => (at < taps ? NaN : at < 17 ? 0 : 2)));
});

test.each<[string, (string | undefined)[], NodeOptions['attributes'], string]>([
  ['Conv', [ROW, '1x1x7xf32=1'], {}, "a window that spans [7] doesn't fit in the image [5]"],
  ['Conv', [ROW, '1x1x2xf32=1'], { kernel_shape: [3] }, "the kernel_shape [3] doesn't match the weights [1, 1, 2]"],
  ['ConvTranspose', [ROW, '2x1x2xf32=1'], {}, 'has 1 channels, but the weights [2, 1, 2] take 2'],
])('%s refuses %j with %j', (type, inputs, attributes, message) =>
  expect(runNode(type, inputs, { attributes })).rejects.toThrow(message),
);
