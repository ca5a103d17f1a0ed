// Runs webgpu modules, in browsers and in Node.

export { createWebGpuDriver, webgpuDriver, type WebGpuOptions } from './driver.ts';
