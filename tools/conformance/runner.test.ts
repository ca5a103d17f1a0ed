import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { skipWithoutVulkan } from '@weft/driver-vulkan/testing';
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { skipWithoutHostCompiler } from '@weft/target-cuda/testing';
import { expect, onTestFinished, test } from 'vitest';
import { expectedFailures } from './expected-failures.ts';

const NEGATE = `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = stablehlo.negate %x : tensor<2xf32>
  return %y : tensor<2xf32>
}`;

function conformance(...args: string[]) {
  const main = fileURLToPath(new URL('./main.ts', import.meta.url));
  const launcher = fileURLToPath(new URL('../workspace/run-bundled.js', import.meta.url));
  const run = spawnSync(process.execPath, [launcher, main, ...args], {
    encoding: 'utf8',
  });
  const verdicts = [...run.stdout.matchAll(/^(\w+) +(\S+) on \w+ \(/gm)].map(([, verdict, name]) => [name, verdict]);
  return { ...run, verdicts: Object.fromEntries(verdicts) };
}

test('the runner fails wrong results, refusals and listed cases that pass, and nothing else', () => {
  const suites = mkdtempSync(join(tmpdir(), 'weft-suites-'));
  onTestFinished(() => rmSync(suites, { recursive: true }));
  const addCase = (name: string, model: string, ...expectations: string[]) => {
    mkdirSync(join(suites, name), { recursive: true });
    writeFileSync(join(suites, name, 'model.mlir'), model);
    for (const [index, expected] of expectations.entries()) {
      const flags = `--input=2xf32=1 2\n--expected_output=2xf32=${expected}`;
      writeFileSync(join(suites, name, `run_module_io_flags${index}.txt`), flags);
    }
  };
  addCase('jax/right', NEGATE, '-1 -2', '-1 -2.01\n--expected_f32_threshold=0.02');
  addCase('jax/second_run_wrong', NEGATE, '-1 -2', '-1 -2.01');
  addCase('jax/refused', 'func.func @main(', '0');
  addCase('jax/without_flags', NEGATE);
  addCase('jax/loose__0', NEGATE, '5 5\n# shapes only', '-2 -4.1\n# cosine similarity: 0.999');
  addCase('jax/loose__1', NEGATE, '-2 -1\n# cosine similarity: 0.9');
  addCase('jax/misshapen__0', NEGATE.replaceAll('2xf32', '?xf32'));
  writeFileSync(
    join(suites, 'jax/misshapen__0/run_module_io_flags.txt'),
    '--input=2xf32=0\n--expected_output=3xf32=0\n# shapes only',
  );
  addCase('jax/negate__0', NEGATE, '-1 -2');
  const [listedAndRight, listedAndWrong] = expectedFailures.keys();
  addCase(listedAndRight, NEGATE, '-1 -2');
  addCase(listedAndWrong, NEGATE, '0');

  const { status, stdout, stderr, verdicts } = conformance(suites, '--targets=wasm');
  expect(verdicts, stdout + stderr).toEqual({
    'jax/loose__0': 'ok',
    'jax/loose__1': 'FAIL',
    'jax/misshapen__0': 'FAIL',
    'jax/negate__0': 'ok',
    'jax/refused': 'FAIL',
    'jax/right': 'ok',
    'jax/second_run_wrong': 'FAIL',
    'jax/without_flags': 'FAIL',
    [listedAndRight]: 'FAIL',
    [listedAndWrong]: 'XFAIL',
  });
  expect(stdout).toContain('samples: loose (1/2), misshapen (1/1)\n1 of 3 operators (33.3%) pass all their samples');
  expect(stdout).toMatch(/\n3 passed, 6 failed\n$/);
  expect(status).toBe(1);
});

test('vulkan-spirv and emulated cuda are judged as wasm is', (context) => {
  skipWithoutVulkan(context);
  skipWithoutHostCompiler(context);
  const suite = join(mkdtempSync(join(tmpdir(), 'weft-suites-')), 'own');
  onTestFinished(() => rmSync(dirname(suite), { recursive: true }));
  for (const [name, expected] of Object.entries({ right: '-1 -2', wrong: '-1 2' })) {
    mkdirSync(join(suite, name), { recursive: true });
    writeFileSync(join(suite, name, 'model.mlir'), NEGATE);
    writeFileSync(
      join(suite, name, 'run_module_io_flags.txt'),
      `--input=2xf32=1 2\n--expected_output=2xf32=${expected}`,
    );
  }
  const { stdout, stderr } = conformance(suite, '--targets=vulkan-spirv,cuda', '--emulate', '--jobs=1');
  expect(stdout.match(/^\w+ +own\S+ on \S+/gm), stdout + stderr).toEqual([
    'ok    own/right on vulkan-spirv',
    'ok    own/right on cuda',
    'FAIL  own/wrong on vulkan-spirv',
    'FAIL  own/wrong on cuda',
  ]);
});

test('on webgpu, cases with f64 are counted apart, unless their other functions fail', async (context) => {
  await skipWithoutGpu(context);
  const root = mkdtempSync(join(tmpdir(), 'weft-suites-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const negation = (type: string, expected: string) => `func.func @negate_${type}() {
    %x = stablehlo.constant dense<2.0> : tensor<2x${type}>
    %y = stablehlo.negate %x : tensor<2x${type}>
    check.expect_eq_const %y, dense<${expected}> : tensor<2x${type}>
    return
  }\n`;
  const cases = {
    single: negation('f32', '-2.0'),
    double: negation('f64', '-2.0'),
    mixed: negation('f64', '-2.0') + negation('f32', '-2.0'),
    mixed_wrong: negation('f64', '-2.0') + negation('f32', '5.0'),
    // The lowering of this op wants an f64, which is no reason to set it apart.
    lowered: negation('f32', '6.0').replace('stablehlo.negate %x', 'math.fma %x, %x, %x'),
  };
  mkdirSync(join(root, 'own'));
  for (const [name, text] of Object.entries(cases)) writeFileSync(join(root, 'own', `${name}.mlir`), text);

  const { stdout, stderr, verdicts } = conformance(root, '--targets=webgpu', '--plain', '--jobs=1');
  expect(verdicts, stdout + stderr).toEqual({
    'own/single': 'ok',
    'own/double': 'F64',
    'own/mixed': 'F64',
    'own/mixed_wrong': 'FAIL',
    'own/lowered': 'ok',
  });
  expect(stdout).toMatch(/\n2 need f64\n2 passed, 1 failed\n$/);
});
