// The expected values are PyTorch's.
import { describe } from 'vitest';
import { expectAten, float } from '../../test/expect-aten.ts';

const MATRIX = '2x3xf32=1 -2 3 4 5 -6';
const DIVIDENDS = '4xi32=7 -7 7 -7';
const SIGNAL = '4xf32=1 2 4 8';

describe('creation', () => {
  expectAten([
    ['arange.start_step', [float(1), 5.5, float(2), 4], '2xi64=1 3'],
    [
      'tensor',
      [
        [
          [1, 2],
          [3, 4.5],
        ],
      ],
      '2x2xf32=1 2 3 4.5',
    ],
    ['tensor.int', [7], 'i64=7'],
    ['full', [[2], true], '2xi1=1 1'],
    ['full', [[2], 3], '2xi64=3 3'],
    ['full', [[], 0.5], 'f32=0.5'],
    ['full_like', [DIVIDENDS, 2.7], '4xi32=2 2 2 2'],
    ['zeros_like', [MATRIX, 4], '2x3xi64=0 0 0 0 0 0'],
    ['new_ones', [DIVIDENDS, [0, 2]], '0x2xi32='],
    ['fill.Tensor', [DIVIDENDS, 'f32=2.5'], '4xi32=2 2 2 2'],
    ['scalar_tensor', [3], 'f32=3'],
    ['arange', [0], '0xi64='],
    ['arange', [2.5], '3xf32=0 1 2'],
    ['arange.start_step', [5, -2, -3], '3xi64=5 2 -1'],
    ['arange.start_step', [0, 1, 0.3], '4xf32=0 0.3 0.6 0.9'],
    ['arange.start', [1, 3, 6], '2xf32=1 2'],
    ['linspace', [1, 2, 1], '1xf32=1'],
    ['linspace', [0, 1, 5], '5xf32=0 0.25 0.5 0.75 1'],
    ['linspace', [0, 10, 4, 3], '4xi32=0 3 6 10'],
    ['logspace', [0, 3, 4, float(2)], SIGNAL],
    ['eye.m', [2, 3], '2x3xf32=1 0 0 0 1 0'],
  ]);
});
