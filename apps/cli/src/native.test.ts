// Each command on the llvm-cpu target.
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { beforeEach, expect, test } from 'vitest';
import { CHECKS, SOURCE } from '../test/programs.ts';
import { weft } from '../test/weft.ts';

beforeEach((context) => skipWithoutCompiler(context));

const INPUT = '--input=3xf32=1,2,3';

async function compiled(targets: string): Promise<Uint8Array> {
  return (await weft(['compile', '-', '-o', '-', `--iree-hal-target-backends=${targets}`], { stdin: SOURCE })).bytes;
}

async function bench(stdin: string | Uint8Array, ...flags: string[]) {
  const { stdout, stderr } = await weft(['bench', '-', INPUT, '--json', '--benchmark_min_time=1x', ...flags], {
    stdin,
  });
  return { ...JSON.parse(stdout), stderr };
}

test.each(['--iree-hal-target-backends=llvm-cpu', '--device=native'])(
  'a source runs and is profiled with %s',
  async (flag) => {
    const { device, dispatches } = await bench(SOURCE, flag, '--profile', '--expected_output=3xf32=2,4,6');
    expect(device).toBe('native');
    expect(dispatches).toContainEqual(expect.objectContaining({ kernel: 'main_dispatch_0', line: 2 }));
  },
);

test("a stored module's native code runs only on request", async () => {
  const [alone, both] = [await compiled('llvm-cpu'), await compiled('wasm,llvm-cpu')];
  const advice = expect.stringContaining('if you trust the module, pass --trusted');
  expect(await weft(['run', '-', INPUT], { stdin: alone })).toMatchObject({ status: 1, stderr: advice });
  expect(await bench(both)).toMatchObject({ device: 'wasm', stderr: advice });
  expect(await bench(both, '--trusted')).toMatchObject({ device: 'native' });
  expect(await bench(both, '--device=wasm')).toMatchObject({ device: 'wasm', stderr: '' });
  expect(await bench(both, '--device=native')).toMatchObject({ device: 'native', stderr: '' });
  expect(await bench(both, '--device=local-sync')).toMatchObject({ device: 'native', threads: 1 });
});

test('inspect shows what the code needs', async () => {
  const { stdout } = await weft(['inspect', '-'], { stdin: await compiled('llvm-cpu') });
  expect(stdout).toMatch(/target llvm-cpu.*code +[\d.]+ KiB, (linux|darwin), (x86_64|aarch64)/s);
});

test('compare and check run it', async () => {
  const compared = await weft(['compare', '-', '--device=native'], { stdin: SOURCE });
  expect(compared.stdout).toContain('[SUCCESS] llvm-cpu agrees with the interpreter, in 1 dispatch');
  const checked = await weft(['check', '-', '--iree-hal-target-backends=llvm-cpu'], { stdin: CHECKS });
  expect(checked.stdout).toContain('[SUCCESS] 1 passed, 0 failed; 1 check ran');
});
