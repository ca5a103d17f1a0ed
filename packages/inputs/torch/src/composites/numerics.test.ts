// The expected values are PyTorch's.
import { describe } from 'vitest';
import { decomposing } from '../../test/decomposing.ts';
import { expectAten, float, type AtenCase } from '../../test/expect-aten.ts';

const MATRIX = '2x3xf32=1 -2 3 4 5 -6';
const SQUARE = '2x2xf32=1 2 3 4';
const CUBE = '2x2x2xf32=1 2 3 4 5 6 7 8';
const SIGNAL = '4xf32=1 2 4 8';

const CASES: AtenCase[] = [
  ['diff', [SIGNAL, 2], '2xf32=1 2'],
  ['trapezoid.x', [MATRIX, '3xf32=0 1 3'], '2xf32=0.5 3.5'],
  ['linalg_norm', [MATRIX, float(Infinity)], 'f32=15'],
  ['linalg_matrix_power', [SQUARE, 5], '2x2xf32=1069 1558 2337 3406'],
  ['trace', ['2x2xi32=1 2 3 4'], 'i64=5'],
  ['bilinear', [SQUARE, SQUARE, CUBE, null], '2x2xf32=27 63 133 329'],
  ['fft_ifftshift', ['3xf32=1 2 3'], '3xf32=2 3 1'],
  ['argmin', [MATRIX, null, true], '1x1xi64=5'],
  ['argmax', [MATRIX, 0], '3xi64=1 1 0'],
  ['fft_rfft', ['3xf32=1 2 4', 4, 0, 'ortho'], '3xcomplex<f32>=(3.5,0) (-1.5,-1) (1.5,0)'],
];

describe('kept whole', () => expectAten(CASES));
describe('decomposed', () => expectAten(CASES, (name) => [decomposing(name)]));
