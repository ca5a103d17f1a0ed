// The expected values are onnxruntime's.
import { expectLayers } from '../../test/expect-layers.ts';

const SQUARE = '1x1x3x3xf32=-3 4 0 7 3 -1 6 2 -2';
const BOXES = '1x4x4xf32=0 0 2 2 2 3 0 1 0 2 2 4 5 5 6 6';
const SCORES = '1x2x4xf32=0.9 0.8 0.7 0.1 0.1 0.6 0.6 0.9';

expectLayers([
  [
    'avg of as many samples as a bin is long',
    'RoiAlign',
    [SQUARE, '2x4xf32=0 0 3 2.5 1 1 6 2', '2xi64=0 0'],
    { attributes: { mode: 'avg', output_width: 2 } },
    '2x1x1x2xf32=2.82118 0.472222 0.777778 0',
  ],
  [
    'max of as many samples as a bin is long',
    'RoiAlign',
    [SQUARE, '2x4xf32=0 0 3 2.5 1 1 6 2', '2xi64=0 0'],
    { attributes: { mode: 'max', output_width: 2 } },
    '2x1x1x2xf32=5.25 2.5 2.75 0',
  ],
  [
    'a bin outside the image',
    'MaxRoiPool',
    [SQUARE, '1x5xf32=0 1 0 5 1'],
    { attributes: { pooled_shape: [1, 2] } },
    '1x1x1x2xf32=4 0',
  ],
  [
    'a dropped box drops no other',
    'NonMaxSuppression',
    [BOXES, SCORES, '1xi64=2', '1xf32=0.3', '1xf32=0.2'],
    { attributes: {} },
    '4x3xi64=0 0 0 0 0 2 0 1 3 0 1 1',
  ],
  [
    'no box scores enough',
    'NonMaxSuppression',
    [BOXES, SCORES, '1xi64=2', '1xf32=0.3', '1xf32=2'],
    { attributes: {} },
    '0x3xi64=',
  ],
]);
