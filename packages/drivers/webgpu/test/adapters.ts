// Finds a GPU for the tests and tools that need one.
import { messageOf } from '@weft/module-format';
import type { Driver } from '@weft/runtime';
import type { TestContext } from 'vitest';
import { createWebGpuDriver } from '../src/driver.ts';
import { findGpu } from '../src/find-gpu.ts';

export { findGpu };
export { WatchedDevice, type Counts, type Pretences } from './watched-device.ts';

/** A new device. By default it has no optional feature, and WebGPU's default limits. */
export async function requestDevice(descriptor: GPUDeviceDescriptor = {}): Promise<GPUDevice> {
  const adapter = await findGpu().requestAdapter();
  if (!adapter) throw new Error('WebGPU has no adapter; docs/contributing.md says how to get one in software');
  return adapter.requestDevice(descriptor);
}

let plainest: Promise<GPUDevice> | undefined;

/** Runs on one device that has only what every GPU has. */
export const plainDriver: Driver = {
  name: 'webgpu',
  createDevice: async (program, options) =>
    createWebGpuDriver({ device: await (plainest ??= requestDevice()) }).createDevice(program, options),
};

/** Why nothing can run on WebGPU here, if that is so. */
export function gpuObstacle(): Promise<string | undefined> {
  return (plainest ??= requestDevice()).then(() => undefined, messageOf);
}

/** Without an adapter a test skips, but in CI it goes on and fails. */
export async function skipWithoutGpu({ skip }: TestContext): Promise<void> {
  const obstacle = await gpuObstacle();
  if (obstacle !== undefined && process.env.CI !== 'true') skip(obstacle);
}
