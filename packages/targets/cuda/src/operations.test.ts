// The kernel IR's operations as CUDA C++, on the CPU.
import { testGpuDoubles, testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe } from 'vitest';
import { skipWithoutHostCompiler } from '../test/host-builds.ts';
import { createProcessor } from '../test/processor.ts';

beforeEach(skipWithoutHostCompiler);

describe('exact operations', () => testGpuOperations(createProcessor()));
describe('f64', () => testGpuDoubles(createProcessor()));
describe('the maths library', () => testGpuMaths(createProcessor()));

if (process.env.WEFT_GPU === 'all') {
  describe('optimised, with conversions of f16', () =>
    testGpuOperations(createProcessor({ convertsHalves: true, isBusy: true })));
  // CUDA allows its estimates 2 ulps.
  describe.each([-2, 2])('with estimates that are %d ulps off', (estimateError) =>
    testGpuMaths(createProcessor({ estimateError }), false),
  );
}
