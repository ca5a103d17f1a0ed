// The expected values are PyTorch's.
import { describe } from 'vitest';
import { expectAten, float } from '../../test/expect-aten.ts';

const MATRIX = '2x3xf32=1 -2 3 4 5 -6';
const SQUARE = '2x2xf32=1 2 3 4';
const CUBE = '2x2x2xf32=1 2 3 4 5 6 7 8';
const NEEDS_PIVOTS = '3x3xf32=0 2 1 1 1 0 4 0 2';
const POSITIVE_DEFINITE = '2x2xf32=4 2 2 5';
const SIGNAL = '4xf32=1 2 4 8';

describe('products', () => {
  expectAten([
    ['matmul', [SIGNAL, SIGNAL], 'f32=85'],
    ['matmul', ['2xf32=1 2', CUBE], '2x2xf32=7 10 19 22'],
    ['matmul', ['2x1x1x2xf32=1 2 3 4', CUBE], '2x2x1x2xf32=7 10 19 22 15 22 43 50'],
    ['matmul', [CUBE, SQUARE], '2x2x2xf32=7 10 15 22 23 34 31 46'],
    ['_grouped_mm', ['4x2xf32=1 0 0 1 1 1 9 9', '3x2x1xf32=1 2 3 4 5 6', '3xi32=1 1 3'], '4x1xf32=1 6 11 0'],
    ['mm', ['2x0xf32=', '0x2xf32='], '2x2xf32=0 0 0 0'],
    ['linear', [CUBE, '1x2xf32=1 -2', '1xf32=10'], '2x2x1xf32=7 5 3 1'],
    ['addmm', ['2xf32=nan nan', SQUARE, SQUARE, 0, 2], '2x2xf32=14 20 30 44'],
    ['addmm', ['2x1xf32=1 2', SQUARE, SQUARE, 0.5, 1], '2x2xf32=7.5 10.5 16 23'],
    ['addbmm', [SQUARE, CUBE, CUBE], '2x2xf32=75 90 109 132'],
    ['addr', [SQUARE, '2xf32=1 2', '2xf32=3 4'], '2x2xf32=4 6 9 12'],
    ['einsum', ['bij,jk,bk->ib', [CUBE, SQUARE, SQUARE]], '2x2xf32=27 205 59 277'],
    ['einsum', ['...ii', [CUBE]], '2xf32=5 13'],
    ['einsum', ['ij,ij->j', [SQUARE, '1x2xf32=1 2']], '2xf32=4 12'],
    ['einsum', ['a,B', ['2xf32=1 2', SIGNAL]], '4x2xf32=1 2 2 4 4 8 8 16'],
    ['tensordot', [CUBE, SQUARE, [0, 2], [1, 0]], '2xf32=41 61'],
    ['kron', ['2xf32=1 -1', SQUARE], '2x4xf32=1 2 -1 -2 3 4 -3 -4'],
    ['linalg_cross', [MATRIX, '1x3xf32=1 2 3'], '2x3xf32=-12 0 4 27 -18 3'],
    ['linalg_multi_dot', [['2xf32=1 2', SQUARE, MATRIX]], '3xf32=47 36 -39'],
  ]);
});

describe('distances', () => {
  expectAten([
    ['cdist', [SQUARE, CUBE, float(1)], '2x2x2xf32=0 4 4 0 8 12 4 8'],
    ['cdist', ['1x1xf32=10000', '1x1xf32=10000.5'], '1x1xf32=0.5'],
    ['pdist', ['4x1xf32=1 2 4 8'], '6xf32=1 3 7 2 6 4'],
    ['pdist', ['1x2xf32=1 2'], '0xf32='],
  ]);
});

describe('linear algebra', () => {
  expectAten([
    ['linalg_det', [NEEDS_PIVOTS], 'f32=-8'],
    ['linalg_det', ['2x2x2xf32=0 0 0 1 0 1 1 0'], '2xf32=0 -1'],
    ['linalg_det', ['0x0xf32='], 'f32=1'],
    ['linalg_slogdet', [NEEDS_PIVOTS], 'f32=-1', 'f32=2.07944'],
    ['linalg_lu_factor', [NEEDS_PIVOTS], '3x3xf32=4 0 2 0 2 1 0.25 0.5 -1', '3xi32=3 3 3'],
    ['linalg_lu', ['3x2xf32=0 2 1 1 4 0'], '3x3xf32=0 1 0 0 0 1 1 0 0', '3x2xf32=1 0 0 1 0.25 0.5', '2x2xf32=4 0 0 2'],
    ['linalg_inv', ['2x2xf32=0 2 4 2'], '2x2xf32=-0.25 0.25 0.5 0'],
    ['linalg_inv_ex', ['2x2xf32=2 0 0 4'], '2x2xf32=0.5 0 0 0.25', 'i32=0'],
    ['linalg_solve', [NEEDS_PIVOTS, '3xf32=7 3 10'], '3xf32=1 2 3'],
    ['linalg_solve', [POSITIVE_DEFINITE, SQUARE, false], '2x2xf32=0.0625 0.375 0.4375 0.625'],
    ['linalg_cholesky', [POSITIVE_DEFINITE, true], '2x2xf32=2 1 0 2'],
    ['cholesky_solve', [SQUARE, '2x2xf32=2 0 1 2'], '2x2xf32=-0.0625 0.125 0.625 0.75'],
    [
      'linalg_qr',
      ['3x2xf32=3 1 4 2 0 5'],
      '3x2xf32=-0.6 0.0637962 -0.8 -0.0478472 -0 -0.996815',
      '2x2xf32=-5 -2.2 0 -5.01597',
    ],
  ]);
});
