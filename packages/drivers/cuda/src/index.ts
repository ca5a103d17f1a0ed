// Runs cuda modules in Node.

export { createCudaDriver, cudaDriver, type CudaOptions } from './driver.ts';
