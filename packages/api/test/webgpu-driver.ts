// Runs programs on a watched GPU, beside Wasm.
import { requestDevice, WatchedDevice, type Pretences } from '@weft/driver-webgpu/testing';
import { elementCount, tensorFromValues } from '@weft/module-format';
import { expect, onTestFinished } from 'vitest';
import { createSession, createWebGpuDriver, load, tensorToNumbers } from '../src/index.ts';
import type { ElementType, Input, LoadOptions, Model, Tensor } from '../src/index.ts';
import { spelt } from './stablehlo-programs.ts';

export function build(source: string, ...flags: string[]): Promise<Uint8Array> {
  return createSession(['--iree-hal-target-backends=webgpu,wasm', ...flags]).compile(spelt(source));
}

/** A new device with the default limits. The test fails if it is misused. */
export async function watch(pretences?: Pretences, descriptor?: GPUDeviceDescriptor): Promise<WatchedDevice> {
  const gpu = new WatchedDevice(await requestDevice(descriptor), pretences);
  onTestFinished(() => {
    gpu.real.destroy();
    expect(gpu.misuses).toEqual([]);
  });
  return gpu;
}

export async function loadOn(
  { device }: WatchedDevice,
  module: Parameters<typeof load>[0],
  options: LoadOptions = {},
): Promise<Model> {
  const model = await load(module, { device: 'webgpu', drivers: [createWebGpuDriver({ device })], ...options });
  onTestFinished(() => model.dispose());
  return model;
}

/** Small whole numbers, which any order of arithmetic keeps exact. */
export function sample(type: ElementType, shape: readonly number[], seed = 0): Tensor {
  const valueAt = (at: number): number => (Math.imul(at + 977 * seed + 1, 0x9e3779b1) >>> 20) % (type === 'i1' ? 2 : 7);
  return tensorFromValues(
    type,
    shape,
    new Uint8Array(elementCount(shape)).map((_, at) => valueAt(at)),
  );
}

export const scalar = (value: number): Tensor => tensorFromValues('i32', [], [value]);

/** A call by name, with its arguments. */
type Call = readonly [name: string, ...inputs: Input[]];

/** Makes the calls in order on both, with poisoned memory, and expects equal results. */
export async function expectAsOnWasm(
  gpu: WatchedDevice,
  module: Uint8Array,
  calls: readonly Call[],
  options: LoadOptions = {},
): Promise<void> {
  const model = await loadOn(gpu, module, { poison: true, ...options });
  const reference = await load(module, { ...options, device: 'wasm' });
  onTestFinished(() => reference.dispose());
  const plain = (results: Tensor[]) => results.map((each) => `${each.shape} ${tensorToNumbers(each)}`);
  for (const [at, [name, ...inputs]] of calls.entries()) {
    const [actual, expected] = [await model.call(name, ...inputs), await reference.call(name, ...inputs)];
    expect(plain(actual), `call ${at}, of ${name}`).toEqual(plain(expected));
  }
}
