// The expected values are PyTorch's.
import { describe } from 'vitest';
import { expectAten, float } from '../../test/expect-aten.ts';

const MATRIX = '2x3xf32=1 -2 3 4 5 -6';
const DIVIDENDS = '4xi32=7 -7 7 -7';
const DIVISORS = '4xi32=2 2 -2 -2';
const SQUARE = '2x2xf32=1 2 3 4';
const SIGNAL = '4xf32=1 2 4 8';

describe('arithmetic', () => {
  expectAten([
    ['add.Tensor', ['2xui8=200 1', '2xi8=100 -2', 2], '2xi16=400 -3'],
    ['add.Tensor', ['2xi32=1 2', 'i64=5', 1], '2xi32=6 7'],
    ['add.Scalar', ['2xi32=1 2', 0.5, 1], '2xf32=1.5 2.5'],
    ['add.Tensor', ['2xi1=1 0', '2xi1=1 0', 1], '2xi1=1 0'],
    ['mul.Scalar', ['2xf16=0.001 0.002', 100000], '2xf16=100.062 200.125'],
    ['mul.Tensor', ['2xf16=1 2', '2xbf16=3 4'], '2xf32=3 8'],
    ['mul.Tensor', ['2xf32=1 2', 'f64=3'], '2xf32=3 6'],
    ['rsub.Scalar', [SIGNAL, 1, 2], '4xf32=-1 -3 -7 -15'],
    ['div.Tensor', [DIVIDENDS, DIVISORS], '4xf32=3.5 -3.5 -3.5 3.5'],
    ['div.Tensor_mode', [DIVIDENDS, DIVISORS, 'floor'], '4xi32=3 -4 -4 3'],
    ['div.Tensor_mode', [DIVIDENDS, DIVISORS, 'trunc'], '4xi32=3 -3 -3 3'],
    ['div.Scalar_mode', ['1xi64=-9007199254740993', 2, 'floor'], '1xi64=-4503599627370497'],
    ['div.Tensor_mode', ['5xf32=1 -1 1 0 -1', '5xf32=0.1 0.1 0 -3 inf', 'floor'], '5xf32=9 -10 inf -0 -1'],
    ['atan2.out', ['1xf32=1', '1xf32=-1', '1xf32=0'], '1xf32=2.35619'],
    ['remainder.Tensor', [DIVIDENDS, DIVISORS], '4xi32=1 1 -1 -1'],
    ['fmod.Tensor', [DIVIDENDS, DIVISORS], '4xi32=1 -1 1 -1'],
    ['remainder.Tensor', ['3xf32=5.5 -5.5 -1', '3xf32=-2 2 inf'], '3xf32=-0.5 0.5 inf'],
    ['pow.Tensor_Scalar', ['2xi64=3 -3', 39], '2xi64=4052555153018976267 -4052555153018976267'],
    ['pow.Tensor_Tensor', ['4xi32=2 1 -1 0', '4xi32=-1 -2 -3 0'], '4xi32=0 1 -1 1'],
    ['pow.Tensor_Scalar', ['3xf32=-2 0 nan', 3], '3xf32=-8 0 nan'],
    ['pow.Tensor_Scalar', ['3xf32=-2 0 nan', 0], '3xf32=1 1 1'],
    ['pow.Tensor_Scalar', ['2xf32=-2 0', -2], '2xf32=0.25 inf'],
    ['pow.Tensor_Scalar', ['2xi32=4 -1', 0.5], '2xf32=2 nan'],
    ['pow.Scalar', [2, '2xi32=3 0'], '2xi32=8 1'],
    ['maximum', ['2xf32=nan 1', '2xf32=0 2'], '2xf32=nan 2'],
    ['fmax', ['2xf32=nan 1', '2xf32=0 nan'], '2xf32=0 1'],
    ['gcd', ['3xi32=1836311903 -12 0', '3xi32=1134903170 18 0'], '3xi32=1 6 0'],
    ['lcm', ['2xi32=-4 0', '2xi32=6 0'], '2xi32=12 0'],
    ['bitwise_right_shift.Tensor', ['2xi8=-8 -8', '2xi8=1 9'], '2xi8=-4 -1'],
    ['bitwise_right_shift.Tensor', ['1xui8=200', '1xui8=1'], '1xui8=100'],
    ['logaddexp', ['3xf32=-inf inf 1000', '3xf32=-inf inf 1000'], '3xf32=-inf inf 1000.69'],
    ['xlogy.Tensor', ['2xf32=0 0', '2xf32=0 nan'], '2xf32=0 nan'],
    ['lerp.Scalar', ['1xf32=1e8', '1xf32=1', 1], '1xf32=1'],
  ]);
});

