// The expected values are PyTorch's.
import { describe } from 'vitest';
import { expectAten, float } from '../../test/expect-aten.ts';

const SQUARE = '2x2xf32=1 2 3 4';
const SIGNAL = '4xf32=1 2 4 8';

describe('signals', () => {
  expectAten([
    ['fft_rfft', [SIGNAL], '3xcomplex<f32>=(15,0) (-3,6) (-5,0)'],
    ['fft_rfft', ['3xf32=1 2 4', 4, 0, 'ortho'], '3xcomplex<f32>=(3.5,0) (-1.5,-1) (1.5,0)'],
    ['fft_irfft', ['3xcomplex<f32>=(15,9) (-3,6) (-5,9)'], SIGNAL],
    ['fft_ifft', [SIGNAL], '4xcomplex<f32>=(3.75,-0) (-0.75,-1.5) (-1.25,-0) (-0.75,1.5)'],
    ['fft_fft2', [SQUARE], '2x2xcomplex<f32>=(10,0) (-2,0) (-4,0) (0,0)'],
    ['fft_hfft', ['2xcomplex<f32>=(1,0) (2,3)', 3], '3xf32=5 4.19615 -6.19615'],
    ['fft_ihfft', [SIGNAL, null, -1, 'forward'], '3xcomplex<f32>=(15,-0) (-3,-6) (-5,-0)'],
    [
      '_fft_c2r',
      ['2x2xcomplex<f32>=(1,0) (2,3) (4,0) (5,7)', [0, 1], 2, 3],
      '2x3xf32=3.16667 -3.22008 2.55342 -1.5 1.1547 -1.1547',
    ],
    [
      'stft',
      ['6xf32=1 2 4 8 3 5', 4, 2, 2, '2xf32=1 2', false, null, true],
      '3x2xcomplex<f32>=(10,0) (14,0) (-8,-2) (-6,-8) (6,0) (-2,0)',
    ],
    ['hann_window', [4], '4xf32=0 0.5 1 0.5'],
    ['hann_window', [1], '1xf32=1'],
    ['bartlett_window.periodic', [5, false], '5xf32=0 0.5 1 0.5 0'],
    ['kaiser_window.beta', [3, false, float(2)], '3xf32=0.438676 1 0.438676'],
    ['fft_fftfreq', [5], '5xf32=0 0.2 0.4 -0.4 -0.2'],
  ]);
});
