// The expected values are PyTorch's.
import { expect, test } from 'vitest';
import { expectAten, float } from '../../test/expect-aten.ts';
import { runAten } from '../../test/run-aten.ts';

const WIDE = '2x3xf32=0 0 3 4 0 0';
const RANK_ONE = '2x2xf32=1 2 2 4';
const QR = ['2x2xf32=-5 -2.2 0.5 0.4', '2xf32=1.6 0'];

expectAten([
  ['linalg_svdvals', [WIDE], '2xf32=4 3'],
  ['_linalg_svd', [WIDE, false, false], '0xf32=', '2xf32=4 3', '0xf32='],
  ['linalg_svd', ['2x2xf32=4 0 0 3'], '2x2xf32=1 0 0 1', '2xf32=4 3', '2x2xf32=1 0 0 1'],
  ['svd', ['1x2xf32=3 4', true, false], '1x1xf32=0', '1xf32=5', '2x2xf32=0 0 0 0'],
  ['linalg_eigh', ['2x2xf32=2 9 0 1'], '2xf32=1 2', '2x2xf32=0 1 1 0'],
  ['linalg_eigvalsh', ['2x2xf32=2 1 9 2', 'U'], '2xf32=1 3'],
  ['linalg_matrix_rank.atol_rtol_float', [RANK_ONE], 'i64=1'],
  ['linalg_matrix_rank.atol_rtol_tensor', [WIDE, 'f32=3.5'], 'i64=1'],
  ['linalg_matrix_rank', ['2x2xf32=-2 0 0 1', float(0.5), true], 'i64=2'],
  ['linalg_pinv.atol_rtol_float', [RANK_ONE], '2x2xf32=0.04 0.08 0.08 0.16'],
  ['linalg_pinv.atol_rtol_float', ['2x2xf32=0 9 2 0', null, null, true], '2x2xf32=0 0.5 0.5 0'],
  ['pinverse', [WIDE, 0.8], '3x2xf32=0 0.25 0 0 0 0'],
  ['linalg_matrix_norm', [WIDE, -2], 'f32=3'],
  ['linalg_matrix_norm.str_ord', [WIDE, 'nuc', [1, 0], true], '1x1xf32=7'],
  ['linalg_cond', [WIDE], 'f32=1.333333'],
  ['linalg_cond', [RANK_ONE, 1], 'f32=inf'],
  ['geqrf', ['2x2xf32=3 1 4 2'], ...QR],
  ['linalg_householder_product', QR, '2x2xf32=-0.6 -0.8 -0.8 0.6'],
  ['ormqr', [...QR, '2x1xf32=3 4', true, true], '2x1xf32=-5 0'],
]);

test('an SVD refuses a matrix that is not finite', async () => {
  await expect(runAten('linalg_svdvals', ['1x2xf32=1 nan'])).rejects.toThrow('an SVD needs matrices that are finite');
});
