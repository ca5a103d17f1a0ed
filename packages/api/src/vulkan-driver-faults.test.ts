// What happens when Vulkan is missing or fails, and how models and processes end.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { fieldsOf, skipWithoutVulkan, validatingDriver, VK, WatchedVulkan } from '@weft/driver-vulkan/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { bundleScript } from '../test/bundled-script.ts';
import { build, expectSquares, loadOn, SQUARES } from '../test/vulkan-driver.ts';
import { load, tensorToNumbers } from './index.ts';

beforeEach(skipWithoutVulkan);

const module = await build(SQUARES);

test("if the GPU cannot build a kernel, a module's next target runs", async () => {
  const gpu = new WatchedVulkan();
  gpu.fail('vkCreateComputePipelines', 'ERROR_UNKNOWN');
  const model = await loadOn(gpu, module, { device: ['vulkan', 'wasm'] });
  const cause = 'cannot build the kernel main_dispatch_0: vkCreateComputePipelines gave VK_ERROR_UNKNOWN';
  expect(model).toMatchObject({ device: 'wasm', notes: [expect.stringContaining(cause)] });
  expect(gpu.count('vkDestroyDevice')).toBe(1);
});

test('models come and go on one instance, which the list of devices uses too', async () => {
  const [gpu, instances] = [new WatchedVulkan(), new Set()];
  gpu.intercept('vkEnumeratePhysicalDevices', (real, values) => (instances.add(values[0]), real(...values)));
  await gpu.driver.listDevices?.();
  for (const length of [3, 4]) {
    const model = await loadOn(gpu, module);
    await expectSquares(model, length);
    await model.dispose();
  }
  expect([instances.size, gpu.count('vkDestroyDevice')]).toEqual([1, 2]);
});

test.for([
  'vkCreateBuffer',
  'vkAllocateMemory',
  'vkBindBufferMemory',
  'vkMapMemory',
  'vkCreateDescriptorPool',
  'vkAllocateDescriptorSets',
  'vkQueueSubmit',
] as const)('if %s lacks memory, the call is rejected, and the model and its tensors stay', async (name) => {
  const gpu = new WatchedVulkan();
  const model = await loadOn(gpu, module);
  const kept = await model.upload({ type: 'i32', shape: [3], data: [1, 2, 3] });
  const undo = gpu.fail(name, 'ERROR_OUT_OF_DEVICE_MEMORY');
  await expect(expectSquares(model, 300_000)).rejects.toThrow(`the GPU is out of memory (${name} gave`);
  undo();
  await expectSquares(model, 300_000);
  expect(tensorToNumbers((await model.run(kept))[0])).toEqual([1, 4, 9]);
  expect(gpu.live.size).toBe(4);
});

test("an integrated GPU whose own heap is full takes the host's memory, and a discrete one does not", async () => {
  const loadShort = (deviceType: number) => {
    const gpu = new WatchedVulkan().pretendDevices({ name: 'GPU', deviceType });
    gpu.pretendDiscreteMemory();
    const isLocal = ([, info]: unknown[]) =>
      [2, 5].includes(fieldsOf('MemoryAllocateInfo', info as Buffer).memoryTypeIndex);
    gpu.fail('vkAllocateMemory', 'ERROR_OUT_OF_DEVICE_MEMORY', isLocal);
    return loadOn(gpu, module);
  };
  await expectSquares(await loadShort(VK.PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU), 5);
  await expect(loadShort(VK.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)).rejects.toThrow(
    /cannot allocate \d+ bytes: the GPU is out/,
  );
});

test.for(['vkQueueSubmit', 'vkWaitForFences'] as const)(
  'if %s finds the device lost, that call and all later ones are rejected',
  async (name) => {
    const gpu = new WatchedVulkan();
    const model = await loadOn(gpu, module);
    await expectSquares(model, 5);
    const undo = gpu.fail(name, 'ERROR_DEVICE_LOST');
    const lost = `the GPU was lost (${name} gave VK_ERROR_DEVICE_LOST); the model must be loaded again`;
    await expect(model.run([1])).rejects.toThrow(lost);
    undo();
    for (const length of [5, 300_000]) await expect(expectSquares(model, length)).rejects.toThrow(lost);
    await model.dispose();
    expect(gpu.live.size).toBe(0);
  },
);

test('the layer fails the disposal of a model that leaks', async () => {
  const gpu = new WatchedVulkan();
  const model = await load(module, { device: 'vulkan', drivers: [gpu.driver] });
  gpu.intercept('vkDestroyFence', () => {});
  await expect(model.dispose()).rejects.toThrow(/vkDestroyDevice.*VkFence/s);
});

test('a model that is dropped frees its device when it is collected', async () => {
  setFlagsFromString('--expose-gc');
  const [gpu, collect] = [new WatchedVulkan(), runInNewContext('gc')];
  await load(module, { device: 'vulkan', drivers: [gpu.driver] }).then((model) => expectSquares(model, 5));
  await expect.poll(() => (collect(), gpu.count('vkDestroyDevice')), { timeout: 30_000 }).toBe(1);
  expect(gpu.live.size).toBe(0);
});

test('models run side by side, and one may be disposed with calls waiting', async () => {
  const models = await Promise.all([0, 1, 2].map(() => loadOn({ driver: validatingDriver }, module)));
  const calls = [100_000, 3, 50_000, 7, 1, 20].map((length, at) => expectSquares(models[at % 3], length));
  await Promise.all([...calls, models[0].dispose()]);
  await expectSquares(models[1], 4);
});

describe('in a process of its own, bundled', () => {
  const folder = mkdtempSync(join(tmpdir(), 'weft-'));
  const [script, path] = [join(folder, 'script.mjs'), join(folder, 'model.weft')];
  const NODE_PATH = fileURLToPath(new URL('../../drivers/core/node_modules', import.meta.url));
  const run = async (way: string, variables = {}): Promise<unknown> => {
    const options = { env: { ...process.env, NODE_PATH, ...variables }, timeout: 60_000 };
    return JSON.parse((await promisify(execFile)(process.execPath, [script, path, way], options)).stdout);
  };
  beforeAll(async () => {
    writeFileSync(path, module);
    await bundleScript('vulkan-lifetimes.ts', script);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('workers may end with their models disposed, idle or busy, and the process with its own idle', async () => {
    expect(await run('in workers')).toMatchObject(Array(4).fill({ device: 'vulkan', result: [81] }));
  });

  test.runIf(process.platform === 'linux')("a worker uses its parent's instance, and so leaves no thread", async () => {
    expect(await run('inherited')).toBeLessThanOrEqual(0);
  });

  test("the GPU's compiler gets the stack that it would have in a C program", async () => {
    expect(await run('disposed')).toMatchObject([{ stackBytes: 8 << 20 }]);
  });

  test.for([
    ['a driver', 'disposed', ['VK_DRIVER_FILES', 'VK_ICD_FILENAMES'], 'apt install mesa-vulkan-drivers'],
    ['the layer', 'validated', ['VK_LAYER_PATH'], 'apt install vulkan-validationlayers'],
    ['koffi', 'disposed', ['NODE_PATH'], 'Vulkan needs the package koffi'],
  ] as const)('without %s, a note says so', async ([, way, names, advice]) => {
    const variables = Object.fromEntries(names.map((name) => [name, folder]));
    expect(await run(way, variables)).toEqual([
      { device: 'wasm', result: [81], notes: [expect.stringContaining(advice)] },
    ]);
  });
});
