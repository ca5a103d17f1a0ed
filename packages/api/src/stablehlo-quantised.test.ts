// Quantised StableHLO, against values worked out from the specification's formulas.
import { expect, test } from 'vitest';
import { flowOf, run } from '../test/stablehlo-programs.ts';

/** One op on `%0`, `%1` and so on. Each of `types` is a shape and an element type, in which `q<` starts a quantised one. */
function program(op: string, ...types: string[]): string {
  const inputs = types.map((type) => `tensor<${type.replace('q<', '!quant.uniform<')}>`);
  const result = inputs.pop();
  return `func.func @main(${inputs.map((type, at) => `%${at}: ${type}`)}) -> ${result} {
    %r = ${op} : (${inputs}) -> ${result}
    return %r : ${result}
  }`;
}

const QUANTISE = 'hlo.uniform_quantize %0';
const DOT = 'hlo.dot_general %0, %1, contracting_dims = [1] x [0]';

test.each<[string, string, string[], number[]]>([
  [
    'adds the zero point before it rounds, and saturates',
    program(QUANTISE, '5xf32', '5xq<i8:f32, 0.5:1>'),
    ['5xf32=0.25 0.75 -900 900 nan'],
    [2, 2, -128, 127, 0],
  ],
  ['keeps to a storage range', program(QUANTISE, '?xf32', '?xq<i8<-7:5>:f32, 1.0>'), ['3xf32=-9 2 9'], [-7, 2, 5]],
  [
    'keeps to limits that a float does not hold',
    program(QUANTISE, '2xf32', '2xq<i32<-2147483647:2147483646>:f32, 1.0>'),
    ['2xf32=-1e20 1e20'],
    [-2147483647, 2147483646],
  ],
  [
    'chooses between codes exactly',
    program('hlo.maximum %0, %1', ...new Array<string>(3).fill('2xq<i16:bf16, 0.1>')),
    ['2xi16=1001 3', '2xi16=2 4'],
    [1001, 4],
  ],
  [
    'transposes codes with their axis',
    program('hlo.transpose %0, dims = [1, 0]', '2x2xq<i8:f32:0, {1.0, 2.0}>', '2x2xq<i8:f32:1, {1.0, 2.0}>'),
    ['2x2xi8=2 4 6 8'],
    [2, 6, 4, 8],
  ],
  [
    'requantises if a transposition leaves its axis behind',
    program('hlo.transpose %0, dims = [1, 0]', '2x2xq<i8:f32:0, {1.0, 2.0}>', '2x2xq<i8:f32:0, {1.0, 2.0}>'),
    ['2x2xi8=2 4 6 8'],
    [2, 12, 2, 8],
  ],
  [
    'requantises if a reshape leaves its axis behind',
    program('hlo.reshape %0', '2x2xq<i8:f32:0, {1.0, 2.0}>', '2x1x2xq<i8:f32:2, {1.0, 2.0}>'),
    ['2x2xi8=2 4 6 8'],
    [2, 2, 12, 8],
  ],
  ['stores four bits', program(QUANTISE, '3xf16', '3xq<u4:f16, 2.0:8>'), ['3xf16=-99 2 99'], [0, 9, 15]],
  ['stores 32 bits', program(QUANTISE, '2xf64', '2xq<i32:f64, 1.0>'), ['2xf64=16777217 1e30'], [16777217, 2 ** 31 - 1]],
  [
    'dequantises along an axis',
    program('hlo.uniform_dequantize %0', '2x2xq<u8:f32:0, {0.5:200, 2.0:1}>', '2x2xf32'),
    ['2x2xui8=0 255 0 255'],
    [-100, 27.5, -2, 508],
  ],
  [
    'dequantises a 32-bit code below its zero point',
    program('hlo.uniform_dequantize %0', '2xq<u32:f32, 0.5:4000000000>', '2xf32'),
    ['2xui32=3999999999 4000000003'],
    [-0.5, 1.5],
  ],
  [
    'moves a zero point exactly',
    program(QUANTISE, '2xq<i32:f32, 0.1>', '2xq<i32:f32, 0.1:2>'),
    ['2xi32=16777217 2147483647'],
    [16777219, 2 ** 31 - 1],
  ],
  [
    'requantises from one axis to another',
    program(QUANTISE, '2x2xq<i8:f32:0, {1.0, 2.0}>', '2x2xq<i8:f32:1, {0.5, 1.0:1}>'),
    ['2x2xi8=1 2 3 4'],
    [2, 3, 12, 9],
  ],
  [
    'requantises to an axis',
    program(QUANTISE, '2xq<i8:f32, 1.0:1>', '2xq<u8:f32:0, {0.5:9, 2.0}>'),
    ['2xi8=3 7'],
    [13, 3],
  ],
  [
    'compares real numbers',
    program('hlo.compare LT, %0, %1', '2xq<i8:f32, 1.0>', '2xq<i8:f32, 0.25>', '2xi1'),
    ['2xi8=1 1', '2xi8=3 5'],
    [0, 1],
  ],
  ['counts in real numbers', program('"hlo.iota"() {iota_dimension = 0}', '3xq<i8:f32, 0.5:-1>'), [], [-1, 1, 3]],
  [
    'holds a constant as codes',
    program('hlo.constant() <{value = dense<[-1, 2]> : <2xi8>}>', '2xq<u8:f32, 0.5>'),
    [],
    [255, 2],
  ],
  ['bitcasts its codes', program('hlo.bitcast_convert %0', '2xq<u8:f32, 0.5>', 'i16'), ['2xui8=1 2'], [513]],
  [
    'multiplies codes less their zero points',
    program(DOT, '?x2xq<i8:f32, 0.5:-128>', '2x2xq<i8:f32:1, {1.0:1, 2.0:-1}>', '?x2xq<i32:f32, 0.25:5>'),
    ['1x2xi8=127 -127', '2x2xi8=2 0 -128 127'],
    [257, 1537],
  ],
  [
    'multiplies floats by codes',
    program(DOT, '1x2xf32', '2x2xq<i4:f32:1, {0.5, 2.0}>', '1x2xf32'),
    ['1x2xf32=1 10', '2x2xi4=-8 7 1 2'],
    [1, 54],
  ],
  [
    'pads a convolution with the real number zero',
    program(
      `hlo.convolution(%0, %1) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {pad = [[1, 0]]} {batch_group_count = 1, feature_group_count = 1}`,
      '1x2x1xq<u8:f32, 1.0:100>',
      '2x1x2xq<i8:f32:2, {1.0, 0.5}>',
      '1x2x2xf32',
    ),
    ['1x2x1xui8=101 102', '2x1x2xi8=1 2 3 4'],
    [3, 7, 2, 5],
  ],
])('a quantised op %s', async (_, source, inputs, expected) => {
  expect(await run(source, inputs)).toEqual([expected]);
});

