import { WeftError, writeModule } from '@weft/module-format';
import { expect, test } from 'vitest';
import { IncompatibleCodeError, SoftwareDeviceError } from './device-errors.ts';
import type { Driver } from './device.ts';
import { requireDriver } from './driver-choice.ts';
import { load, type LoadOptions } from './load.ts';
import { Rank } from './rank.ts';

type Machine = 'hardware' | 'software' | 'absent' | 'broken';

/** It has two devices, whose descriptions are their ordinals. */
function driverOf(name: string, rank: number | undefined, machine: Machine = 'hardware', target = name): Driver {
  return {
    name,
    target,
    rank,
    listDevices: () => [{ description: '0' }, { description: '1' }],
    createDevice(_, { needsHardware, ordinal = 0 }) {
      if (machine === 'absent') throw new IncompatibleCodeError('not installed');
      if (machine === 'broken') throw new WeftError('damaged');
      if (machine === 'software' && needsHardware) throw new SoftwareDeviceError('only software');
      const nothing = () => {};
      const facts = { threads: 1, inline: true, notes: [], firstAddress: 0, description: String(ordinal) };
      return { ...facts, reserve: nothing, write: nothing, replay: nothing, read: () => [], dispose: nothing };
    },
  };
}

function driversOn({ cuda, vulkan, webgpu, wasm }: Readonly<Record<string, Machine>> = {}): Driver[] {
  return [
    driverOf('vmvx', Rank.interpreter),
    driverOf('wasm', undefined, wasm),
    driverOf('webgpu', Rank.webgpu, webgpu),
    driverOf('vulkan', Rank.vulkan, vulkan, 'vulkan-spirv'),
    driverOf('cuda', Rank.cuda, cuda),
  ];
}

function open(targets: string, options: LoadOptions = {}) {
  const programs = targets.split(',').map((name) => ({ name, code: [], kernels: [], globals: [], functions: [] }));
  return load(writeModule(programs), { drivers: driversOn(), ...options });
}

const ALL = 'vmvx,wasm,webgpu,vulkan-spirv,cuda';

test.each<[Record<string, Machine>, string, string[]]>([
  [{}, 'cuda', []],
  [{ cuda: 'absent' }, 'vulkan', ['cuda']],
  [{ cuda: 'absent', vulkan: 'software' }, 'webgpu', ['cuda', 'vulkan']],
  [{ cuda: 'absent', vulkan: 'software', webgpu: 'software' }, 'wasm', ['cuda', 'vulkan', 'webgpu']],
  [{ cuda: 'absent', vulkan: 'software', webgpu: 'software', wasm: 'absent' }, 'vulkan', ['cuda', 'webgpu', 'wasm']],
  [
    { cuda: 'absent', vulkan: 'absent', webgpu: 'absent', wasm: 'absent' },
    'vmvx',
    ['cuda', 'vulkan', 'webgpu', 'wasm'],
  ],
])("on %j the best is %s, whatever the module's order", async (machine, device, passed) => {
  for (const targets of [ALL, ALL.split(',').reverse().join()]) {
    const model = await open(targets, { drivers: driversOn(machine) });
    expect([model.device, model.notes.map((note) => /^passed over (\w+): ./.exec(note)?.[1])]).toEqual([
      device,
      passed,
    ]);
  }
});

test('a GPU in software runs when it is named, or is all there is', async () => {
  const drivers = driversOn({ vulkan: 'software' });
  const taken = { device: 'vulkan', target: 'vulkan-spirv', notes: [] };
  expect(await open(ALL, { drivers, device: ['vulkan', 'cuda'] })).toMatchObject(taken);
  expect(await open(ALL, { drivers, device: 'vulkan-spirv' })).toMatchObject(taken);
  expect(await open('vulkan-spirv', { drivers })).toMatchObject(taken);
});

test("a user's driver comes first, unless it has a rank or stands in for one that has", async () => {
  const withFirst = async (driver: Driver) => (await open(`${ALL},npu`, { drivers: [driver, ...driversOn()] })).device;
  expect(await withFirst(driverOf('npu', undefined))).toBe('npu');
  expect(await withFirst(driverOf('npu', Rank.native))).toBe('cuda');
  expect(await withFirst(driverOf('mine', undefined, 'hardware', 'webgpu'))).toBe('cuda');
  expect(await withFirst(driverOf('mine', undefined, 'hardware', 'cuda'))).toBe('mine');
  expect(await open(`${ALL},npu`)).toMatchObject({ device: 'cuda', notes: [] });
});

test("when nothing can run, the error has every target's reason", async () => {
  const drivers = driversOn({ cuda: 'absent', vulkan: 'absent' });
  await expect(open('npu,vulkan-spirv,rocm,cuda', { drivers })).rejects.toThrow(
    /^no device here can run the module\n {2}rocm: Weft has no.*\n {2}cuda: not installed\n {2}vulkan: not installed\n {2}npu: there is no driver/,
  );
  await expect(open('cuda', { drivers })).rejects.toThrow(/^not installed$/);
});

test('any other failure is not passed over', async () => {
  await expect(open(ALL, { drivers: driversOn({ cuda: 'broken' }) })).rejects.toThrow(/^damaged$/);
});

test('a device may have an ordinal', async () => {
  expect(await open(ALL, { device: 'vulkan://1' })).toMatchObject({ device: 'vulkan', description: '1' });
  expect(await open(ALL, { device: 'vulkan://' })).toMatchObject({ device: 'vulkan', description: '0' });
  expect(await open(ALL, { device: ['vulkan://2', 'cuda://1'] })).toMatchObject({
    device: 'cuda',
    notes: ['passed over vulkan://2: there is no device vulkan://2: there are vulkan://0 to vulkan://1'],
  });
  await expect(open('wasm', { drivers: [], device: 'wasm://1' })).rejects.toThrow('there is only wasm://0');
  for (const device of ['vulkan://-1', 'vulkan:1', 'vulkan://GPU-6d65', ''])
    await expect(open(ALL, { device })).rejects.toThrow(`as vulkan://1, but is '${device}'`);
});

test.each([
  ['rocm', 'hip', 'Weft has no driver for rocm yet; for an AMD GPU, compile for vulkan-spirv or webgpu'],
  ['metal-spirv', 'metal', 'Weft has no driver for metal-spirv yet; for an Apple GPU, compile for webgpu'],
])('%s code is refused plainly, or gives way', async (target, device, message) => {
  await expect(open(target)).rejects.toThrow(message);
  for (const targets of ['wasm', `wasm,${target}`]) await expect(open(targets, { device })).rejects.toThrow(message);
  expect(await open(`wasm,${target}`)).toMatchObject({ device: 'wasm', notes: [`passed over ${target}: ${message}`] });
  expect(() => requireDriver([target])).toThrow(message);
  expect(() => requireDriver([target, 'wasm'])).not.toThrow();
  const drivers = [driverOf(device, undefined, 'hardware', target)];
  expect(await open(target, { device, drivers })).toMatchObject({ device, target });
});
