// Has a test of Wasm check its program on the other targets too.
import { checksum, type Tensor } from '@weft/module-format';
import { expect } from 'vitest';
import { compile, UnsupportedError, type Input } from '../src/index.ts';
import { askedGpus, CUDA_ON_CPU, VULKAN, WEBGPU, type TestedGpu } from './gpus.ts';
import { sampleNatively } from './machines.ts';

type Calls = readonly (readonly Input[])[];

/** A software GPU builds its shaders slowly, and a C++ compiler is slower still. Of `DRAWS` tests, each entry takes one. */
const SAMPLED = [WEBGPU, WEBGPU, WEBGPU, WEBGPU, VULKAN, VULKAN, VULKAN, CUDA_ON_CPU];
const DRAWS = 128;

/** On poisoned memory. */
async function runOn(
  gpu: TestedGpu,
  plain: boolean,
  source: string | Uint8Array,
  calls: Calls,
  flags: readonly string[],
) {
  const own = gpu.options(plain);
  const model = await compile(source, { ...own, flags: [...(own.flags ?? []), ...flags], poison: true });
  return Promise.all(calls.map((inputs) => model.run(...inputs))).finally(() => model.dispose());
}

/**
 * A few tests do, chosen by their names. The test has passed on Wasm, so it does not skip without a GPU: others say so. But it
 * fails without one that WEFT_GPU asks for.
 */
export async function sampleOtherTargets(
  source: string | Uint8Array,
  calls: Calls,
  check: (results: Tensor[][]) => void,
  flags: readonly string[] = [],
): Promise<void> {
  await sampleNatively(source, calls, check, flags);
  const draw = checksum(new TextEncoder().encode(`gpu ${expect.getState().currentTestName}`));
  const asked = askedGpus();
  for (const gpu of asked ?? SAMPLED.filter((_, at) => at === draw % DRAWS)) {
    if (!asked && (await gpu.obstacle())) continue;
    try {
      check(await runOn(gpu, (draw & 0x100) === 0, source, calls, flags));
    } catch (error) {
      const needsF64 = !gpu.hasF64 && error instanceof UnsupportedError && error.message.includes('has no f64');
      if (needsF64 && (typeof source !== 'string' || source.includes('f64'))) continue;
      if (error instanceof Error) error.message = `on ${gpu.target}: ${error.message}`;
      throw error;
    }
  }
}
