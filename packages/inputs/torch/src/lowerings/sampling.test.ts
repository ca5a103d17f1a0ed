// The expected values are PyTorch's.
import { expectAten } from '../../test/expect-aten.ts';

const SQUARE = '1x1x3x3xf32=-3 4 0 7 3 -1 6 2 -2';

expectAten([
  // Cubic taps are clamped one by one.
  ['grid_sampler_2d', [SQUARE, '1x1x3x2xf32=-1.7 0.2 0.4 0.9 2.6 -1', 2, 1, true], '1x1x1x3xf32=8.0229 0.083232 0'],
  // An axis of one element.
  ['affine_grid_generator', ['1x2x3xf32=-3 4 0 7 3 -1', [1, 1, 1, 2], true], '1x1x2x2xf32=3 -8 -3 6'],
  // Moved and masked taps.
  [
    'torchvision.deform_conv2d',
    [
      '1x1x2x3xf32=-3 4 0 7 3 -1',
      '1x1x2x1xf32=-3 4',
      '1x4x1x3xf32=-0.75 1 0 1.75 0.75 -0.25 1.5 0.5 -0.5 1.25 0.25 -0.75',
      '1x2x1x3xf32=-3 4 0 7 3 -1',
      '1xf32=1',
      1,
      1,
      0,
      0,
      1,
      1,
      1,
      1,
      true,
    ],
    '1x1x1x3xf32=3.25 13 -9',
  ],
  // Channels for each bin.
  [
    'torchvision.ps_roi_align',
    ['1x2x2x3xf32=-3 4 0 7 3 -1 6 2 -2 5 1 -3', '1x5xf32=0 0 0 5 3', 0.5, 1, 2, 2],
    '1x1x1x2xf32=0.904297 0.1875',
    '1x1x1x2xi32=0 1',
  ],
  // Maxima and where.
  ['torchvision.roi_pool', [SQUARE, '1x5xf32=0 2 0 11 2', 0.5, 1, 2], '1x1x1x2xf32=4 0', '1x1x1x2xi32=1 -1'],
  // Best first.
  ['torchvision.nms', ['3x4xf32=0 0 2 2 0 1 2 3 4 4 5 5', '3xf32=0.5 0.6 0.9', 0.3], '2xi64=2 1'],
]);
