// The expected values are those of ONNX's reference implementation.
import { compareTensors, parseTensor } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { dense, runNode, type NodeOptions } from '../../test/run-node.ts';

type Case = [type: string, inputs: (string | undefined)[], options: NodeOptions, expected: string];

const MATRIX = '2x3xf32=1 -2 3 4 5 -6';
const DIVIDENDS = '4xi32=7 -7 7 -7';
const DIVISORS = '4xi32=2 2 -2 -2';
const SQUARE = '2x2xf32=1 2 3 4';
const CUBE = '2x2x2xf32=1 2 3 4 5 6 7 8';
const NEEDS_PIVOTS = '3x3xf32=0 2 1 1 1 0 4 0 2';
const SIGNAL = '4xf32=1 2 4 8';

/** With static and with dynamic data, and with the other inputs as arguments and as constants. */
function expectNodes(cases: Case[]): void {
  test.each(cases)('%s of %j with %j', async (type, inputs, options, expected) => {
    const constants = [...inputs.keys()].slice(1).filter((at) => !inputs[at]?.match(/inf/));
    const isDynamicKnown = !['DFT', 'STFT', 'ConstantOfShape'].includes(type);
    for (const variant of [{}, { constants, dynamic: isDynamicKnown }]) {
      const [actual] = await runNode(type, inputs, { ...options, ...variant });
      expect(compareTensors(parseTensor(actual), parseTensor(expected))).toBeUndefined();
    }
  });
}

describe('elementwise', () => {
  expectNodes([
    ['Div', [DIVIDENDS, DIVISORS], {}, '4xi32=3 -3 -3 3'],
    ['Mod', [DIVIDENDS, DIVISORS], {}, '4xi32=1 1 -1 -1'],
    ['Mod', [DIVIDENDS, DIVISORS], { attributes: { fmod: 1 } }, '4xi32=1 -1 1 -1'],
    ['Mod', ['3xf32=5.5 -5.5 -1', '3xf32=-2 2 inf'], { opset: 28 }, '3xf32=-0.5 0.5 inf'],
    ['Pow', ['2xi64=3 9', '2xf32=30 0.5'], {}, '2xi64=205891132094649 3'],
    ['Pow', ['2xf32=-2 2', 'i64=3'], {}, '2xf32=-8 8'],
    ['Pow', ['3xf32=-inf 4 -1', '3xf32=0.5 0.5 0.5'], {}, '3xf32=inf 2 nan'],
    ['Mean', [SIGNAL, 'f32=2', '1xf32=3'], {}, '4xf32=2 2.33333 3 4.33333'],
    ['Max', ['2xui8=200 1', 'ui8=100'], {}, '2xui8=200 100'],
    ['BitShift', ['2xi8=-8 -8', '2xi8=1 9'], { attributes: { direction: 'RIGHT' }, opset: 28 }, '2xi8=-4 -1'],
    ['IsInf', ['3xf32=inf -inf 0'], { attributes: { detect_negative: 0 } }, '3xi1=1 0 0'],
    ['Clip', [MATRIX, undefined, 'f32=2'], {}, '2x3xf32=1 -2 2 2 2 -6'],
    ['Clip', [MATRIX, 'f32=3', 'f32=2'], {}, '2x3xf32=2 2 2 2 2 2'],
    ['Clip', [MATRIX], { attributes: { min: 0.5 }, opset: 10 }, '2x3xf32=1 0.5 3 4 5 0.5'],
    ['Where', ['3xi1=1 0 1', MATRIX, 'f32=0'], {}, '2x3xf32=1 0 3 4 0 -6'],
  ]);
});

describe('creation', () => {
  expectNodes([
    ['Range', ['i32=10', 'i32=4', 'i32=-4'], {}, '2xi32=10 6'],
    ['Range', ['i64=3', 'i64=1', 'i64=1'], {}, '0xi64='],
    ['Range', ['f32=0', 'f32=1', 'f32=0.3'], {}, '4xf32=0 0.3 0.6 0.9'],
    ['ConstantOfShape', ['2xi64=1 2'], { attributes: { value: dense('1xi32=7') } }, '1x2xi32=7 7'],
    ['ConstantOfShape', ['0xi64='], {}, 'f32=0'],
    ['EyeLike', [MATRIX], { attributes: { k: 1, dtype: 6 } }, '2x3xi32=0 1 0 0 0 1'],
  ]);
});

