// The paths of the GPU schedules that only this target takes, on the simulator, which finds races and stray accesses.
import { Options } from '@weft/ir-core';
import { simulatedGpu, testGpuSchedules, testGpuTensorCores } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { capabilitiesOf } from './target.ts';

const gpu = capabilitiesOf(new Options([]));

describe('tensor cores', () => testGpuTensorCores(simulatedGpu({ ...gpu, hasTensorCores: true })));

// The other targets' tests run the same schedules, but for f64 and the largest tile.
if (process.env.WEFT_GPU === 'all') testGpuSchedules(simulatedGpu(gpu));
