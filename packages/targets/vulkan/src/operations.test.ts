import { skipWithoutVulkan } from '@weft/driver-vulkan/testing';
import { testGpuDoubles, testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe } from 'vitest';
import { createProcessor, FULL_PROFILE } from '../test/processor.ts';

beforeEach(skipWithoutVulkan);

const [full, plain] = [FULL_PROFILE, { ...FULL_PROFILE, features: [] }].map(createProcessor);

describe('with every feature', () => testGpuOperations(full));
describe('f64', () => testGpuDoubles(full));
describe('the maths library', () => testGpuMaths(plain));

// What stands in for each feature is shared with WebGPU, whose tests run it, and the schedules' tests run its instructions.
if (process.env.WEFT_GPU === 'all') describe('with no feature', () => testGpuOperations(plain));
