import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe, expect } from 'vitest';
import { createProcessor } from '../../test/processor.ts';

beforeEach(skipWithoutGpu);

describe('exact operations', () => testGpuOperations(createProcessor()));
describe('the maths library', () => testGpuMaths(createProcessor()));

/** Software GPUs divide exactly, so this moves each reciprocal and inverse root by as many ulps as WGSL allows hardware. */
function roughen(code: string, ulps: number): string {
  const rough = code.replaceAll(/(?<== )(1f \/ v\d+|inverseSqrt\(v\d+\))(?=;)/g, 'roughly($1)');
  expect(rough).not.toBe(code);
  return `${rough}fn roughly(x: f32) -> f32 { return bitcast<f32>(bitcast<i32>(x) + ${ulps}); }`;
}

describe.each([-3, 3])('with estimates that are %d ulps off', (ulps) =>
  testGpuMaths(
    createProcessor((code) => roughen(code, ulps)),
    false,
  ),
);
