// The expected values are onnxruntime's.
import { expect, test } from 'vitest';
import { expectLayers } from '../../test/expect-layers.ts';
import { runNode, type NodeOptions } from '../../test/run-node.ts';

const ROW = '1x1x5xf32=-3 4 0 7 3';

expectLayers([
  [
    'a constant scale of a dynamic size',
    'Resize',
    [ROW, undefined, '1xf32=1.5'],
    { attributes: { axes: [2], mode: 'linear' }, constants: [2] },
    '1x1x7xf32=-3 0.5 3.33333 0.666667 3.5 6.33333 3.66667',
  ],
  [
    'a scale that is no short fraction',
    'Resize',
    ['1x1x1x5xf32=-3 4 0 7 3', undefined, '1xf32=0.7'],
    { attributes: { axes: [-1], mode: 'cubic', exclude_outside: 1 }, constants: [2] },
    '1x1x1x3xf32=-1.6901 1.01859 7.07998',
  ],
  [
    'scales as an argument',
    'Resize',
    [ROW, undefined, '3xf32=1 1 1.4'],
    { attributes: { mode: 'nearest', nearest_mode: 'round_prefer_ceil' } },
    '1x1x7xf32=-3 4 4 0 7 7 3',
  ],
  [
    'ties round down',
    'Resize',
    ['1x1x4xf32=-3 4 0 7', undefined, undefined, '3xi64=1 1 2'],
    { attributes: {} },
    '1x1x2xf32=-3 0',
  ],
  [
    'antialiasing',
    'Resize',
    ['1x1x2x7xf32=-3 4 0 7 3 -1 6 2 -2 5 1 -3 4 0', undefined, undefined, '4xi64=1 1 2 3'],
    { attributes: { mode: 'linear', antialias: 1 } },
    '1x1x2x3xf32=0.1875 3.76471 2.8125 1.0625 1 0.9375',
  ],
  [
    'the aspect ratio is kept',
    'Resize',
    ['1x1x2x4xf32=-3 4 0 7 3 -1 6 2', undefined, undefined, '2xi64=3 2'],
    { attributes: { axes: [2, 3], keep_aspect_ratio_policy: 'not_larger' } },
    '1x1x1x2xf32=-3 0',
  ],
  [
    'beyond the crop',
    'Resize',
    ['1x1x2x4xf32=-3 4 0 7 3 -1 6 2', '2xf32=0.25 1.5', undefined, '1xi64=3'],
    {
      attributes: {
        axes: [3],
        mode: 'linear',
        coordinate_transformation_mode: 'tf_crop_and_resize',
        extrapolation_value: 9.5,
      },
    },
    '1x1x2x3xf32=2.25 4.375 9.5 0 3.5 9.5',
  ],
  [
    'opset 10 rounds up as it shrinks',
    'Resize',
    [ROW, '3xf32=1 1 0.6'],
    { attributes: {}, opset: 10 },
    '1x1x3xf32=-3 0 3',
  ],
  [
    'scales as an attribute',
    'Upsample',
    ['1x1x1x3xf32=-3 4 0'],
    { attributes: { mode: 'linear', scales: [1.0, 1.0, 1.0, 2.5] }, opset: 7 },
    '1x1x1x7xf32=-3 -0.2 2.6 3.2 1.6 0 0',
  ],
]);

test.each<[string, (string | undefined)[], NodeOptions['attributes'], string]>([
  ['Resize', [ROW], {}, 'Resize needs either scales or sizes'],
  ['Resize', [ROW, undefined, '2xf32=2 2'], { axes: [2, -1] }, 'the axes [2, 2] must be distinct'],
])('%s refuses %j with %j', (type, inputs, attributes, message) =>
  expect(runNode(type, inputs, { attributes })).rejects.toThrow(message),
);
