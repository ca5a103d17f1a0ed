import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe } from 'vitest';
import { createProcessor } from '../../test/processor.ts';

beforeEach(skipWithoutGpu);

describe('exact operations', () => testGpuOperations(createProcessor()));
describe('the maths library', () => testGpuMaths(createProcessor()));
