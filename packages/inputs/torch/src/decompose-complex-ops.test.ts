import { standardDialects } from '@weft/dialect-standard';
import { torchDialects } from '@weft/dialect-torch';
import { onnxToTorch } from '@weft/input-onnx';
import { checkPasses } from '@weft/ir-core/testing';
import { describe, expect, test } from 'vitest';
import { atenNumbers, type Written } from '../test/run-aten.ts';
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
