// Naming, listing and choosing devices.
import { expect, test } from 'vitest';
import { weft } from '../test/weft.ts';

const stdin = `func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %y = stablehlo.add %x, %x : tensor<f32>
  return %y : tensor<f32>
}`;

const run = (...flags: string[]) => weft(['run', '-', '--input=f32=2', ...flags], { stdin });

test('--list_devices needs no module, and accounts for every driver', async () => {
  const { status, stdout } = await weft(['run', '--list_devices']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^wasm:\/\/0 +WebAssembly\n.*^vmvx:\/\/0 .*^local-task:\/\/ /ms);
  for (const driver of ['cuda', 'vulkan', 'webgpu', 'native'])
    expect(stdout).toMatch(RegExp(`^(${driver}://0 +|# no ${driver}: )\\S`, 'm'));
});

test("--list_devices takes one driver's name", async () => {
  expect(await weft(['bench', '--list_devices=wasm'])).toMatchObject({ status: 0, stdout: 'wasm://0  WebAssembly\n' });
  const unknown = await weft(['run', '--list_devices=tpu']);
  expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining('there is no driver called tpu') });
});

test('run says which device it took, if it had a choice', async () => {
  const both = '--iree-hal-target-backends=vmvx,wasm';
  for (const flags of [[both], [both, '--device=local-task://']])
    expect((await run(...flags, '--threads=1')).stderr).toBe('note: running on wasm, 1 thread\n');
  for (const flags of [[], [both, '--device=vmvx://0']])
    expect(await run(...flags)).toMatchObject({ status: 0, stderr: '' });
});

test('check says so too, once for all the parts that got the same', async () => {
  const part = `func.func @holds() {
    %one = util.unfoldable_constant 1 : i32
    check.expect_true(%one) : i32
    return
  }`;
  const check = (targets: string) =>
    weft(['check', '-', `--iree-hal-target-backends=${targets}`, '--threads=1'], {
      stdin: `${part}\n// -----\n${part}`,
    });
  expect(await check('vmvx,wasm')).toMatchObject({ status: 0, stderr: 'note: running on wasm, 1 thread\n' });
  expect(await check('wasm')).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['wasm://1', 1, 'there is no device wasm://1: there is only wasm://0'],
  ['wasm://first', 2, 'A device is a name with an optional number'],
  ['local-task://1', 2, 'There is only one local-task'],
  ['tpu', 2, 'Allowed choices are'],
])('--device=%s is refused', async (device, status, message) => {
  expect(await run(`--device=${device}`)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test.each([
  ['hip', 'rocm'],
  ['metal', 'metal-spirv'],
])('--device=%s is told that there is no driver, before any tool is needed', async (device, target) => {
  const refusal = { status: 1, stderr: expect.stringContaining(`error: Weft has no driver for ${target} yet; for an`) };
  for (const command of ['run', 'bench', 'check', 'compare']) {
    for (const flag of [`--device=${device}`, `--iree-hal-target-device=${device}`])
      expect(await weft([command, '-', flag], { stdin })).toMatchObject(refusal);
  }
  expect(await weft(['run', `--list_devices=${device}`])).toMatchObject(refusal);
  const { bytes } = await weft(['compile', '-'], { stdin });
  expect(await weft(['run', '-', `--device=${device}`], { stdin: bytes })).toMatchObject(refusal);
});

test('a device that is missing is reported before the source is compiled', async (context) => {
  const listing = await weft(['run', '--list_devices=cuda']);
  if (listing.status === 0) context.skip('this machine has CUDA');
  const { status, stderr } = await weft(['run', '-', '--device=cuda'], { stdin: 'not MLIR' });
  expect([status, stderr]).toEqual([listing.status, listing.stderr]);
});
