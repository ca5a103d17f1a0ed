// The GPU schedules as WGSL, on a device with only what every GPU has, and again on the best one if that would differ.
import { webgpuDriver } from '@weft/driver-webgpu';
import { plainDriver, skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { Options } from '@weft/ir-core';
import { sampleTests, testGpuSchedules } from '@weft/kernel-tests';
import { writeModule } from '@weft/module-format';
import { load } from '@weft/runtime';
import { decodeKernels } from '@weft/wgsl-format';
import { beforeEach } from 'vitest';
import { compile, GPU } from './target.ts';

/** A software GPU builds its shaders slowly, so static sizes are left to the simulator. */
const STATIC_EVERY = process.env.WEFT_GPU === 'all' ? 1 : Infinity;

beforeEach(skipWithoutGpu);
sampleTests(4);

testGpuSchedules(
  {
    capabilities: GPU,
    async execute(module, gpu, calls) {
      const program = compile(module, { options: new Options([]), strict: false, report: () => undefined }, gpu);
      const variants = decodeKernels(program.code[0].bytes).flat();
      const differs = variants.some(
        ({ features, bindings }) => features.length > 0 || bindings.some((use) => use.holdsHalves),
      );
      const results = [];
      for (const driver of differs ? [plainDriver, webgpuDriver] : [plainDriver]) {
        const model = await load(writeModule([program]), { drivers: [driver], poison: true });
        const running = calls.map(([name, inputs]) => model.call(name, ...inputs));
        results.push(await Promise.all(running).finally(() => model.dispose()));
      }
      return results;
    },
  },
  STATIC_EVERY,
);