test('a reduction sums in the wider type of its body', async () => {
  const source = `!narrow = !quant.uniform<i8:f32, 0.5:10> !wide = !quant.uniform<i32:f32, 0.25>
    func.func @main(%x: <?x!narrow>) -> <!wide> {
      %zero = hlo.constant() <{value = dense<10> : <i8>}> : () -> <!narrow>
      %r = hlo.reduce(%x init: %zero) across dimensions = [0] : (<?x!narrow>, <!narrow>) -> <!wide>
        reducer(%a: <!wide>, %b: <!wide>) {
          %sum = hlo.add %a, %b : <!wide>
          hlo.return %sum : <!wide>
        }
      return %r : <!wide>
    }`;
  expect(await run(source, ['3xi8=110 120 9'])).toEqual([[418]]);
});

test("a reduction over one device gives its operand in its body's type", async () => {
  const source = `!given = !quant.uniform<i8:f32, 0.5:1> !combined = !quant.uniform<i8:f32, 0.25:-3>
    func.func @main(%x: <3x!given>) -> <3x!combined> {
      %r = "hlo.all_reduce"(%x) ({
        ^bb0(%a: <!combined>, %b: <!combined>):
          hlo.return %a : <!combined>
      }) {replica_groups = dense<0> : <1x1xi64>} : (<3x!given>) -> <3x!combined>
      return %r : <3x!combined>
    }`;
  expect(await run(source, ['3xi8=5 1 3'])).toEqual([[5, -3, 1]]);
});

test('any op refuses a type that lacks a scale for some slice', async () => {
  const source = program(DOT, '1x1xq<i8:f32, 1.0>', '1x3xq<i8:f32:1, {1.0, 1.0}>', '1x3xf32');
  await expect(run(source, [])).rejects.toThrow(
    "'stablehlo.dot_general' needs the quantisation dimension and its list",
  );
});

test('a hybrid product decodes its weights in the kernel that multiplies', async () => {
  const source = program(DOT, '?x64xf32', '64x32xq<i8:f32, 0.5:3>', '?x32xf32');
  const flow = await flowOf(source);
  expect(flow.match(/flow\.dispatch @/g)).toHaveLength(1);
});
