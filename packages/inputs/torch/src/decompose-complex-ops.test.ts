import { standardDialects } from '@weft/dialect-standard';
import { torchDialects } from '@weft/dialect-torch';
import { onnxToTorch } from '@weft/input-onnx';
import type { Pass } from '@weft/ir-core';
import { checkPasses } from '@weft/ir-core/testing';
import { compareResults, parseTensor } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { decomposing } from '../test/decomposing.ts';
import { atenNumbers, runAten, type Written } from '../test/run-aten.ts';
import { wave } from '../test/wave.ts';
import { BACKEND_LEGAL_OPS } from './backend-legal-ops.ts';
import { decomposeComplexOps } from './decompose-complex-ops.ts';

const DIALECTS = [...standardDialects, ...torchDialects];

/** `<[2],f32>` is short for `!torch.vtensor<[2],f32>`. */
function check(source: string, ...flags: string[]): Promise<string> {
  return checkPasses(source.replace(/(?<!\w)<\[/g, '!torch.vtensor<['), DIALECTS, [decomposeComplexOps], flags);
}

const PROGRAM = `func.func @main(%x: <[?,3,4],f32>) -> <[?,12],f32> {
  %one = torch.constant.int 1
  %last = torch.constant.int -1
  %false = torch.constant.bool false
  %0 = torch.aten.silu %x : <[?,3,4],f32> -> <[?,3,4],f32>
  %1 = torch.aten._softmax %0, %last, %false : <[?,3,4],f32>, !torch.int, !torch.bool -> <[?,3,4],f32>
  %2 = torch.aten.flatten.using_ints %1, %one, %last : <[?,3,4],f32>, !torch.int, !torch.int -> <[?,12],f32>
  return %2 : <[?,12],f32>
}`;

test('composite ops are decomposed, with types for what lies between, and backend-legal ones are kept', () =>
  check(`${PROGRAM}
    // CHECK-NOT: torch.aten.silu
    // CHECK: torch.aten.neg %arg0
    // CHECK-NOT: torch.aten._softmax
    // CHECK: torch.aten.amax {{.*}} -> <[?,3,1],f32>
    // CHECK: torch.aten.exp
    // CHECK: torch.aten.flatten.using_ints`));

test('legal-ops adds to the built-in list', () =>
  check(
    `${PROGRAM}
    // CHECK-NOT: torch.aten.silu
    // CHECK: torch.aten._softmax
    // CHECK-NEXT: torch.aten.flatten.using_ints`,
    '--legal-ops=aten._softmax',
  ));

test('only-ops decomposes those ops alone, even listed ones', () =>
  check(
    `${PROGRAM}
    // CHECK: torch.aten.silu
    // CHECK-NEXT: [[SOFTMAX:%\\d+]] = torch.aten._softmax
    // CHECK-NOT: torch.aten.flatten
    // CHECK: torch.aten.size.int [[SOFTMAX]]
    // CHECK: torch.aten.{{view|reshape}} [[SOFTMAX]]`,
    '--only-ops=torch.aten.flatten.using_ints',
  ));

test.each([
  ['--legal-ops=aten.softmux.int', "legal-ops names the unknown op 'aten.softmux.int'; did you mean aten.softmax.int?"],
  ['--only-ops=aten.silu,stablehlo.add', "only-ops names the unknown op 'stablehlo.add'"],
  ['--only-ops=aten.exp', 'only-ops names aten.exp, which has no decomposition'],
])('%s is an error', async (flag, message) => {
  await expect(check(PROGRAM, flag)).rejects.toMatchObject({ name: 'UsageError', message });
});

test('an op whose operand has no rank in its type is left for conversion to expand', () =>
  check(`func.func @main(%x: !torch.vtensor) -> !torch.vtensor {
    %0 = torch.aten.silu %x : !torch.vtensor -> !torch.vtensor
    return %0 : !torch.vtensor
  }
  // CHECK: torch.aten.silu`));

test('calls have the operands that torch-mlir defines, and one that it does not define is a torch.operator', () =>
  check(`func.func @main(%x: <[2,2],f32>, %t: <[2],si64>) -> (<[2],f32>, <[],f32>, <[2,2],f32>) {
    %none = torch.constant.none
    %zero = torch.constant.int 0
    %last = torch.constant.int -1
    %0:2 = torch.aten.nll_loss_forward %x, %t, %none, %zero, %last : <[2,2],f32>, <[2],si64>, !torch.none, !torch.int, !torch.int -> <[2],f32>, <[],f32>
    %1 = torch.aten.linalg_matrix_power %x, %last : <[2,2],f32>, !torch.int -> <[2,2],f32>
    return %0#0, %0#1, %1 : <[2],f32>, <[],f32>, <[2,2],f32>
  }
  // CHECK: torch.aten.zeros {{.*}} : !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none ->
  // CHECK: torch.aten.gather {{.*}}, !torch.bool ->
  // CHECK: torch.operator "torch.aten.linalg_inv"(%arg0)`));

describe('on ONNX input', () => {
  const GRAPH = `func.func @main(%x: !torch.vtensor<[2,4],f32>) -> !torch.vtensor attributes {torch.onnx_meta.opset_version = 17 : si64} {
    %0 = torch.operator "onnx.Softmax"(%x) : (!torch.vtensor<[2,4],f32>) -> !torch.vtensor
    return %0 : !torch.vtensor
  }`;
  const passes = [onnxToTorch, decomposeComplexOps];

  test('the same pass decomposes', () =>
    checkPasses(`${GRAPH}\n// CHECK-NOT: softmax\n// CHECK: torch.aten.exp\n// CHECK-NOT: softmax`, DIALECTS, passes));

  test('the same list keeps', () =>
    checkPasses(
      `${GRAPH}
      // CHECK: torch_c.from_builtin_tensor
      // CHECK: torch.aten._softmax
      // CHECK-NEXT: torch_c.to_builtin_tensor`,
      DIALECTS,
      passes,
      ['--legal-ops=aten._softmax'],
    ));
});

const X = '2x3xf32=1 -2 3 0.5 4 -1';

test.each<[string, Written[]]>([
  ['gelu', [X, 'tanh']],
  ['_log_softmax', [X, 0, false]],
  ['layer_norm', [X, [3], '3xf32=1 2 3', null, 1e-5, false]],
  ['softplus', ['2xf16=-3 30', 2, 20]],
])('%s gives the same bits with the pass and without', async (name, args) => {
  const whole = await atenNumbers(name, args, { dynamic: name !== 'layer_norm' });
  expect(await atenNumbers(name, args, { dynamic: name !== 'layer_norm', passes: [decomposeComplexOps] })).toEqual(
    whole,
  );
});

describe('the decomposition of a backend-legal op agrees with its lowering', () => {
  const [image, signal] = [wave('2x2x5x4'), wave('2x3x7')];
  const [query, key, value] = [wave('2x4x3x2'), wave('2x2x5x2', 1), wave('2x2x5x3', 2)];
  const all = [true, true, true];
  // prettier-ignore
  const ROWS: [name: string, args: Written[], results: number][] = [
    ['adaptive_avg_pool1d', [signal, [3]], 1],
    ['adaptive_avg_pool2d', [image, [3, 2]], 1],
    ['adaptive_avg_pool2d', [image, [1, 1]], 1],
    ['adaptive_max_pool1d', [signal, [4]], 2],
    ['argmax', ['2x3xf32=1 NAN 3 4 4 -1', -1, true], 1],
    ['argmin', [signal, null, false], 1],
    ['convolution_backward', [wave('2x4x3x2'), image, wave('4x1x2x3'), [4], [2, 1], [1, 0], [1, 1], false, [0, 0], 2, all], 3],
    ['convolution_backward', [wave('2x2x14'), signal, wave('3x2x2'), [2], [2], [1], [2], true, [1], 1, all], 3],
    ['fft_rfft', [signal, 6, 1, 'forward'], 1],
    ['flatten.using_ints', [image, 1, 2], 1],
    ['scaled_dot_product_attention', [query, key, value, null, 0, true, 0.3, true], 1],
    ['scaled_dot_product_attention', [key, key, value, '5x1xi1=1 0 1 1 1'], 1],
    ['unflatten.int', [image, -1, [2, -1]], 1],
  ];

  test('for each of them', () => {
    expect(new Set(ROWS.map(([name]) => `aten.${name}`))).toEqual(new Set(BACKEND_LEGAL_OPS));
  });

  test.each(ROWS)('%s', async (name, args, results) => {
    const run = async (...only: Pass[]) =>
      (await runAten(name, args, { results, passes: only })).map((text) => parseTensor(text));
    expect(compareResults(await run(decomposing(name)), await run())).toEqual([]);
  });
});
