// The GPU schedules on the simulator, with this target's limits and tiles. It needs no GPU.
import { simulatedGpu, testGpuSchedules, testSimulator } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { GPU } from './target.ts';

describe('the simulator', () => testSimulator(GPU));
// The simulator clamps nothing, so that it sees every stray access.
testGpuSchedules(simulatedGpu({ ...GPU, clampsAccesses: false }), process.env.WEFT_GPU === 'all' ? 1 : 16);
