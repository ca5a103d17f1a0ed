// Every template of the schedules.
import { describe } from 'vitest';
import type { Processor } from '../processor.ts';
import { testAttention } from './attention.ts';
import { dispatchChecks } from './check-dispatch.ts';
import { gpuChecks, type Gpu } from './check-gpu-dispatch.ts';
import type { Checks } from './checks.ts';
import { testElementwise } from './elementwise.ts';
import { testGpuPaths } from './gpu-paths.ts';
import { testOrdered } from './ordered.ts';
import { testProducts } from './products.ts';
import { testReductions } from './reductions.ts';
import { testTensorCores } from './tensor-cores.ts';

/** Each size is tried on a dynamic kernel, and one in `staticEvery` on a kernel of its own. */
export function testSchedules(processor: Processor, staticEvery = 1): void {
  const cpu = dispatchChecks(processor, staticEvery);
  testAll({
    hasF64: true,
    cpu,
    checkDispatch: cpu.checkDispatch,
    runnerOf(...description) {
      const scheduled = cpu.schedule(...description);
      return (...call) => cpu.runKernel(scheduled, ...call);
    },
  });
}

export function testGpuSchedules(gpu: Gpu, staticEvery = 1): void {
  const checks = gpuChecks(gpu, staticEvery);
  testAll(checks);
  describe('paths of their own', () => testGpuPaths(checks));
}

/** For a GPU that has them. */
export function testGpuTensorCores(gpu: Gpu): void {
  testTensorCores(gpuChecks(gpu, 1));
}

function testAll(checks: Checks): void {
  describe('elementwise', () => testElementwise(checks));
  describe('reductions', () => testReductions(checks));
  describe('ordered', () => testOrdered(checks));
  describe('products', () => testProducts(checks));
  describe('attention', () => testAttention(checks));
}
