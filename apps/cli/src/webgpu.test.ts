// Each command on the webgpu target.
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { beforeEach, describe, expect, test } from 'vitest';
import { CHECKS, SOURCE } from '../test/programs.ts';
import { weft } from '../test/weft.ts';

/** One dispatch, which is too long for one workgroup, and so takes two kernels. */
const SUM = `func.func @main(%x: tensor<200000xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %y = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<200000xf32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}`;

const INPUT = '--input=3xf32=1,2,3';

async function compiled(targets: string): Promise<Uint8Array> {
  return (await weft(['compile', '-', '-o', '-', `--iree-hal-target-backends=${targets}`], { stdin: SOURCE })).bytes;
}

async function bench(stdin: string | Uint8Array, ...flags: string[]) {
  return JSON.parse((await weft(['bench', '-', '--json', '--benchmark_min_time=1x', ...flags], { stdin })).stdout);
}

test('inspect counts a dispatch once, and names each of its kernels', async () => {
  const { stdout } = await weft(['inspect', '-', '--kernels', '--iree-hal-target-device=webgpu'], { stdin: SUM });
  expect(stdout).toMatch(/target webgpu.*dispatches 1\n +kernels +2\n +main_dispatch_0_0\n +main_dispatch_0_1\n/s);
});

test('the sources that are dumped are whole shaders', async () => {
  const flags = ['--iree-hal-target-backends=webgpu-spirv', '--iree-hal-dump-executable-sources-to=-'];
  const { stdout } = await weft(['inspect', '-', ...flags], { stdin: SOURCE });
  expect(stdout).toMatch(/@group\(0\) @binding\(0\).*@compute/s);
});

test('the local devices never choose a GPU', async () => {
  const stdin = await compiled('webgpu,vmvx,wasm');
  for (const device of ['local-task', 'local-sync'])
    expect(await bench(stdin, INPUT, `--device=${device}`)).toMatchObject({ device: 'wasm' });
  const flags = ['-', '--device=local-task', '--iree-hal-target-device=webgpu'];
  const refusal = { status: 1, stderr: expect.stringContaining("or 'vmvx': it was compiled for webgpu") };
  expect(await weft(['run', ...flags, INPUT], { stdin: SOURCE })).toMatchObject(refusal);
  expect(await weft(['check', ...flags], { stdin: CHECKS })).toMatchObject(refusal);
  expect((await weft(['compare', ...flags], { stdin: SOURCE })).stderr).toContain('--device=local-task is the CPU');
});

describe('with an adapter', () => {
  beforeEach(skipWithoutGpu);

  test('without --device, a GPU comes before Wasm unless it is software, and before the interpreter', async () => {
    const { stdout } = await weft(['run', '--list_devices=webgpu']);
    expect(await bench(await compiled('vmvx,webgpu'), INPUT)).toMatchObject({ device: 'webgpu' });
    const stdin = await compiled('vmvx,webgpu,wasm');
    expect(await bench(stdin, INPUT)).toMatchObject({ device: stdout.includes('in software') ? 'wasm' : 'webgpu' });
    expect(await bench(stdin, INPUT, '--device=webgpu', '--expected_output=3xf32=2,4,6')).toMatchObject({
      device: 'webgpu',
    });
  });

  test('a profile has one row for all the launches of a dispatch', async () => {
    const flags = ['--device=webgpu', '--input=200000xf32=1', '--expected_output=f32=200000', '--profile'];
    const { dispatches } = await bench(SUM, ...flags);
    const [row, ...others] = dispatches.filter(({ line }: { line?: number }) => line);
    expect([row, others]).toMatchObject([{ kernel: 'main_dispatch_0', line: 3, runs: 1, launches: 2 }, []]);
    expect(row.gflops * row.ms * 1e6).toBeCloseTo(200_000);
  });

  test.for(['--device=webgpu', '--iree-hal-target-device=webgpu'])('compare and check run with %s', async (flag) => {
    const compared = await weft(['compare', '-', flag], { stdin: SUM });
    expect(compared.stdout).toContain('[SUCCESS] webgpu agrees with the interpreter, in 1 dispatch');
    expect((await weft(['check', '-', flag], { stdin: CHECKS })).stdout).toContain('[SUCCESS] 1 passed, 0 failed');
  });
});
