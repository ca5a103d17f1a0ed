// The GPU targets that tests can run, and how.
import {
  plainValidatingDriver,
  skipWithoutVulkan,
  validatingDriver,
  vulkanObstacle,
} from '@weft/driver-vulkan/testing';
import { gpuObstacle, plainDriver, skipWithoutGpu } from '@weft/driver-webgpu/testing';
import {
  cudaOnCpuDriver,
  cudaOnCpuTarget,
  hostCompilerObstacle,
  skipWithoutHostCompiler,
} from '@weft/target-cuda/testing';
import type { TestContext } from 'vitest';
import type { ModelOptions } from '../src/index.ts';

export interface TestedGpu {
  readonly target: string;
  readonly hasF64: boolean;
  /** Shading languages let arithmetic flush them. */
  readonly keepsSubnormals: boolean;
  /** Choose its target and its driver. A `plain` device has no optional feature that can be done without. */
  options(plain?: boolean): ModelOptions;
  obstacle(): string | undefined | Promise<string | undefined>;
  skipIfAbsent(context: TestContext): void | Promise<void>;
}

const only = (target: string): string[] => [`--iree-hal-target-backends=${target}`];

export const WEBGPU: TestedGpu = {
  target: 'webgpu',
  hasF64: false,
  keepsSubnormals: false,
  options: (plain) => ({ flags: only('webgpu'), drivers: plain ? [plainDriver] : [] }),
  obstacle: gpuObstacle,
  skipIfAbsent: skipWithoutGpu,
};

export const VULKAN: TestedGpu = {
  target: 'vulkan-spirv',
  hasF64: true,
  keepsSubnormals: false,
  options: (plain) => ({ flags: only('vulkan-spirv'), drivers: [plain ? plainValidatingDriver : validatingDriver] }),
  obstacle: vulkanObstacle,
  skipIfAbsent: skipWithoutVulkan,
};

/** The session has a target called `cuda` already. */
const ON_CPU = 'cuda-on-cpu';

export const CUDA_ON_CPU: TestedGpu = {
  target: 'cuda',
  hasF64: true,
  keepsSubnormals: true,
  options: () => ({
    flags: only(ON_CPU),
    plugins: [{ name: ON_CPU, targets: [{ ...cudaOnCpuTarget, name: ON_CPU }] }],
    drivers: [cudaOnCpuDriver],
  }),
  obstacle: hostCompilerObstacle,
  skipIfAbsent: skipWithoutHostCompiler,
};

export const GPUS = [WEBGPU, VULKAN, CUDA_ON_CPU];

/** Those that WEFT_GPU names, which then take every test, while the others take none. Without it, each takes a sample. */
export function askedGpus(): TestedGpu[] | undefined {
  const asked = process.env.WEFT_GPU;
  if (!asked) return undefined;
  if (asked === 'all') return GPUS;
  return asked.split(',').map((name) => {
    const gpu = GPUS.find(({ target }) => target === name);
    if (gpu) return gpu;
    throw new Error(`WEFT_GPU takes all, or some of ${GPUS.map(({ target }) => target).join(', ')}, but has ${name}`);
  });
}
