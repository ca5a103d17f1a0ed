// Has a test of Wasm check its program on the other targets too.
import { gpuObstacle, plainDriver } from '@weft/driver-webgpu/testing';
import { checksum, type Tensor } from '@weft/module-format';
import { expect } from 'vitest';
import { compile, UnsupportedError, type Input } from '../src/index.ts';
import { sampleNatively } from './machines.ts';

type Calls = readonly (readonly Input[])[];

/** A software GPU builds its shaders slowly. WEFT_GPU=all has every test run on it. */
const TESTS_PER_SAMPLE = process.env.WEFT_GPU === 'all' ? 1 : 8;

/** On poisoned memory. A `plain` device has the default limits and no optional feature. */
export async function runOnGpu(
  source: string | Uint8Array,
  calls: Calls,
  { flags = [], plain = false }: { flags?: readonly string[]; plain?: boolean } = {},
): Promise<Tensor[][]> {
  const options = { flags: ['--iree-hal-target-backends=webgpu', ...flags], drivers: plain ? [plainDriver] : [] };
  const model = await compile(source, { ...options, poison: true });
  return Promise.all(calls.map((inputs) => model.run(...inputs))).finally(() => model.dispose());
}

/** A few tests do, chosen by their names. The test has passed on Wasm, so it does not skip without a GPU: others say so. */
export async function sampleOtherTargets(
  source: string | Uint8Array,
  calls: Calls,
  check: (results: Tensor[][]) => void,
  flags?: readonly string[],
): Promise<void> {
  await sampleNatively(source, calls, check, flags);
  const draw = checksum(new TextEncoder().encode(`gpu ${expect.getState().currentTestName}`));
  if (draw % TESTS_PER_SAMPLE !== 0 || (await gpuObstacle())) return;
  try {
    check(await runOnGpu(source, calls, { flags, plain: (draw & 0x100) === 0 }));
  } catch (error) {
    const needsF64 = error instanceof UnsupportedError && error.message.includes('webgpu has no f64');
    if (needsF64 && (typeof source !== 'string' || source.includes('f64'))) return;
    if (error instanceof Error) error.message = `on webgpu: ${error.message}`;
    throw error;
  }
}