describe('functions', () => {
  expectAten([
    ['sign', ['3xf32=nan -2 0'], '3xf32=0 -1 0'],
    ['round', ['3xf32=0.5 1.5 -2.5'], '3xf32=0 2 -2'],
    ['square', ['2xi1=1 0'], '2xi64=1 0'],
    ['floor', ['2xi32=1 -2'], '2xi32=1 -2'],
    ['sqrt', ['2xi64=4 9'], '2xf32=2 3'],
    ['exp', ['2xi1=0 1'], '2xf32=1 2.71828'],
    ['log2', ['5xf32=8 0.125 1e-40 0 -1'], '5xf32=3 -3 -132.877 -inf nan'],
    ['frexp.Tensor', ['4xf32=-12 0 inf 1e-40'], '4xf32=-0.75 0 inf 0.544449', '4xi32=4 0 0 -132'],
    ['frexp.Tensor', ['1xf64=0.1'], '1xf64=0.8', '1xi32=-3'],
    ['round.decimals', ['2xf32=1250 1.26', -2], '2xf32=1200 0'],
    ['nan_to_num', ['3xf16=nan inf -inf', null, null, null], '3xf16=0 65504 -65504'],
    ['logit', ['3xf32=0 0.5 2', 0.25], '3xf32=-1.09861 0 1.09861'],
    ['i0', ['3xf32=0 -1 12'], '3xf32=1 1.26607 18948.9'],
    ['abs', ['1xcomplex<f32>=(3,4)'], '1xf32=5'],
  ]);
});

describe('comparisons', () => {
  expectAten([
    ['eq.Scalar', ['2xf16=0.1 0.2', 0.1], '2xi1=1 0'],
    ['lt.Scalar', ['2xi32=1 2', 1.5], '2xi1=1 0'],
    ['gt.Tensor', ['1xui8=200', '1xi8=-1'], '1xi1=1'],
    ['ne.Tensor', ['1xf32=nan', '1xf32=nan'], '1xi1=1'],
    ['logical_xor', ['3xf32=0.5 0 nan', '3xi32=1 1 0'], '3xi1=0 1 1'],
    ['signbit', ['2xf32=-0 0'], '2xi1=1 0'],
    ['isclose', ['3xf32=inf 1 nan', '3xf32=inf 1.000001 nan', 1e-5, 1e-8, true], '3xi1=1 1 1'],
    ['isin.Tensor_Tensor', [DIVIDENDS, '2xi32=7 3', false, true], '4xi1=0 1 0 1'],
    ['where.ScalarOther', ['2xi1=1 0', '2xi32=1 2', 0.5], '2xf32=1 0.5'],
    ['where.self', ['2x1xi1=1 0', '2xf32=1 2', 'f64=9'], '2x2xf32=1 2 9 9'],
    ['masked_fill.Scalar', [MATRIX, '3xi1=1 0 0', float(-Infinity)], '2x3xf32=-inf -2 3 -inf 5 -6'],
    ['clamp', ['3xf32=nan -5 5', 2, 1], '3xf32=nan 1 1'],
    ['clamp', [DIVIDENDS, -0.5, null], '4xf32=7 -0.5 7 -0.5'],
    ['clamp.Tensor', ['2xf32=1 2', null, '2xf32=nan 0'], '2xf32=nan 0'],
  ]);
});

describe('casts', () => {
  expectAten([
    ['_to_copy', ['3xf32=-1.5 300.9 2', 0], '3xui8=255 44 2'],
    ['_to_copy', ['3xf32=0.5 0 nan', 11], '3xi1=1 0 1'],
    ['to.dtype', ['1xi64=4294967297', 3], '1xi32=1'],
    ['view.dtype', ['2xf32=1 -2', 3], '2xi32=1065353216 -1073741824'],
    ['view.dtype', ['1x4xui8=1 2 3 0', 2], '1x2xi16=513 3'],
    ['view.dtype', ['2xi16=513 3', 11], '4xi1=1 1 1 0'],
    ['type_as', [DIVIDENDS, 'f16=0'], '4xf16=7 -7 7 -7'],
    ['view_as_real', ['2xcomplex<f32>=(1,2) (3,4)'], SQUARE],
    ['view_as_complex', [SQUARE], '2xcomplex<f32>=(1,2) (3,4)'],
  ]);
});
