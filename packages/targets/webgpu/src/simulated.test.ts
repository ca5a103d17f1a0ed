// The GPU schedules on the simulator, with this target's limits and tiles. It needs no GPU.
import { simulatedGpu, testGpuSchedules, testSimulator } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { GPU } from './target.ts';

describe('the simulator', () => testSimulator(GPU));
testGpuSchedules(simulatedGpu(GPU), process.env.WEFT_GPU === 'all' ? 1 : Infinity);
