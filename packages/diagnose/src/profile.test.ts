import { createSession } from '@weft/api';
import { tensorToNumbers, zeroTensor } from '@weft/module-format';
import { expect, test } from 'vitest';
import { profile } from './profile.ts';
import { seededInputs } from './seeded-inputs.ts';

const MODEL = `func.func @main(%x: tensor<?x64xf32>, %w: tensor<64x64xf32>) -> tensor<?x64xf32> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32> loc("/home/model.py":7:1)
  %1 = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  return %1 : tensor<?x64xf32>
}`;

test('two dispatches of one kernel each have their line, operation count and share', async () => {
  const inputs = [zeroTensor('f32', [10, 64]), zeroTensor('f32', [64, 64])];
  const { dispatches, chromeTrace } = await profile(await createSession().compile(MODEL), 'main', inputs, { calls: 3 });
  const products = dispatches.filter(({ line }) => line).sort((a, b) => Number(a.line) - Number(b.line));
  expect(products).toMatchObject([
    { kernel: 'main_dispatch_0', line: 2, origin: 'model.py:7', runs: 1 },
    { kernel: 'main_dispatch_0', line: 3, origin: undefined, runs: 1 },
  ]);
  for (const { gflops = 0, ms } of products) expect(gflops * ms * 1e6).toBeCloseTo(2 * 10 * 64 * 64);
  expect(dispatches.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
  expect(JSON.parse(chromeTrace).traceEvents).toMatchObject([
    { name: 'main_dispatch_0', ph: 'X', ts: 0, args: { line: 2 } },
    { name: 'main_dispatch_0', ph: 'X', args: { line: 3 } },
    { name: '(copies)' },
  ]);
});

test('seeded inputs follow the signature and the seed', () => {
  const specs = [
    { type: 'f32', shape: [null, 2] },
    { type: 'i1', shape: [64] },
  ] as const;
  const [floats, flags] = seededInputs(specs, { dynamicSize: 5 });
  expect(floats.shape).toEqual([5, 2]);
  expect(new Set(tensorToNumbers(floats).filter((value) => Math.abs(value) <= 1)).size).toBe(10);
  expect(new Set(tensorToNumbers(flags))).toEqual(new Set([0, 1]));
  expect(seededInputs(specs, { dynamicSize: 5 })[0]).toEqual(floats);
  expect(seededInputs(specs, { dynamicSize: 5, seed: 1 })[0]).not.toEqual(floats);
});
