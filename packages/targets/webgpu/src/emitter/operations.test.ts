import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { buildGpuKernel } from '@weft/kernel-ir';
import { testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe, expect, test } from 'vitest';
import { createProcessor } from '../../test/processor.ts';

beforeEach(skipWithoutGpu);

describe('exact operations', () => testGpuOperations(createProcessor()));
describe('the maths library', () => testGpuMaths(createProcessor()));

test('neighbouring loads may end shared memory that is no multiple of four words', async () => {
  const kernel = buildGpuKernel(
    { name: 'k', threads: 2, bindingCount: 2, scalarCount: 0 },
    (b, { thread, bindings }) => {
      const memory = b.shared(2);
      b.store('i32', memory, thread, b.load('i32', bindings[0], thread));
      b.barrier();
      b.store('i32', bindings[1], thread, b.sub(b.load('i32', memory, 0), b.load('i32', memory, 1)));
    },
  );
  const input = new Uint8Array(Int32Array.of(7, 2).buffer);
  const output = await createProcessor()({ kernel, groups: 1, input, outputBytes: 8 });
  expect([...new Int32Array(output.buffer)]).toEqual([5, 5]);
});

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
