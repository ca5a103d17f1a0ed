// The expected values are onnxruntime's.
import { expectLayers } from '../../test/expect-layers.ts';

const SQUARE = '1x1x3x3xf32=-3 4 0 7 3 -1 6 2 -2';
const GRID = '1x1x3x2xf32=-1.7 0.2 0.4 0.9 2.6 -1';

expectLayers([
  [
    'linear with zeros',
    'GridSample',
    [SQUARE, GRID],
    { attributes: { mode: 'linear', padding_mode: 'zeros' } },
    '1x1x1x3xf32=0 -0.26 0',
  ],
  [
    'cubic with reflection',
    'GridSample',
    [SQUARE, GRID],
    { attributes: { mode: 'cubic', padding_mode: 'reflection' } },
    '1x1x1x3xf32=5.33261 -0.906624 -4.10487',
  ],
  [
    'nearest with border',
    'GridSample',
    [SQUARE, GRID],
    { attributes: { mode: 'nearest', padding_mode: 'border' } },
    '1x1x1x3xf32=7 -2 0',
  ],
  [
    'a shear',
    'AffineGrid',
    ['1x2x3xf32=-3 4 0 7 3 -1', '4xi64=1 1 2 2'],
    { attributes: {}, constants: [1] },
    '1x2x2x2xf32=-0.5 -6 -3.5 1 3.5 -3 0.5 4',
  ],
  [
    'overlapping patches',
    'Col2Im',
    ['1x2x4xf32=-3 4 0 7 3 -1 6 2', '1xi64=3', '1xi64=2'],
    { attributes: { pads: [1, 1] } },
    '1x1x3xf32=7 -1 13',
  ],
]);
