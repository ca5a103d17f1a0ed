import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { complexType, DYNAMIC, f32, i64, opaqueType } from '@weft/ir-core';
import { roundTrip } from '@weft/ir-core/testing';
import { expect, test } from 'vitest';
import { dtypeOf, readTorchTensorType, torchDialects, torchTensorType, typeOfDtype } from './index.ts';

/** `T` is a tensor's type. */
function printed(body: string): string {
  const source = `func.func @f(%x: T, %m: !torch.tensor<[?],f32>, %b: !torch.bool, %n: !torch.int, %t: tensor<4xf32>) {\n${body}\nreturn\n}`;
  const [type, dialects] = ['!torch.vtensor<[?],f32>', [...standardDialects, ...linalgDialects, ...torchDialects]];
  return roundTrip(source.replace(/\bT\b/g, type), dialects).replaceAll(type, 'T');
}

test.each([
  '%0 = torch.constant.int -9223372036854775808',
  '%0 = torch.constant.float 1.0e-5',
  '%0 = torch.constant.float -0.0e+0',
  '%0 = torch.constant.float 0xFFF0000000000000',
  '%0 = torch.constant.str "a\\22b"',
  '%0 = torch.vtensor.literal(dense<[1, 2]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>',
  '%0:2 = torch.aten.anything.at_all %arg0, %arg3 : T, !torch.int -> T, T',
  'torch.aten._assert_async %arg0 : T',
  '%0 = torch.prim.Uninitialized : !torch.int',
  '%0 = torch.prim.ListConstruct : () -> !torch.list<int>',
  'torch.bind_symbolic_shape %arg0, [%arg3, %arg3], affine_map<()[s0, s1] -> (s0 * s1 * 2)> : T',
  'torch.overwrite.tensor.contents %arg0 overwrites %arg1 : T, !torch.tensor<[?],f32>',
  'torch.runtime.assert %arg2, "no"',
  '%0 = torch.symbolic_int "s0" { min_val = 2, max_val = 9223372036854775807 } : !torch.int',
  '%0 = torch_c.to_i64 %arg3',
])('%s reads back as it is', (line) => {
  const named = line.replace(/%arg(\d)/g, (_, at: string) => ['%x', '%m', '%b', '%n'][+at]);
  expect(printed(named)).toContain(line);
});

test('ops with regions read back', () => {
  const text = printed(`
    %0 = torch.prim.If %b -> (T) { torch.prim.If.yield %x : T } else { torch.prim.If.yield %x : T }
    %1 = torch.prim.Loop %n, %b, init(%x) {
    ^bb0(%i: !torch.int, %y: T):
      torch.prim.Loop.condition %b, iter(%y : T)
    } : (!torch.int, !torch.bool, T) -> T
    %2 = torch.operator "onnx.If"(%x) : (T) -> T { torch.operator_terminator %0 : T }, { torch.operator_terminator %1 : T }
    %3 = tm_tensor.attention <scale = 0.5> ins(%t, %t, %t : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>`);
  expect(text).toMatch(/} else {[^]*iter\(%arg6 : T\)[^]*}, {[^]*tm_tensor.attention {scale = /);
});

test.each([
  ['%0 = torch.constant.int 9223372036854775808', 'is not a 64-bit integer'],
  ['%0 = torch.aten.neg %x : !torch.int -> T', 'type mismatch'],
  ['torch.bind_symbolic_shape %x, [%n], affine_map<()[s0] -> (s0, 2)> : T', 'needs a formula for each dim'],
  ['%0 = torch.prim.If %b -> (T) { torch.prim.If.yield } else { torch.prim.If.yield %x : T }', 'to yield values'],
])('%s is refused', (line, message) => {
  expect(() => printed(line)).toThrow(message);
});

test.each([
  ['!torch.vtensor<[2,?],si64>', { shape: [2, DYNAMIC], element: i64, isMutable: false }],
  ['!torch.tensor<[],complex<f32>>', { shape: [], element: complexType(f32), isMutable: true }],
  ['!torch.vtensor<*,f32>', { element: f32, isMutable: false }],
  ['!torch.vtensor<[3],unk>', { shape: [3], isMutable: false }],
  ['!torch.vtensor', { isMutable: false }],
])('the type %s', (text, fields) => {
  expect(readTorchTensorType(opaqueType(text))).toEqual(fields);
  expect(torchTensorType(fields).text).toBe(text);
});

test("dtypes have PyTorch's numbers", () => {
  expect([0, 4, 6, 9, 11, 15].map((dtype) => typeOfDtype(dtype)?.text)).toEqual([
    'ui8',
    'i64',
    'f32',
    'complex<f32>',
    'i1',
    'bf16',
  ]);
  expect(dtypeOf(f32)).toBe(6);
});
