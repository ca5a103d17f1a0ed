// The expected values are PyTorch's.
import { expectAten, float } from '../../test/expect-aten.ts';
import { wave } from '../../test/wave.ts';

expectAten([
  [
    'rnn_relu.input',
    [
      wave('2x1x2'),
      wave('2x1x1', 1),
      [wave('1x2'), wave('1x1', 1), wave('1x1', 2), wave('1x1', 3)],
      false,
      2,
      float(0),
      false,
      false,
      false,
    ],
    '2x1x1xf32=0 0',
    '2x1x1xf32=2.2207 0',
  ],
  [
    'gru.input',
    [
      wave('1x3x2'),
      wave('2x1x1', 1),
      [
        wave('3x2'),
        wave('3x1', 1),
        wave('3', 2),
        wave('3', 3),
        wave('3x2', 4),
        wave('3x1', 5),
        wave('3', 6),
        wave('3', 7),
      ],
      true,
      1,
      float(0),
      false,
      true,
      true,
    ],
    '1x3x2xf32=0.23002 -0.20052 0.11684 0.11577 0.46757 -0.25729',
    '2x1x1xf32=0.46757 -0.20052',
  ],
  [
    'lstm.input',
    [
      wave('3x1x2'),
      [wave('1x1x1'), wave('1x1x2', 1)],
      [wave('8x2'), wave('8x1', 1), wave('8', 2), wave('8', 3), wave('1x2', 4)],
      true,
      1,
      float(0),
      false,
      false,
      false,
    ],
    '3x1x1xf32=-0.037407 -0.026133 -0.23951',
    '1x1x1xf32=-0.23951',
    '1x1x2xf32=-0.44033 0.42511',
  ],
  [
    'lstm_cell',
    [wave('2x2'), [wave('2x1'), wave('2x1', 1)], wave('4x2'), wave('4x1', 1)],
    '2x1xf32=-0.1271 -0.21034',
    '2x1xf32=-0.41911 -1.1257',
  ],
  [
    'gru_cell',
    [wave('1x2'), wave('1x2', 1), wave('6x2'), wave('6x2', 1), wave('6', 2), wave('6', 3)],
    '1x2xf32=-0.60583 0.88773',
  ],
]);
