// How the cuda driver chooses a GPU, and what it says and leaves when CUDA fails.
import { createCudaDriver } from '@weft/driver-cuda';
import { tensorFromValues, WeftError } from '@weft/module-format';
import { IncompatibleCodeError, type Driver } from '@weft/runtime';
import { skipWithoutHostCompiler } from '@weft/target-cuda/testing';
import { beforeEach, describe, expect, test } from 'vitest';
import { build, during, loadOn, SQUARES, watch, withCode } from '../test/cuda-driver.ts';
import { sample } from '../test/webgpu-driver.ts';
import { load, tensorToNumbers, type Model } from './index.ts';

beforeEach(skipWithoutHostCompiler);

const [OUT_OF_MEMORY, ILLEGAL_ADDRESS, CAPTURE_INVALIDATED] = [2, 700, 901];

let built: Promise<Uint8Array> | undefined;
const squares = () => (built ??= build(SQUARES));

async function expectToWork(model: Model): Promise<void> {
  expect(tensorToNumbers((await model.run(tensorFromValues('i32', [2], [3, -4])))[0])).toEqual([9, 16]);
}

/** The driver must say so in the way that lets a module's next target be tried. */
async function refusalOf(driver: Driver, device = 'cuda'): Promise<string> {
  const error = await load(await squares(), { device, drivers: [driver] }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(IncompatibleCodeError);
  return error.message;
}

describe('choosing a GPU', () => {
  const TWO = { gpuCount: 2, firstArchitecture: 75, secondArchitecture: 103 };

  test('all are listed, and the first that can run the code is taken', async () => {
    const { driver } = await watch(TWO);
    const descriptions = ['Stand-in 0 (sm_75, 8 GiB)', 'Stand-in 1 (sm_103, 8 GiB)'];
    expect(await driver.listDevices?.()).toEqual(descriptions.map((description) => ({ description })));
    for (const feature of ['sm_80', 'sm_100f', 'sm_103a'])
      await expectToWork(await loadOn(withCode(driver, [feature]), await squares()));
  });

  test('code for another architecture is refused, with the flag that would suit', async () => {
    const { driver } = await watch(TWO);
    expect(await refusalOf(driver, 'cuda://0')).toMatch(/is for sm_80, .* Stand-in 0 .*--iree-cuda-target=sm_75/);
    for (const feature of ['sm_120', 'sm_100a', 'sm_90f', 'gfx942'])
      expect(await refusalOf(withCode(driver, [feature]))).toContain(`the CUDA code is for ${feature}`);
  });

  test('what is missing is named, with what to do', async () => {
    const missing = createCudaDriver({ library: '/nowhere/libcuda.so.1' });
    expect(await refusalOf(missing)).toMatch(/libcuda.so.1 did not load.*install NVIDIA's driver/);
    expect(await refusalOf(createCudaDriver({ library: 'libm.so.6' }))).toMatch(/older than CUDA 11.4/);
    const cuda = await watch({ gpuCount: 0 });
    expect(await refusalOf(cuda.driver)).toMatch(/found no GPU.*CUDA_VISIBLE_DEVICES/);
    cuda.fail('cuInit', 34);
    expect(await refusalOf(cuda.driver)).toMatch(/CUDA_ERROR_STUB_LIBRARY.*stubs folder/);
    cuda.fail('cuInit', 803);
    expect(await refusalOf(cuda.driver)).toMatch(/CUDA_ERROR_SYSTEM_DRIVER_MISMATCH.*restart/);
    cuda.fail('cuInit', 12345);
    expect(await refusalOf(cuda.driver)).toMatch(/cuInit gave error 12345/);
  });
});

describe('loading PTX', () => {
  test("the JIT's log is given", async () => {
    const cuda = await watch();
    const message = await refusalOf(withCode(cuda.driver, [], () => 'nonsense'));
    expect(message).toMatch(/on Stand-in 0 .*CUDA_ERROR_INVALID_PTX.*\n {2}line 1; fatal/);
    expect(cuda.held()).toBe(0);
  });

  test('a driver that is older than the compiler gets the least version that has the target', async () => {
    const cuda = await watch({ ptxVersion: 74 });
    await expectToWork(await loadOn(cuda.driver, await squares()));
    expect(cuda.count('cuModuleLoadDataEx')).toBe(2);
  });

  test.each([
    ['an instruction', '.needs 7.0', '.needs 7.8', 'an instruction needs .version 7.8'],
    ['the target', 'sm_80', 'sm_90', 'unsupported .version 7.8'],
    ['an unknown target', 'sm_80', 'sm_990', 'unsupported .version 9.2'],
  ])('if %s is too new for it, the message says what to do', async (_, old, replacement, logged) => {
    const { driver } = await watch({ ptxVersion: 74 });
    const message = await refusalOf(withCode(driver, [], (image) => image.replace(old, replacement)));
    expect(message).toMatch(/update the driver, or compile again with the NVRTC or nvcc of CUDA 11.4 or older/);
    expect(message).toContain(logged);
  });
});

describe('running out of memory', () => {
  test('a call is rejected, and the model and its kept tensors stay usable', async () => {
    const cuda = await watch({ memoryBytes: 4 << 20 });
    const model = await loadOn(cuda.driver, await squares());
    const kept = await model.upload(tensorFromValues('i32', [1], [7]));
    await expect(model.run(sample('i32', [450_000]))).rejects.toThrow(/the GPU has no room for \d+ more bytes/);
    await expect(model.run(sample('i32', [2_000_000]))).rejects.toThrow(/a tensor has 8000000 bytes/);
    await expectToWork(model);
    expect(tensorToNumbers(await kept.read())).toEqual([7]);
  });

  test.each([
    ...['cuDevicePrimaryCtxRetain', 'cuStreamCreate', 'cuModuleLoadDataEx', 'cuModuleGetFunction', 'cuMemAlloc_v2'],
    ...['cuMemAllocHost_v2', 'cuMemcpyHtoDAsync_v2', 'cuMemcpyDtoHAsync_v2', 'cuLaunchKernel', 'cuEventCreate'],
    ...['cuEventRecord', 'cuEventQuery', 'cuStreamBeginCapture_v2', 'cuStreamEndCapture', 'cuGraphLaunch'],
  ])('whichever call of %s fails, the next run works and nothing leaks', async (symbol) => {
    const cuda = await watch();
    const life = async (): Promise<void> => {
      const refused = (error: unknown) => void expect(error).toBeInstanceOf(WeftError);
      const model = await load(await squares(), { device: 'cuda', drivers: [cuda.driver] }).catch(refused);
      if (!model) return;
      for (let call = 0; call < 3; call++) {
        await expectToWork(model).catch((error) => refused(error) ?? expectToWork(model));
      }
      await model.dispose();
    };
    await life();
    const calls = cuda.count(symbol);
    expect(calls).toBeGreaterThan(0);
    for (let spared = 0; spared < calls; spared++) {
      cuda.fail(symbol, OUT_OF_MEMORY, spared);
      await life();
      expect([cuda.held(), cuda.misuse()], `after ${spared}`).toEqual([0, '']);
    }
  });
});

test.each([
  ['cuGraphInstantiateWithFlags', OUT_OF_MEMORY],
  ['cuLaunchKernel', CAPTURE_INVALIDATED],
  ['cuStreamEndCapture', CAPTURE_INVALIDATED],
])('if %s fails while a graph is made, the table is launched directly', async (symbol, status) => {
  const cuda = await watch();
  const model = await loadOn(cuda.driver, await squares());
  await expectToWork(model);
  cuda.fail(symbol, status);
  expect(await during(cuda, () => expectToWork(model))).not.toHaveProperty('graphLaunches');
  expect(await during(cuda, () => expectToWork(model))).toHaveProperty('graphLaunches');
});

test('a move of the arena that fails halfway ends the model, whose kept tensors would be wrong', async () => {
  const cuda = await watch();
  const model = await loadOn(cuda.driver, await squares());
  const kept = await model.upload(tensorFromValues('i32', [1], [7]));
  cuda.fail('cuMemcpyDtoDAsync_v2', OUT_OF_MEMORY);
  for (const call of [() => model.run(sample('i32', [450_000])), () => kept.read()])
    await expect(call()).rejects.toThrow(/must be loaded again: cuMemcpyDtoDAsync gave/);
});

test("after a kernel's fault, every call is rejected with its cause, and the model can be disposed of", async () => {
  const cuda = await watch();
  const model = await loadOn(cuda.driver, await squares());
  cuda.fail('cuEventQuery', ILLEGAL_ADDRESS);
  for (let call = 0; call < 3; call++)
    await expect(expectToWork(model)).rejects.toThrow(
      /until this process ends: cuEventQuery gave CUDA_ERROR_ILLEGAL_ADDRESS/,
    );
  expect(cuda.count('cuLaunchKernel')).toBe(1);
  await model.dispose();
  expect(cuda.held()).toBe(0);
});
