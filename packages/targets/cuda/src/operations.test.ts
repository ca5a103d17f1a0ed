// The kernel IR's operations as CUDA C++, on the CPU.
import { testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe } from 'vitest';
import { skipWithoutHostCompiler } from '../test/host-builds.ts';
import { createProcessor } from '../test/processor.ts';

beforeEach(skipWithoutHostCompiler);

describe('exact operations', () => testGpuOperations(createProcessor()));
describe('the maths library', () => testGpuMaths(createProcessor()));
