// The GPU schedules as CUDA C++, on the CPU: with warps of 32, with HIP's waves of 64, and with tensor cores.
import { Options } from '@weft/ir-core';
import { sampleTests, testGpuSchedules, testGpuTensorCores } from '@weft/kernel-tests';
import { writeModule } from '@weft/module-format';
import { load } from '@weft/runtime';
import { beforeEach, describe } from 'vitest';
import { compileForCpu } from '../test/cpu-target.ts';
import { skipWithoutHostCompiler } from '../test/host-builds.ts';
import { cudaOnCpuDriver } from '../test/stand-in.ts';
import { capabilitiesOf } from './target.ts';

const STATIC_EVERY = process.env.WEFT_GPU === 'all' ? 1 : Infinity;

const context = { options: new Options([]), strict: false, report: () => undefined };

function gpuWith(lanes: 32 | 64, hasTensorCores = false): Parameters<typeof testGpuSchedules>[0] {
  return {
    capabilities: { ...capabilitiesOf(context.options), hasTensorCores },
    async execute(module, gpu, calls) {
      const program = await compileForCpu(module, context, gpu, { lanes });
      const model = await load(writeModule([program]), { drivers: [cudaOnCpuDriver], poison: true });
      const running = calls.map(([name, inputs]) => model.call(name, ...inputs));
      return [await Promise.all(running).finally(() => model.dispose())];
    },
  };
}

beforeEach(skipWithoutHostCompiler);

describe('warps of 32', () => {
  sampleTests(11);
  testGpuSchedules(gpuWith(32), STATIC_EVERY);
});

describe('waves of 64', () => {
  sampleTests(29);
  testGpuSchedules(gpuWith(64), STATIC_EVERY);
});

describe('tensor cores', () => {
  sampleTests(4);
  testGpuTensorCores(gpuWith(32, true));
});
