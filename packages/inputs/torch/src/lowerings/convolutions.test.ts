// The expected values are PyTorch's.
import { describe } from 'vitest';
import { decomposing } from '../../test/decomposing.ts';
import { expectAten, type AtenCase } from '../../test/expect-aten.ts';

const CHANNELS = '1x2x3xf32=-3 4 0 7 3 -1';

const CASES: AtenCase[] = [
  // The odd padding comes last.
  ['conv1d.padding', ['1x4xf32=-3 4 0 7', '1x1x2xf32=-3 4', null, [1], 'same', [1], 1], '1x4xf32=25 -12 28 -21'],
  // Output padding has the bias.
  [
    'conv_transpose1d',
    [CHANNELS, '2x1x2xf32=-3 4 0 7', '1xf32=1', [2], [0], [1], 1, [1]],
    '1x1x7xf32=10 38 -11 38 1 -6 1',
  ],
  // An input that is not all read.
  [
    'convolution_backward',
    [
      '2x2x2xf32=-3 4 0 7 3 -1 6 2',
      '2x2x5xf32=-3 4 0 7 3 -1 6 2 -2 5 1 -3 4 0 7 3 -1 6 2 -2',
      '2x1x2xf32=-3 4 0 7',
      [2],
      [2],
      [0],
      [1],
      false,
      [0],
      2,
      [true, true, true],
    ],
    '2x2x5xf32=9 -12 -12 16 0 0 0 0 49 0 -9 12 3 -4 0 0 42 0 14 0',
    '2x1x2xf32=8 7 44 -16',
    '2xf32=3 15',
  ],
  // Transposed, with output padding.
  [
    'convolution_backward',
    ['1x1x4xf32=-3 4 0 7', CHANNELS, '2x1x2xf32=-3 4 0 7', [1], [1], [1], [2], true, [1], 1, [true, true, true]],
    '1x2x3xf32=16 9 16 28 0 49',
    '2x1x2xf32=-12 -12 -13 21',
    '1xf32=8',
  ],
  // No batch.
  ['im2col', [CHANNELS, [2, 2], [1, 1], [0, 1], [1, 2]], '4x2xf32=0 4 -3 0 0 3 7 -1'],
];

describe('kept whole', () => expectAten(CASES));
describe('decomposed', () =>
  expectAten(
    CASES.filter(([name]) => name === 'convolution_backward'),
    (name) => [decomposing(name)],
  ));
