// The expected values are PyTorch's.
import { describe, expect, test } from 'vitest';
import { decomposing } from '../../test/decomposing.ts';
import { expectAten, type AtenCase } from '../../test/expect-aten.ts';
import { atenNumbers } from '../../test/run-aten.ts';

const ROW = '1x1x5xf32=-3 4 0 7 3';
const SQUARE = '1x1x3x3xf32=-3 4 0 7 3 -1 6 2 -2';

const CASES: AtenCase[] = [
  // The first maximum, or the last NaN.
  [
    'max_pool1d_with_indices',
    ['1x7xf32=-inf -inf 2 2 nan nan 1', [3], [2], [1], [1], false],
    '1x4xf32=-inf 2 nan nan',
    '1x4xi64=0 2 5 5',
  ],
  // A divisor.
  ['avg_pool2d', [SQUARE, [2, 2], [], [0, 0], true, true, 3], '1x1x2x2xf32=3.66667 -0.333333 2.66667 -0.666667'],
  // The overhang is not counted.
  [
    'avg_pool2d_backward',
    ['1x1x1x3xf32=-3 4 0', '1x1x1x4xf32=-3 4 0 7', [1, 3], [1, 2], [0, 1], true, true, null],
    '1x1x1x4xf32=-1 0.333333 1.33333 1.33333',
  ],
  // Windows that meet.
  [
    'max_pool2d_with_indices_backward',
    ['1x1x1x2xf32=-3 4', '1x1x1x3xf32=-3 4 0', [1, 2], [1, 1], [0, 0], [1, 1], false, '1x1x1x2xi64=1 1'],
    '1x1x1x3xf32=0 1 0',
  ],
  // Uneven windows.
  ['adaptive_avg_pool1d', [ROW, [3]], '1x1x3xf32=0.5 3.66667 5'],
  // One result.
  ['adaptive_avg_pool2d', [SQUARE, [1, 1]], '1x1x1x1xf32=1.77778'],
  // More results than elements.
  ['adaptive_avg_pool2d', [SQUARE, [2, 4]], '1x1x2x4xf32=2 2.75 1.5 -0.5 6.5 4.5 0.5 -1.5'],
  // Uneven windows.
  ['adaptive_max_pool1d', [ROW, [3]], '1x1x3xf32=4 7 7', '1x1x3xi64=1 3 3'],
  // Shared elements.
  [
    '_adaptive_avg_pool2d_backward',
    ['1x1x2x2xf32=-3 4 0 7', SQUARE],
    '1x1x3x3xf32=-0.75 0.25 1 -0.75 2 2.75 0 1.75 1.75',
  ],
  // The sample for the width is first.
  [
    'fractional_max_pool2d',
    ['1x1x2x7xf32=-3 4 0 7 3 -1 6 2 -2 5 1 -3 4 0', [1, 2], [1, 3], '1x1x2xf32=0.9 0.1'],
    '1x1x1x3xf32=2 5 4',
    '1x1x1x3xi64=7 9 12',
  ],
];

test('an adaptive mean is exact where its sum is', async () => {
  const image = '1x13xf32=3 3 3 3 3 3 3 1 1 1 1 -3 -4';
  expect(await atenNumbers('adaptive_avg_pool1d', [image, [2]])).toEqual([[3, 0]]);
});

test('an adaptive pool may have any number of results', async () => {
  const [means] = await atenNumbers('adaptive_avg_pool1d', ['1x2xf32=1 3', [65_537]]);
  expect([means.length, ...means.slice(32_767, 32_770)]).toEqual([65_537, 1, 2, 3]);
});

describe('kept whole', () => expectAten(CASES));
describe('decomposed', () =>
  expectAten(
    CASES.filter(([name]) => name.startsWith('adaptive')),
    (name) => [decomposing(name)],
  ));
