// The expected values are onnxruntime's.
import { Interpreter } from '@weft/interpreter';
import { runPasses } from '@weft/ir-core';
import { tensorToNumbers } from '@weft/module-format';
import { parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { expectLayers } from '../../test/expect-layers.ts';
import { runNode, type NodeOptions } from '../../test/run-node.ts';
import { onnxFormat, onnxToTorch } from '../index.ts';
import { node, tensorType, writeModel } from '../testing.ts';

const ROW = '1x1x5xf32=-3 4 0 7 3';

expectLayers([
  [
    'no window starts in the padding',
    'MaxPool',
    [ROW],
    { attributes: { kernel_shape: [2], strides: [2], pads: [1, 1], ceil_mode: 1 } },
    '1x1x3xf32=-3 4 7',
  ],
  [
    'column-major indices across channels',
    'MaxPool',
    ['1x2x2x3xf32=-3 4 0 7 3 -1 6 2 -2 5 1 -3'],
    { attributes: { kernel_shape: [2, 2], storage_order: 1 } },
    '1x2x1x2xf32=7 4 6 2',
    '1x2x1x2xi64=1 2 6 8',
  ],
  [
    'padding is below any integer',
    'MaxPool',
    ['1x1x2xi8=-128 -5'],
    { attributes: { kernel_shape: [2], pads: [1, 1] } },
    '1x1x3xi8=-128 -5 -5',
  ],
  [
    'padding is not counted',
    'AveragePool',
    [ROW],
    { attributes: { kernel_shape: [3], strides: [2], pads: [1, 0], ceil_mode: 1, count_include_pad: 0 } },
    '1x1x3xf32=0.5 3.66667 5',
  ],
  [
    'padding is counted, but not the overhang',
    'AveragePool',
    [ROW],
    { attributes: { kernel_shape: [3], strides: [2], pads: [1, 0], ceil_mode: 1, count_include_pad: 1 } },
    '1x1x3xf32=0.333333 3.66667 5',
  ],
  [
    'the third norm',
    'LpPool',
    [ROW],
    { attributes: { kernel_shape: [2], p: 3, dilations: [2] } },
    '1x1x3xf32=3 7.4108 3',
  ],
  ['all of each image', 'GlobalMaxPool', ['1x2x3xf32=-3 4 0 7 3 -1'], { attributes: {} }, '1x2x1xf32=4 7'],
  [
    'neighbouring channels',
    'LRN',
    ['1x4x1x1xf32=-3 4 0 7'],
    { attributes: { size: 3, alpha: 0.5 } },
    '1x4x1x1xf32=-0.875414 1.16722 0 1.32874',
  ],
  [
    'indices across channels',
    'MaxUnpool',
    ['1x2x1xf32=5 6', '1x2x1xi64=1 2'],
    { attributes: { kernel_shape: [2], strides: [2] } },
    '1x2x2xf32=0 5 6 0',
  ],
]);

test.each<[string, (string | undefined)[], NodeOptions['attributes'], string]>([
  ['MaxPool', [ROW], { kernel_shape: [2], pads: [1] }, "the attribute 'pads' needs 2 numbers"],
  ['AveragePool', [ROW], { kernel_shape: [2], strides: [0] }, 'the strides [0] must be positive'],
])('%s refuses %j with %j', (type, inputs, attributes, message) =>
  expect(runNode(type, inputs, { attributes })).rejects.toThrow(message),
);

test('MaxUnpool puts the maxima of a MaxPool back, in an image that the windows do not fill', async () => {
  const window = { kernel_shape: [2, 2], strides: [2, 2] };
  const nodes = [node('y, i = MaxPool(x)', window), node('s = Shape(x)'), node('z = MaxUnpool(y, i, s)', window)];
  const bytes = writeModel({ inputs: { x: tensorType([1, 1, 2, 3]) }, outputs: { z: undefined }, nodes });
  const module = await onnxFormat.read({ name: 'model.onnx', bytes }, undefined);
  await runPasses(module, [onnxToTorch]);
  const [result] = new Interpreter(module).run('main', [parseTensor('1x1x2x3xf32=1 2 3 5 4 6')]);
  expect([...tensorToNumbers(result)]).toEqual([0, 0, 0, 5, 0, 0]);
});
