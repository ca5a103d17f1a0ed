// The expected values are PyTorch's.
import { describe } from 'vitest';
import { expectAten, float } from '../../test/expect-aten.ts';

const MATRIX = '2x3xf32=1 -2 3 4 5 -6';

describe('reductions', () => {
  expectAten([
    ['sum', ['2xui8=200 200'], 'i64=400'],
    ['sum.dim_IntList', [MATRIX, []], 'f32=5'],
    ['sum.dim_IntList', [MATRIX, [-1], true], '2x1xf32=2 3'],
    ['sum.dim_IntList', ['f32=3', [-1], true], 'f32=3'],
    ['sum.dim_IntList', ['4xf16=2048 1 1 2', [0]], 'f16=2052'],
    ['prod.dim_int', ['2x0xf32=', 1], '2xf32=1 1'],
    ['mean.dim', ['2x0xf32=', [1]], '2xf32=nan nan'],
    ['mean.dim', [MATRIX, [0]], '3xf32=2.5 1.5 -1.5'],
    ['nanmean', ['3xf32=1 nan 2'], 'f32=1.5'],
    ['amax', ['2x2xf32=1 nan 3 4', [1]], '2xf32=nan 4'],
    ['max.dim', ['2x3xf32=5 1 5 1 nan nan', 1], '2xf32=5 nan', '2xi64=0 1'],
    ['min.dim', ['2xi1=1 0', 0, true], '1xi1=0', '1xi64=1'],
    ['argmax', ['3xf32=-inf -inf -inf'], 'i64=0'],
    ['argmin', [MATRIX, null, true], '1x1xi64=5'],
    ['argmax', ['f32=2', -1], 'i64=0'],
    ['any.dims', ['2xui8=0 5', []], '2xui8=0 1'],
    ['all.dim', ['2x0xf32=', 1], '2xi1=1 1'],
    ['var.correction', ['3xf32=10001 10002 10003'], 'f32=1'],
    ['var.dim', ['1xf32=1', [0]], 'f32=nan'],
    ['std_mean.correction', [MATRIX, [1], 0.5, true], '2x1xf32=2.25093 5.44059', '2x1xf32=0.666667 1'],
    ['logsumexp', ['2x2xf32=1000 1000 -inf -inf', [1]], '2xf32=1000.69 -inf'],
    ['linalg_vector_norm', [MATRIX, 3, [0]], '3xf32=4.02073 5.10447 6.24025'],
    ['linalg_vector_norm', [MATRIX, float(-Infinity)], 'f32=1'],
    ['linalg_vector_norm', ['3xf32=0 2 3', 0], 'f32=2'],
    ['count_nonzero', ['3xf32=0 nan 3'], 'i64=2'],
    ['cumsum', ['3xi1=1 0 1', 0], '3xi64=1 1 2'],
    ['cumprod', [MATRIX, -2], '2x3xf32=1 -2 3 4 -10 -18'],
    ['cummax', ['6xf32=1 3 3 2 nan 9', 0], '6xf32=1 3 3 3 nan nan', '6xi64=0 1 2 2 4 4'],
    ['logcumsumexp', ['3xf32=-inf -inf 1000', 0], '3xf32=-inf -inf 1000'],
  ]);
});
