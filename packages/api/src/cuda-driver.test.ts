// What the cuda driver asks of CUDA while a model runs.
import { tensorFromValues } from '@weft/module-format';
import type { Device, TimedCommands } from '@weft/runtime';
import { skipWithoutHostCompiler, type StandIn } from '@weft/target-cuda/testing';
import { beforeEach, expect, test } from 'vitest';
import { build, during, loadOn, SQUARES, watch } from '../test/cuda-driver.ts';
import { sample } from '../test/webgpu-driver.ts';
import { load, tensorToNumbers, type Model } from './index.ts';

beforeEach(skipWithoutHostCompiler);

const LAYERS = `func.func @main(%x: <5x8xf32>, %w: <8x8xf32>) -> <5x8xf32> {
  %h = hlo.dot %x, %w : (<5x8xf32>, <8x8xf32>) -> <5x8xf32>
  %y = hlo.dot %h, %w : (<5x8xf32>, <8x8xf32>) -> <5x8xf32>
  return %y : <5x8xf32>
}`;

async function expectSquares(model: Model, length: number, seed = 0): Promise<void> {
  const input = sample('i32', [length], seed);
  const [[result], values] = [await model.run(input), input.data as Int32Array];
  expect(result.shape).toEqual([length]);
  expect((result.data as Int32Array).findIndex((square, at) => square !== values[at] ** 2)).toBe(-1);
}

/** A model's device, with this much memory. */
async function deviceOn({ driver }: StandIn, bytes: number): Promise<Device> {
  let device!: Device;
  await loadOn(
    { ...driver, createDevice: async (...request) => (device = await driver.createDevice(...request)) },
    await build(SQUARES),
  );
  device.reserve(bytes);
  return device;
}

test('a table is launched directly, then captured, and from then on is one call that makes nothing', async () => {
  const [cuda, module] = [await watch(), await build(LAYERS)];
  const [model, reference] = [await loadOn(cuda.driver, module), await loadOn(cuda.driver, module, { device: 'wasm' })];
  const call = (seed: number) =>
    during(cuda, async () => {
      const inputs = [sample('f32', [5, 8], seed), sample('f32', [8, 8], seed + 1)];
      expect(await model.run(...inputs)).toEqual(await reference.run(...inputs));
    });
  const moves = { uploads: 2, downloads: 1 };
  expect(await call(0)).toEqual({ ...moves, launches: 2, pinnings: 2, events: 1 });
  expect(await call(1)).toEqual({ ...moves, launches: 2, captures: 1, graphLaunches: 1 });
  for (const seed of [2, 3]) expect(await call(seed)).toEqual({ ...moves, graphLaunches: 1 });
});

test('shapes that do not come again soon make no graph, and old graphs are destroyed', async () => {
  const cuda = await watch();
  const model = await loadOn(cuda.driver, await build(SQUARES));
  const sweep = (times: number) =>
    during(cuda, async () => {
      for (let call = 0; call < 70 * times; call++) await expectSquares(model, 1 + Math.floor(call / times));
    });
  for (let round = 0; round < 2; round++) expect(await sweep(1)).not.toHaveProperty('captures');
  expect(await sweep(2)).toMatchObject({ captures: 70, graphsDestroyed: 6 });
});

test('when the arena moves, kept tensors move with it and graphs are made again', async () => {
  const cuda = await watch();
  const model = await loadOn(cuda.driver, await build(SQUARES));
  const kept = await model.upload(tensorFromValues('i32', [3], [1, 2, 3]));
  for (const seed of [0, 1]) await expectSquares(model, 9, seed);
  expect(await during(cuda, () => expectSquares(model, 200_000))).toMatchObject({ graphsDestroyed: 1, copies: 1 });
  expect(await during(cuda, () => expectSquares(model, 9, 2))).toMatchObject({ captures: 1 });
  expect(tensorToNumbers((await model.run(kept))[0])).toEqual([1, 4, 9]);
});

