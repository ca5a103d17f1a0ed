// Runs webgpu modules, in browsers and in Node.

export { createWebGpuDriver, requestWebGpuDevice, webgpuDriver, type WebGpuOptions } from './driver.ts';
