import { expect, test } from 'vitest';
import { runAten, type Written } from '../../test/run-aten.ts';

const X = '2x4xf32=0.25 0.75 -1.25 100 0.35 -0.45 2.5 -100';
const CODES = '2x4xi8=-128 0 5 127 1 2 3 4';
const GROUPS = ['2x2xf32=0.5 1 0.1 2', '2x2xi64=1 0 -1 0'];
const [UINT8, INT8, FLOAT] = [0, 1, 6];

// The results are PyTorch's.
// prettier-ignore
test.each<[string, Written[], ...string[]]>([
  ['quantized_decomposed.quantize_per_tensor', [X, 0.1, 3, 0, 127, UINT8], '2x4xui8=[5 11 0 127][7 0 28 0]'],
  ['quantized_decomposed.quantize_per_tensor.tensor', [X, 'f32=0.5', 'i64=3', -8, 7, INT8], '2x4xi8=[3 5 1 7][4 2 7 -8]'],
  ['quantized_decomposed.quantize_per_channel', [X, '2xf32=0.5 0.1', '2xi64=1 -1', 0, -128, 127, INT8], '2x4xi8=[1 3 -1 127][3 -5 24 -128]'],
  ['quantized_decomposed.quantize_per_token', [X, '2x1xf32=0.5 0.1', '2x1xi64=1 -1', -128, 127, INT8], '2x4xi8=[2 2 -2 127][2 -6 24 -128]'],
  ['quantized_decomposed.quantize_per_channel_group', [X, ...GROUPS, -8, 7, INT8, 2], '2x4xi8=[2 2 -1 7][2 -6 1 -8]'],
  ['quantized_decomposed.dequantize_per_tensor', [CODES, 0.5, 100, -128, 127, INT8], '2x4xf32=[-114 -50 -47.5 13.5][-49.5 -49 -48.5 -48]'],
  ['quantized_decomposed.dequantize_per_channel', [CODES, '2xf32=0.5 2', null, 0, -128, 127, INT8], '2x4xf32=[-64 0 2.5 63.5][2 4 6 8]'],
  ['quantized_decomposed.dequantize_per_channel_group', [CODES, ...GROUPS, -8, 7, INT8, 2, FLOAT], '2x4xf32=[-64.5 -0.5 5 127][0.2 0.3 6 8]'],
  ['quantized_decomposed.choose_qparams.tensor', ['3xf32=-1 0.5 3', -128, 127, 1e-7, INT8], '1xf64=0.0156863', '1xi64=-64'],
  ['fake_quantize_per_tensor_affine_cachemask', [X, 0.5, 3, 0, 15], '2x4xf32=[0 1 -1 6][0.5 -0.5 2.5 -1.5]', '2x4xi1=[1 1 1 0][1 1 1 0]'],
  ['fake_quantize_per_channel_affine', [X, '2xf32=0.5 0.1', '2xi32=1 -1', 0, -8, 7], '2x4xf32=[0 1 -1 3][0.4 -0.4 0.8 -0.7]'],
  ['_int_mm', [CODES, '4x2xi8=-128 1 0 2 5 3 127 4'], '2x2xi32=[32538 395][395 30]'],
])('%s', async (name, args, ...results) => {
  expect(await runAten(name, args, { results: results.length, dynamic: true })).toEqual(results);
});
