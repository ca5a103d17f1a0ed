import { standardDialects } from '@weft/dialect-standard';
import { roundTrip } from '@weft/ir-core/testing';
import { describe, expect, test } from 'vitest';
import { stablehloDialects } from './index.ts';

const ARGUMENTS =
  '%m: tensor<4x6xf32>, %s: tensor<f32>, %i: tensor<i32>, %at: tensor<3x1xi32>, %image: tensor<1x8x8x4xf32>, ' +
  '%kernel: tensor<3x3x2x6xf32>, %p: tensor<i1>';

function read(op: string): string {
  return roundTrip(`func.func @f(${ARGUMENTS}) {\n${op}\nreturn\n}`, [...standardDialects, ...stablehloDialects]);
}

const CONVOLUTION = 'stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]';
const CONVOLUTION_TYPES = '(tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x4x4x6xf32>';

function gather(sizes: string): string {
  return `%r = "stablehlo.gather"(%m, %at) <{slice_sizes = array<i64: ${sizes}>, dimension_numbers = #stablehlo.gather<
    offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>`;
}

describe('custom syntax reads back, and keeps what it says', () => {
  test.each([
    ['[1:4:2, 0:6]', '%r = stablehlo.slice %m [1:4:2, 0:6] : (tensor<4x6xf32>) -> tensor<2x6xf32>'],
    ['TOTALORDER', '%r = stablehlo.compare LT, %s, %s, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>'],
    ['format = e5m10', '%r = stablehlo.reduce_precision %s, format = e5m10 : tensor<f32>'],
    ['k = 2', '%r:2 = chlo.top_k(%m, k = 2) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi32>)'],
    ['start_index_map = [0]', gather('1, 6')],
    ['stablehlo.add %', '%r = mhlo.add %s, %s : tensor<f32>'],
    [
      'stablehlo.compare GE',
      '%r = "mhlo.compare"(%s, %s) {comparison_direction = #mhlo<"comparison_direction GE">} : (tensor<f32>, tensor<f32>) -> tensor<i1>',
    ],
    ['#stablehlo.gather<', gather('1, 6').replaceAll('stablehlo', 'mhlo')],
    [
      'largest = false',
      '%r:2 = mhlo.topk(%m, k = 2, largest = false) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi32>)',
    ],
    [
      '[1] : (tuple<',
      '%t = stablehlo.tuple %s, %i : tuple<tensor<f32>, tensor<i32>>\n%r = stablehlo.get_tuple_element %t[1] : (tuple<tensor<f32>, tensor<i32>>) -> tensor<i32>',
    ],
    [
      '!quant.uniform<u4<1:15>:f32, 1.0e-7:8>',
      '%r = stablehlo.uniform_quantize %s : (tensor<f32>) -> tensor<!quant.uniform<ui4<1:15>:f32,1.00000e-07:8>>',
    ],
    [
      '() <{value = dense<3> : tensor<i8>}> : () ->',
      '%r = stablehlo.constant() {value = dense<3> : tensor<i8>} : () -> tensor<!quant.uniform<i8:f32, 0.5>>',
    ],
    [
      'manual_axes={"x"}',
      '%r = sdy.manual_computation(%s) in_shardings=[<@mesh, []>] out_shardings=[<@mesh, []>] manual_axes={"x"} (%x: tensor<f32>) { sdy.return %x : tensor<f32> } : (tensor<f32>) -> tensor<f32>',
    ],
    [
      '-> (tensor<f32>) {',
      '%w = shape.const_witness true\n%r = shape.assuming %w -> (tensor<f32>) { shape.assuming_yield %s : tensor<f32> }',
    ],
    [
      'batching_dims = [0] x [0], contracting_dims = [1] x [1]',
      `%r = stablehlo.dot_general %m, %m, batching_dims = [0] x [0], contracting_dims = [1] x [1]
        : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4xf32>`,
    ],
    [
      'applies stablehlo.maximum across dimensions = [1]',
      `%r = stablehlo.reduce(%m init: %s) applies stablehlo.maximum across dimensions = [1]
        : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>`,
    ],
    [
      '{stride = [2, 2], pad = [[0, 1], [0, 1]]}',
      `%r = ${CONVOLUTION}, window = {stride = [2, 2], pad = [[0, 1], [0, 1]]}
        {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : ${CONVOLUTION_TYPES}`,
    ],
    [
      '} do {',
      `%r = stablehlo.while(%x = %i) : tensor<i32>
        cond { stablehlo.return %p : tensor<i1> } do { stablehlo.return %x : tensor<i32> }`,
    ],
  ])('%s', (fragment, op) => expect(read(op)).toContain(fragment));
});

describe('a verifier names the broken constraint', () => {
  test.each([
    ['needs an operand of floating-point or complex type', '%r = stablehlo.sine %i : tensor<i32>'],
    ["can't take 1:5 from dimension 0", '%r = stablehlo.slice %m [1:5, 0:6] : (tensor<4x6xf32>) -> tensor<4x6xf32>'],
    ["can't fit the 24 elements", '%r = stablehlo.reshape %m : (tensor<4x6xf32>) -> tensor<5x5xf32>'],
    ['repeats a dimension', '%r = stablehlo.transpose %m, dims = [0, 0] : (tensor<4x6xf32>) -> tensor<4x4xf32>'],
    ['a slice size of at most 1', gather('2, 6')],
    ...[
      ['a scale must be positive', 'i8:f32, 0.0'],
      ['0:200 is not a range of i8', 'i8<0:200>:f32, 1.0'],
      ['its list of scales of equal size, but has 4 and 2', 'i8:f32:0, {1.0, 2.0}'],
      ['quantisation dimension 2, which is out of range', 'i8:f32:2, {1.0}'],
      ['an operand of f16', 'i8:f16, 1.0'],
      ['quantisation in blocks is not supported', 'i8:f32:{0:2}, {1.0, 2.0}'],
    ].map(([message, type]) => [
      message,
      `%r = stablehlo.uniform_quantize %m : (tensor<4x6xf32>) -> tensor<4x6x!quant.uniform<${type}>>`,
    ]),
    [
      "can't take element 1",
      '%t = stablehlo.tuple %s : tuple<tensor<f32>>\n%r = stablehlo.get_tuple_element %t[1] : (tuple<tensor<f32>>) -> tensor<f32>',
    ],
    [
      'needs contracting dimensions of equal size, but has 6 and 4',
      '%r = stablehlo.dot %m, %m : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>',
    ],
    [
      'gives tensor<1x3x3x6xf32>',
      `%r = ${CONVOLUTION}, window = {stride = [2, 2]}
        {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : ${CONVOLUTION_TYPES}`,
    ],
  ])('%s', (message, op) => expect(() => read(op)).toThrow(message));
});
