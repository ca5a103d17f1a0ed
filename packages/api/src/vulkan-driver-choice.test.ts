// Which Vulkan device a model gets, and which builds of its kernels.
import { createVulkanDriver, type VulkanFeature } from '@weft/driver-vulkan';
import { skipWithoutVulkan, VK, vulkanFeatures, WatchedVulkan, type Pretence } from '@weft/driver-vulkan/testing';
import { beforeEach, expect, test } from 'vitest';
import { build, expectAsOnWasm, expectSquares, loadOn, SQUARES } from '../test/vulkan-driver.ts';
import { sample } from '../test/webgpu-driver.ts';

beforeEach(skipWithoutVulkan);

const squares = await build(SQUARES);
const sums = (type: string) => `func.func @main(%x: <3x5000x${type}>) -> <3x${type}> {
  %zero = hlo.constant dense<0.0> : <${type}>
  %y = hlo.reduce(%x init: %zero) applies hlo.add across dimensions = [1] : (<3x5000x${type}>, <${type}>) -> <3x${type}>
  return %y : <3x${type}>
}`;

const SOFTWARE = { name: 'Soft', deviceType: VK.PHYSICAL_DEVICE_TYPE_CPU };
const VIRTUAL = { name: 'Guest', deviceType: VK.PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU };
const INTEGRATED = { name: 'Chip', deviceType: VK.PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU };
const DISCRETE = { name: 'Card', deviceType: VK.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU };
const OLD = { ...DISCRETE, name: 'Relic', apiVersion: 0x400000 };

const machine = (...devices: Pretence[]) => new WatchedVulkan().pretendDevices(...devices);

test('devices are listed best first, and a model takes the best or the one that it is told', async () => {
  const gpu = machine(SOFTWARE, OLD, INTEGRATED, VIRTUAL, DISCRETE);
  expect(await gpu.driver.listDevices?.()).toEqual(
    ['Card', 'Chip', 'Guest', 'Soft'].map((description) => ({ description, isSoftware: description === 'Soft' })),
  );
  expect(await loadOn(gpu, squares)).toMatchObject({ description: 'Card', notes: [] });
  expect(await loadOn(gpu, squares, { device: 'vulkan://1' })).toMatchObject({ description: 'Chip' });
  const { notes } = await loadOn(gpu, squares, { device: 'vulkan://3' });
  expect(notes).toEqual([expect.stringContaining('Soft runs in software')]);
});

test('unless it is named, a device in software gives way to the CPU', async () => {
  expect(await loadOn(machine(SOFTWARE), squares, { device: undefined })).toMatchObject({ device: 'wasm' });
  expect(await loadOn(machine(INTEGRATED), squares, { device: undefined })).toMatchObject({ device: 'vulkan' });
});

test.for([
  ['limits.maxComputeWorkGroupInvocations', 'threads in a workgroup'],
  ['limits.maxComputeSharedMemorySize', 'bytes of shared memory'],
  ['limits.maxPerStageDescriptorStorageBuffers', 'storage buffers'],
])('a device with a low %s is passed over', async ([limit, unit]) => {
  const [weak, module] = [{ ...DISCRETE, [limit]: 1 }, await build(sums('f32'))];
  const reason = new RegExp(`^Card cannot run the kernel \\w+, which needs \\d+ ${unit}, where the limit is 1$`);
  const model = await loadOn(machine(weak, INTEGRATED), module);
  expect(model).toMatchObject({ description: 'Chip', notes: [expect.stringMatching(reason)] });
  await expect(loadOn(machine(weak), module)).rejects.toThrow(reason);
});

test('without a device, the message says how to get one', async () => {
  await expect(loadOn(machine(), squares)).rejects.toThrow(/Vulkan found no device: .*apt install mesa-vulkan-drivers/);
  await expect(loadOn(machine(OLD), squares)).rejects.toThrow('no device has Vulkan 1.1');
});

test('a device with only Vulkan 1.1 runs what needs no f64', async () => {
  const gpu = machine({ ...DISCRETE, apiVersion: VK.API_VERSION_1_1 });
  await expectSquares(await loadOn(gpu, squares), 5);
  await expect(loadOn(gpu, await build(sums('f64')))).rejects.toThrow(
    /needs float64: compile with --vulkan-f64=false, and with --iree-input-demote-f64-to-f32/,
  );
  const demoted = await build(sums('f64'), '--vulkan-f64=false', '--iree-input-demote-f64-to-f32');
  await expectAsOnWasm(gpu, demoted, [['main', sample('f32', [3, 5000])]]);
});

test('subgroups are used if they are allowed, and are then full', async ({ skip }) => {
  const module = await build(sums('f32'));
  const flagsWith = async (features: VulkanFeature[]) => {
    const gpu = new WatchedVulkan({ features });
    await expectAsOnWasm(gpu, module, [['main', sample('f32', [3, 5000])]]);
    return Math.max(...gpu.stageFlags);
  };
  expect(await flagsWith([])).toBe(0);
  if (!vulkanFeatures().includes('subgroups')) skip('this device lacks subgroups');
  expect(await flagsWith(['subgroups'])).toBe(3);
  expect(() => createVulkanDriver({ features: ['waves' as VulkanFeature] })).toThrow("Vulkan has no feature 'waves'");
});
