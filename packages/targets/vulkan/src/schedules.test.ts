// The GPU schedules as SPIR-V, on a device with every feature, and again with none if that would differ.
import { halvesValidatingDriver, plainValidatingDriver, skipWithoutVulkan } from '@weft/driver-vulkan/testing';
import { Options } from '@weft/ir-core';
import { sampleTests, testGpuSchedules } from '@weft/kernel-tests';
import { decodeGpuCode, writeModule } from '@weft/module-format';
import { load } from '@weft/runtime';
import { beforeEach } from 'vitest';
import { FULL_PROFILE } from '../test/processor.ts';
import { capabilitiesOf, compile } from './target.ts';

const options = new Options([]);

beforeEach(skipWithoutVulkan);
sampleTests(3);

testGpuSchedules(
  {
    capabilities: capabilitiesOf(options),
    async execute(module, gpu, calls) {
      const program = compile(module, { options, strict: false, report: () => undefined }, gpu, FULL_PROFILE);
      const { kernels } = decodeGpuCode(program.code[0].bytes, program.kernels.length);
      const results = [];
      for (const driver of [
        halvesValidatingDriver,
        ...(kernels.some(({ length }) => length > 1) ? [plainValidatingDriver] : []),
      ]) {
        const model = await load(writeModule([program]), { drivers: [driver], poison: true });
        const running = calls.map(([name, inputs]) => model.call(name, ...inputs));
        results.push(await Promise.all(running).finally(() => model.dispose()));
      }
      return results;
    },
  },
  process.env.WEFT_GPU === 'all' ? 1 : Infinity,
);
