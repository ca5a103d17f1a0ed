// The expected values are PyTorch's.
import { expectAten } from '../../test/expect-aten.ts';

const ROW = '1x1x5xf32=-3 4 0 7 3';

expectAten([
  // The scale places the samples.
  [
    'upsample_linear1d.vec',
    [ROW, null, false, [1.7]],
    '1x1x8xf32=-3 -0.323529 3.79412 1.76471 1.02941 5.14706 5.70588 3.35294',
  ],
  // Aligned corners.
  [
    '__interpolate.size_list_scale_list',
    ['1x1x3xf32=1 2 3', null, [1.5], 'nearest', null, null, false],
    '1x1x4xf32=1 1 2 3',
  ],
  [
    '__interpolate.size_list_scale_list',
    ['1x1x3xf32=1 2 3', null, [1.5], 'linear', false, true, false],
    '1x1x4xf32=1 1.625 2.375 3',
  ],
  ['upsample_bicubic2d', ['1x1x1x5xf32=-3 4 0 7 3', [1, 4], true, null, null], '1x1x1x4xf32=-3 3.12963 5.01852 3'],
  // A size that stays.
  ['upsample_nearest2d.vec', ['1x1x1x5xf32=-3 4 0 7 3', null, [1.0, 1.1]], '1x1x1x5xf32=-3 4 0 7 3'],
  // A size that stays.
  ['upsample_nearest1d.vec', [ROW, null, [1.1]], '1x1x5xf32=-3 -3 4 0 7'],
  // Centres.
  ['_upsample_nearest_exact1d', [ROW, [3], null], '1x1x3xf32=-3 0 3'],
  // A wider kernel.
  [
    '_upsample_bicubic2d_aa',
    ['1x1x1x7xf32=-3 4 0 7 3 -1 6', [1, 3], false, null, null],
    '1x1x1x3xf32=0.516129 3.80342 2.48387',
  ],
  // Edges take what is beyond them.
  ['upsample_linear1d_backward', [ROW, [5], [1, 1, 2], false, null], '1x1x2xf32=1.3 9.7'],
]);