test('empty tensors, and slices that start inside a vector, are handled in graphs too', async () => {
  const cuda = await watch();
  const module = await build(`func.func @main(%x: <9xi8>, %none: <0xi8>) -> (<5xi8>, <0xi8>) {
    %part = hlo.slice %x [3:8] : (<9xi8>) -> <5xi8>
    %y = hlo.add %part, %part : <5xi8>
    return %y, %none : <5xi8>, <0xi8>
  }`);
  const model = await loadOn(cuda.driver, module);
  for (const seed of [0, 1, 2]) {
    const input = sample('i8', [9], seed);
    const doubled = tensorToNumbers(input).map((x) => 2 * x);
    expect((await model.run(input, sample('i8', [0]))).map(tensorToNumbers)).toEqual([doubled.slice(3, 8), []]);
  }
});

test('writes are done with their bytes at once, and reads see only what came before them', async () => {
  const device = await deviceOn(await watch(), 1024);
  const bytes = new Uint8Array(3);
  const write = (value: number) => device.write(64, bytes.fill(value));
  const read = () => device.read([{ address: 65, size: 2 }]);
  write(1);
  const first = read();
  write(2);
  // The stream has yet to copy the second write, so its pinned bytes are not free.
  await first;
  device.write(128, bytes.fill(3));
  const second = read();
  write(4);
  const results = await Promise.all([first, second, read()]);
  expect(results.map(([result]) => [...result])).toEqual([1, 2, 4].map((value) => [value, value]));
});

test('a write larger than the pinned buffer goes in pieces', async () => {
  const cuda = await watch();
  const words = new Uint32Array(5 << 20).map((_, at) => at);
  const [device, bytes] = [
    await deviceOn(cuda, words.byteLength),
    new Uint8Array(words.buffer, 0, words.byteLength - 1),
  ];
  expect(await during(cuda, async () => device.write(0, bytes))).toMatchObject({ uploads: 3, pinnings: 1 });
  const [back] = await device.read([{ address: 0, size: bytes.length }]);
  expect(Buffer.compare(back, bytes)).toBe(0);
});

test('the largest buffer for reads is kept, and no other', async () => {
  const cuda = await watch();
  const device = await deviceOn(cuda, 1 << 20);
  const read = (size: number) => during(cuda, async () => device.read([{ address: 0, size }]));
  await read(4);
  const held = cuda.held();
  expect(await read(300_000)).toEqual({ pinnings: 1, downloads: 1 });
  for (const size of [4, 400_000]) expect(await read(size)).toEqual({ downloads: 1 });
  expect(cuda.held()).toBe(held);
});

test('the event loop runs while the GPU is busy, with no context left current', async () => {
  const cuda = await watch();
  const model = await loadOn(cuda.driver, await build(SQUARES));
  await expectSquares(model, 4);
  await expectSquares(model, 4);
  const held = cuda.held();
  cuda.set({ busyQueries: 2 ** 30 });
  let isDone = false;
  const calling = expectSquares(model, 4).then(() => (isDone = true));
  await new Promise((resume) => setTimeout(resume, 40));
  expect([isDone, cuda.held()]).toEqual([false, held]);
  cuda.set({ busyQueries: 0 });
  await calling;
});

test('disposing of a device ends a read that is waiting', async () => {
  const cuda = await watch();
  const device = await deviceOn(cuda, 64);
  const reading = device.read([{ address: 0, size: 4 }]);
  void device.dispose();
  await expect(reading).rejects.toThrow('the model has been disposed');
  expect(cuda.held()).toBe(0);
});

test('models on two GPUs run at once, and each frees all that it had', async () => {
  const [cuda, module] = [await watch({ gpuCount: 2 }), await build(SQUARES)];
  const models = await Promise.all(
    [0, 1, 0].map((at) => load(module, { device: `cuda://${at}`, drivers: [cuda.driver] })),
  );
  for (let left = models.length; left > 0; left--) {
    await Promise.all(models.map((model, at) => expectSquares(model, 10 + at, left)));
    await models.shift()?.dispose();
  }
  expect(cuda.held()).toBe(0);
});

test("a profile takes its times from the GPU's events", async () => {
  const [cuda, timed] = [await watch(), [] as TimedCommands[]];
  const model = await loadOn(cuda.driver, await build(SQUARES), { onCommands: (commands) => timed.push(commands) });
  for (const seed of [0, 1, 2]) await expectSquares(model, 100, seed);
  const durations = timed.filter(({ dispatch }) => dispatch).map(({ duration }) => duration);
  expect(durations.map(Math.sign)).toEqual([1, 1, 1]);
  expect(cuda.count('cuEventElapsedTime')).toBe(3);
});
