// The expected values are onnxruntime's, and those of ONNX's reference for the batch-first layout.
import { expectLayers, wave } from '../../test/expect-layers.ts';

const _ = undefined;

expectLayers([
  [
    'each direction has its activation',
    'RNN',
    [wave('2x1x2'), wave('2x1x2', 1), wave('2x1x1', 2), wave('2x2', 3)],
    {
      attributes: {
        hidden_size: 1,
        direction: 'bidirectional',
        activations: ['Softsign', 'HardSigmoid'],
        activation_alpha: [0.25],
        activation_beta: [0.75],
      },
    },
    '2x2x1x1xf32=0.072464 0.29297 -0.17396 0.34375',
    '2x1x1xf32=-0.17396 0.29297',
  ],
  [
    'a reversed sequence starts at its own end',
    'GRU',
    [wave('3x3x1'), wave('1x3x1', 1), wave('1x3x1', 2), wave('1x6', 3), '3xi32=3 1 0', wave('1x3x1')],
    { attributes: { hidden_size: 1, direction: 'reverse' } },
    '3x1x3x1xf32=-1.1213 0.34533 0 -1.1565 0 0 -1.267 0 0',
    '1x3x1xf32=-1.1213 0.34533 0',
  ],
  [
    'the reset gate may scale the product',
    'GRU',
    [wave('2x1x1'), wave('1x6x1', 1), wave('1x6x2', 2), wave('1x12', 3)],
    { attributes: { hidden_size: 2, linear_before_reset: 1 } },
    '2x1x1x2xf32=0.3226 0.25856 0.11121 0.81718',
    '1x1x2xf32=0.11121 0.81718',
  ],
  [
    'peepholes, a clip and coupled gates combine',
    'LSTM',
    [
      wave('3x1x2'),
      wave('1x4x2', 1),
      wave('1x4x1', 2),
      wave('1x8', 3),
      _,
      wave('1x1x1'),
      wave('1x1x1', 1),
      wave('1x3', 2),
    ],
    { attributes: { hidden_size: 1, clip: 0.75, input_forget: 1 } },
    '3x1x1x1xf32=0.15479 0.3456 -0.1388',
    '1x1x1xf32=-0.1388',
    '1x1x1xf32=-0.20728',
  ],
  [
    'the input and each state are quantised',
    'DynamicQuantizeLSTM',
    [
      wave('2x1x2'),
      '1x2x4xi8=30 -50 10 60 -20 40 55 -5',
      '1x1x4xi8=25 -45 35 15',
      wave('1x8', 1),
      _,
      _,
      _,
      _,
      '1xf32=0.02',
      '1xi8=0',
      '1xf32=0.03',
      '1xi8=0',
    ],
    { domain: 'com.microsoft', attributes: { hidden_size: 1 } },
    '2x1x1x1xf32=-0.065407 -0.05451',
    '1x1x1xf32=-0.05451',
    '1x1x1xf32=-0.068192',
  ],
  [
    'the batch may come first',
    'LSTM',
    [wave('3x2x1'), wave('1x4x1', 1), wave('1x4x1', 2)],
    { attributes: { hidden_size: 1, layout: 1 } },
    '3x2x1x1xf32=0.046846 -0.0078013 0.0256 -0.020277 0.003993 0.042663',
    '3x1x1xf32=-0.0078013 -0.020277 0.042663',
  ],
]);
