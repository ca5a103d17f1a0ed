import { createSession } from '@weft/api';
import { describePosition } from '@weft/ir-core';
import { tensorFromValues } from '@weft/module-format';
import { expect, test } from 'vitest';
import { faultyTargets } from '../../test/faulty-target.ts';
import { compare } from './compare.ts';

const MODEL = `func.func @main(%x: tensor<?x4xf32>, %w: tensor<4x4xf32>) -> tensor<?x7xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32>
  %1 = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32>
  %2 = stablehlo.subtract %1, %0 : tensor<?x4xf32>
  %3 = stablehlo.slice %w [0:4, 0:3] : (tensor<4x4xf32>) -> tensor<4x3xf32>
  %4 = stablehlo.dot_general %2, %3, contracting_dims = [1] x [0] : (tensor<?x4xf32>, tensor<4x3xf32>) -> tensor<?x3xf32>
  %5 = stablehlo.concatenate %4, %x, dim = 1 : (tensor<?x3xf32>, tensor<?x4xf32>) -> tensor<?x7xf32>
  return %5 : tensor<?x7xf32>
}`;

test.each(['wasm', 'vmvx'])(
  '%s agrees, though dispatches write only part of a poisoned destination',
  async (target) => {
    const { dispatches, divergence } = await compare(createSession(), MODEL, { target, poison: true });
    expect(divergence).toBeUndefined();
    expect(dispatches).toBeGreaterThanOrEqual(4);
  },
);

test('names the first dispatch that diverges, and its line', async () => {
  const session = createSession().fork({ plugins: [faultyTargets] });
  const { dispatches, divergence } = await compare(session, MODEL, { name: 'model.mlir', target: 'faulty-kernels' });
  expect(dispatches).toBe(2);
  expect(divergence).toMatchObject({
    kind: 'dispatch',
    executable: 'main_dispatch_1',
    differences: [expect.stringContaining('12 of 12 differ')],
  });
  expect(divergence?.kind === 'dispatch' && describePosition(divergence.location)).toBe('model.mlir:4:8');
});

const CANCELLATION = `func.func @main(%x: tensor<2xf16>) -> tensor<2xf16> {
  %0 = stablehlo.multiply %x, %x : tensor<2xf16>
  %1 = stablehlo.divide %0, %x : tensor<2xf16>
  return %1 : tensor<2xf16>
}`;

test('blames the phase that changes the results, where each dispatch agrees', async () => {
  // The square overflows an f16, but not the f32 in which a fused kernel keeps it.
  const call = () => ({ name: 'main', inputs: [tensorFromValues('f16', [2], [1, 1000])] });
  const { divergence } = await compare(createSession(), CANCELLATION, { call });
  expect(divergence).toEqual({
    kind: 'phase',
    phase: 'dispatch-creation',
    differences: [expect.stringContaining('is 1000, but INF')],
  });
});

test('f32 results are held only to the precision of the narrow floats that they came through', async () => {
  const source = `func.func @main(%x: tensor<64xbf16>) -> tensor<64xf32> {
    %0 = stablehlo.multiply %x, %x : tensor<64xbf16>
    %1 = stablehlo.exponential %0 : tensor<64xbf16>
    %2 = stablehlo.convert %1 : (tensor<64xbf16>) -> tensor<64xf32>
    return %2 : tensor<64xf32>
  }`;
  expect((await compare(createSession(), source)).divergence).toBeUndefined();
  expect((await compare(createSession(), source, { tolerance: 1e-4 })).divergence).toMatchObject({ kind: 'phase' });
});

test('a sort for top-k is judged by the elements that are read', async () => {
  const source = `func.func @main(%x: tensor<3x40xf32>) -> tensor<3x2xi32> {
    %values, %indices = chlo.top_k(%x, k = 2) : tensor<3x40xf32> -> (tensor<3x2xf32>, tensor<3x2xi32>)
    return %indices : tensor<3x2xi32>
  }`;
  expect((await compare(createSession(), source, { poison: true })).divergence).toBeUndefined();
});

test('finds a fault among numbers that are all small', async () => {
  const source = `func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.subtract %x, %y : tensor<2xf32>
    return %0 : tensor<2xf32>
  }`;
  const call = () => ({ name: 'main', inputs: [3e-7, 1e-7].map((each) => tensorFromValues('f32', [2], [each, 0])) });
  const session = createSession().fork({ plugins: [faultyTargets] });
  expect((await compare(session, source, { call, target: 'faulty-kernels' })).divergence).toMatchObject({
    kind: 'dispatch',
  });
});

test('what is left of a cancellation is judged by the size of its terms', async () => {
  const source = `func.func @main(%x: tensor<4096xf32>) -> tensor<f32> {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4096xf32>, tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }`;
  const half = Array.from({ length: 2048 }, (_, at) => Math.sin(at) / 100);
  const call = () => ({
    name: 'main',
    inputs: [tensorFromValues('f32', [4096], [...half, ...half.map((each) => -each).sort()])],
  });
  expect((await compare(createSession(), source, { call, tolerance: 0 })).divergence).toBeDefined();
  expect((await compare(createSession(), source, { call })).divergence).toBeUndefined();
});

test('takes a flag that changes the signature after the phase input', async () => {
  expect((await compare(createSession(['--iree-flow-demote-f32-to-f16']), MODEL)).divergence).toBeUndefined();
});

test.each(['global-optimization', 'flow'])('takes the IR of the phase %s', async (phase) => {
  const dump = await createSession([`--compile-to=${phase}`]).compile(MODEL);
  expect((await compare(createSession([`--compile-from=${phase}`]), dump)).divergence).toBeUndefined();
});

test('tells roundings that add up from a fault between the dispatches', async () => {
  // The sine of a large number magnifies its last bits.
  const source = `func.func @main(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
    %0 = stablehlo.tanh %x : tensor<8x64xf32>
    %1 = stablehlo.optimization_barrier %0 : tensor<8x64xf32>
    %large = stablehlo.constant dense<65536.0> : tensor<8x64xf32>
    %2 = stablehlo.multiply %1, %large : tensor<8x64xf32>
    %3 = stablehlo.sine %2 : tensor<8x64xf32>
    return %3 : tensor<8x64xf32>
  }`;
  const session = createSession().fork({ plugins: [faultyTargets] });
  expect((await compare(session, source)).divergence).toMatchObject({ kind: 'rounding' });
  expect((await compare(session, source, { target: 'faulty-host' })).divergence).toMatchObject({ kind: 'host' });
});