describe('reductions', () => {
  expectNodes([
    ['ReduceSum', [CUBE, '2xi64=-1 0'], { attributes: { keepdims: 0 } }, '2xf32=14 22'],
    ['ReduceMean', [CUBE, '1xi64=1'], {}, '2x1x2xf32=2 3 6 7'],
    ['ReduceSum', [MATRIX], { attributes: { axes: [1] }, opset: 11 }, '2x1xf32=2 3'],
    ['ReduceSum', [MATRIX, '0xi64='], { attributes: { noop_with_empty_axes: 1 } }, MATRIX],
    ['ReduceL1', [MATRIX], { attributes: { noop_with_empty_axes: 1 } }, '2x3xf32=1 2 3 4 5 6'],
    ['ReduceL2', [MATRIX, '0xi64='], {}, '1x1xf32=9.53939'],
    ['ReduceMax', ['2x0xf32=', '1xi64=1'], {}, '2x1xf32=-inf -inf'],
    ['ReduceMin', ['2x2xi1=1 0 1 1', '1xi64=1'], { attributes: { keepdims: 0 } }, '2xi1=0 1'],
    ['ReduceProd', ['2x0xi32=', '1xi64=1'], { attributes: { keepdims: 0 } }, '2xi32=1 1'],
    ['ReduceLogSumExp', ['2x2xf32=1000 1000 1000 1000', '2xi64=1 0'], {}, '1x1xf32=1001.39'],
    ['ArgMax', ['2x3xi32=5 1 5 0 0 0'], { attributes: { axis: -1, select_last_index: 1 } }, '2x1xi64=2 2'],
    ['ArgMin', [MATRIX], { attributes: { keepdims: 0 } }, '3xi64=0 0 1'],
    ['CumSum', [MATRIX, 'i32=-1'], { attributes: { exclusive: 1, reverse: 1 } }, '2x3xf32=1 3 0 -1 -6 0'],
    ['CumProd', [MATRIX, 'i64=0'], { attributes: { exclusive: 1 }, opset: 26 }, '2x3xf32=1 1 1 1 -2 3'],
    ['LogCumSumExp', ['3xf32=-inf -inf 1000'], { opset: 29 }, '3xf32=-inf -inf 1000'],
  ]);
});

describe('products', () => {
  expectNodes([
    [
      'Gemm',
      [MATRIX, SQUARE, '2xf32=1 2'],
      { attributes: { transA: 1, transB: 1, alpha: 0.5, beta: 2.5 } },
      '3x2xf32=7 14.5 6.5 12 -2 -2.5',
    ],
    ['Gemm', [CUBE, SQUARE], { opset: 29 }, '2x2x2xf32=7 10 15 22 23 34 31 46'],
    ['MatMul', [CUBE, '2xf32=1 2'], {}, '2x2xf32=5 11 17 23'],
    ['Einsum', [CUBE, SQUARE], { attributes: { equation: '...ij, kj' } }, '2x2x2xf32=5 11 11 25 17 39 23 53'],
    ['Det', [NEEDS_PIVOTS], {}, 'f32=-8'],
    [
      'GroupedMatMul',
      [SQUARE, CUBE, '2x1xi64=1 0', SQUARE],
      { attributes: { transB: 1 }, opset: 29 },
      '2x1x2xf32=20 27 12 27',
    ],
  ]);
});

describe('signals', () => {
  expectNodes([
    ['DFT', ['1x3x1xf32=1 2 4', 'i64=4', 'i64=1'], { attributes: { onesided: 1 } }, '1x3x2xf32=7 0 -3 -2 3 0'],
    ['DFT', ['2x3x1xf32=1 2 4 8 3 5', undefined, 'i64=0'], {}, '2x3x2xf32=9 0 5 0 9 0 -7 0 -1 0 -1 0'],
    [
      'DFT',
      ['1x3x2xf32=1 2 3 4 5 7'],
      { attributes: { inverse: 1 }, opset: 17 },
      '1x3x2xf32=3 4.33333 -0.133975 -1.74402 -1.86603 -0.589316',
    ],
    [
      'DFT',
      ['1x3x2xf32=15 0 -3 6 -5 0', undefined, 'i64=-2'],
      { attributes: { inverse: 1, onesided: 1 } },
      '1x4x1xf32=1 2 4 8',
    ],
    ['STFT', ['1x6x1xf32=1 2 4 8 3 5', 'i64=2', SIGNAL, 'i64=4'], {}, '1x2x3x2xf32=85 0 -15 60 -51 0 72 0 -8 24 -40 0'],
    ['HannWindow', ['i32=5'], { attributes: { periodic: 0 } }, '5xf32=0 0.5 1 0.5 0'],
    ['HammingWindow', ['i32=3'], {}, '3xf32=0.0869565 0.771739 0.771739'],
    ['HammingWindow', ['i32=3'], { attributes: { alpha: 0.75 }, opset: 29 }, '3xf32=0.29 0.98 0.98'],
    [
      'MelWeightMatrix',
      ['i32=2', 'i32=12', 'i32=8000', 'f32=0', 'f32=4000'],
      {},
      '7x2xf32=1 0 0 1 0 0.5 0 0 0 0 0 0 0 0',
    ],
  ]);
});
