// The gradients that a traced training step holds. The expected values are PyTorch's.
import { describe } from 'vitest';
import { expectAten, float, type AtenCase } from '../../test/expect-aten.ts';
import { wave } from '../../test/wave.ts';
import { decomposeComplexOps } from '../decompose-complex-ops.ts';

const NORM = [wave('3x2'), wave('3x2', 3), '2xf32=1 2', '2xf32=0 1', '2xf32=1 4', '2xf32=0.5 -0.5', '2xf32=2 0.5'];
const ALL = [true, true, true];
const ATTENDED = '1x2x2x2xf32=-0.75 1 -0.42025 -0.18708 -0.75 1 -0.44613 -0.093934';

// prettier-ignore
const CASES: AtenCase[] = [
  ['nll_loss_backward', ['f32=2', wave('3x3'), '3xi64=2 1 0', '3xf32=1 2 4', 1, 1, 'f32=5'], '3x3xf32=0 0 -1.6 0 0 0 -0.4 0 0'],
  ['nll_loss2d_backward', [wave('1x1x2'), wave('1x2x1x2'), '1x1x2xi64=1 0', null, 0, -100, 'f32=0'], '1x2x1x2xf32=0 -0.375 1.375 0'],
  ['mse_loss_backward', ['f32=2', wave('3'), wave('3', 1), 1], '3xf32=-2.3333 1.5 -2.3333'],
  ['native_batch_norm_backward', [...NORM, true, 1e-5, ALL],
    '3x2xf32=-2.2708 0.36117 3.5729 1.0326 3.5469 -1.1711', '2xf32=1.5312 -0.44531', '2xf32=-2.25 0.125'],
  ['native_batch_norm_backward', [...NORM, false, 1e-5, ALL],
    '3x2xf32=-1.375 0.375 -0.75 1 -0.125 -1.25', '2xf32=-0.35937 -0.53906', '2xf32=-2.25 0.125'],
  ['tanh_backward', ['1xcomplex<f32>=1 0', '1xcomplex<f32>=1 2'], '1xcomplex<f32>=4 4'],
  ['sigmoid_backward', ['1xcomplex<f32>=1 0', '1xcomplex<f32>=1 2'], '1xcomplex<f32>=4 2'],
  ['slice_backward', ['2xf32=1 2', [5], 0, 1, 99, 2], '5xf32=0 1 0 2 0'],
  ['select_backward', ['2xf32=1 2', [2, 2], 1, -1], '2x2xf32=0 1 0 2'],
  ['_scaled_dot_product_flash_attention_for_cpu_backward',
    [wave('1x2x2x2', 3), wave('1x2x2x2'), wave('1x1x3x2', 1), wave('1x1x3x2', 2), ATTENDED, null, float(0), true],
    '1x2x2x2xf32=0 0 -0.20997 -0.20997 0 0 0.27945 0.27945',
    '1x1x3x2xf32=-0.47553 0.61541 0.47553 -0.61541 0 0',
    '1x1x3x2xf32=-0.21551 0.65817 -0.65949 -0.28317 0 0'],
];

describe('expanded by conversion', () => expectAten(CASES));
describe('decomposed by the pass', () => expectAten(CASES, () => [decomposeComplexOps]));
