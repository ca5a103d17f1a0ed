// Listing devices, and modules with several targets.
import { skipWithoutVulkan } from '@weft/driver-vulkan/testing';
import { toolOrSkip } from '@weft/host-tools/testing';
import { readModule } from '@weft/module-format';
import { IncompatibleCodeError, Rank, wasmDriver, type Driver } from '@weft/runtime';
import { expect, test } from 'vitest';
import { builtInDrivers, compile, createSession, listDevices, load, tensorToNumbers } from './index.ts';
import { systemGpuDrivers as absentDrivers } from './system-gpus-absent.ts';
import { systemGpuDrivers } from './system-gpus.ts';

const SIDE = 512;
const [ROW, SQUARE] = [`tensor<1x${SIDE}xf32>`, `tensor<${SIDE}x${SIDE}xf32>`];
const weights = Float32Array.from({ length: SIDE * SIDE }, (_, at) => ((at * 7) % 5) - 2);
const SOURCE = `func.func @main(%x: ${ROW}) -> ${ROW} {
  %w = stablehlo.constant dense<"0x${Buffer.from(weights.buffer).toString('hex')}"> : ${SQUARE}
  %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (${ROW}, ${SQUARE}) -> ${ROW}
  return %y : ${ROW}
}`;

test('the drivers are in the order that the runtime tries them', () => {
  expect(builtInDrivers.map(({ name }) => name)).toEqual(['cuda', 'vulkan', 'webgpu', 'native', 'wasm', 'vmvx']);
  expect(builtInDrivers.map(({ rank }) => rank)).toEqual(
    Object.values(Rank).filter((rank) => rank !== Rank.softwareGpu),
  );
  const identities = (drivers: readonly Driver[]) =>
    drivers.map(({ name, target = name, rank }) => [name, target, rank]);
  expect(identities(absentDrivers)).toEqual(identities(systemGpuDrivers));
});

test('devices are listed best first, and a driver that has none says why', async () => {
  const listings = [{ description: 'card' }, { description: 'program', isSoftware: true }];
  const gpu = { ...wasmDriver, name: 'gpu', target: 'shaders', rank: Rank.vulkan, listDevices: () => listings };
  const absent = {
    ...wasmDriver,
    name: 'npu',
    listDevices: () => Promise.reject(new IncompatibleCodeError('install it')),
  };
  expect(await listDevices([wasmDriver, absent, gpu])).toEqual({
    devices: [
      { name: 'gpu://0', target: 'shaders', description: 'card' },
      { name: 'wasm://0', target: 'wasm', description: 'WebAssembly' },
      { name: 'gpu://1', target: 'shaders', description: 'program', isSoftware: true },
    ],
    unavailable: [{ driver: 'npu', reason: 'install it' }],
  });
});

test.each([
  [{ flags: ['--iree-hal-target-device=hip'] }, 'Weft has no driver for rocm yet'],
  [{ flags: ['--iree-hal-target-device=metal,hip'] }, /no driver for metal-spirv yet.*no driver for rocm yet/s],
  [{ device: 'metal' }, 'Weft has no driver for metal-spirv yet'],
  [{ device: 'vulkan' }, "no code for the device 'vulkan'"],
])('compile refuses %j before it reads the source', async (options, message) => {
  await expect(compile('not a program', options)).rejects.toThrow(message);
});

test('a module holds all eight targets and one copy of its weights, and runs on every device', async (context) => {
  skipWithoutVulkan(context);
  const targets = createSession().targets.map(({ name }) => name);
  const session = createSession([`--iree-hal-target-backends=${targets}`, '--iree-rocm-target=gfx942']);
  const module = await toolOrSkip(context, () => session.compile(SOURCE));
  expect((await readModule(module)).targets.map(({ name }) => name)).toEqual(targets);
  expect(targets).toHaveLength(8);
  expect(module.length).toBeLessThan(1.5 * weights.byteLength);

  const input = Float32Array.from({ length: SIDE }, (_, at) => at % 3);
  const expected = Array.from(input, (_, column) =>
    input.reduce((sum, x, k) => sum + x * weights[k * SIDE + column], 0),
  );
  const { devices } = await listDevices();
  const best = devices.find(({ target }) => target !== 'llvm-cpu');
  for (const listed of [undefined, ...devices]) {
    const model = await load(module, { device: listed?.name });
    const [result] = await model.run(input).finally(() => model.dispose());
    expect([model.target, tensorToNumbers(result)]).toEqual([(listed ?? best)?.target, expected]);
    if (listed && model.description) expect(model.description).toBe(listed.description);
  }
});
