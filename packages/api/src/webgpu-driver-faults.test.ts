// What becomes of a model when its GPU is missing, runs out of memory or is lost, and of the process afterwards.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { bundleScript } from '../test/bundled-script.ts';
import { build, loadOn, watch } from '../test/webgpu-driver.ts';
import { createWebGpuDriver, load, tensorToNumbers, type Model } from './index.ts';

const module = await build(`func.func @main(%x: <?xi32>) -> <?xi32> {
  %weights = hlo.constant dense<[3, 1, 4, 1, 5]> : <5xi32>
  %both = hlo.concatenate %x, %weights, dim = 0 : (<?xi32>, <5xi32>) -> <?xi32>
  %y = hlo.reverse %both, dims = [0] : <?xi32>
  return %y : <?xi32>
}`);

async function expectRight(model: Model, length: number): Promise<void> {
  const x = Array.from({ length }, (_, at) => at + length);
  expect(tensorToNumbers((await model.run(x))[0])).toEqual([...x, 3, 1, 4, 1, 5].reverse());
}

test("without an adapter, a module's next target runs", async () => {
  const drivers = [createWebGpuDriver({ gpu: { requestAdapter: async () => null } as GPU })];
  const model = await load(module, { drivers });
  expect(model).toMatchObject({ device: 'wasm', notes: [expect.stringContaining('WebGPU found no adapter')] });
  await expectRight(model, 3);
  await expect(load(module, { drivers, device: 'webgpu' })).rejects.toThrow('WebGPU found no adapter');
});

test("if the GPU cannot build a kernel, a module's next target runs", async (context) => {
  await skipWithoutGpu(context);
  const gpu = await watch({ unknownSyntax: '@compute' });
  const model = await loadOn(gpu, module, { device: undefined });
  const cause = 'the GPU could not build the kernel main_dispatch_0';
  expect(model).toMatchObject({ device: 'wasm', notes: [expect.stringContaining(cause)] });
  await expectRight(model, 3);
  await expect(loadOn(gpu, module)).rejects.toThrow(cause);
});

test('a call whose reduction has more terms than a word counts is rejected', async (context) => {
  await skipWithoutGpu(context);
  const widest = await build(`func.func @main(%x: <?xi32>, %y: <?xi32>) -> <i32> {
    %zero = arith.constant dense<0> : <i32>
    %gap = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]
    } ins(%x, %y : <?xi32>, <?xi32>) outs(%zero : <i32>) {
    ^bb0(%a: i32, %b: i32, %most: i32):
      %difference = arith.subi %a, %b : i32
      %next = arith.maxsi %most, %difference : i32
      linalg.yield %next : i32
    } -> <i32>
    return %gap : <i32>
  }`);
  const [model, long] = [await loadOn(await watch(), widest), new Int32Array(2 ** 16)];
  await expect(model.run(long, long)).rejects.toThrow('runs along 4294967296 elements, but on webgpu at most');
  expect(tensorToNumbers((await model.run([3, 7], [4, 2, 5]))[0])).toEqual([5]);
});

describe('a failed allocation', () => {
  beforeEach(skipWithoutGpu);

  test('of a weight fails the load, which leaves nothing behind', async () => {
    const gpu = await watch();
    gpu.refuses = () => true;
    await expect(loadOn(gpu, module)).rejects.toThrow(
      /^the GPU could not allocate \d+ bytes: there is no memory left$/,
    );
    expect(gpu.live.size).toBe(0);
  });

  // These are an argument's, a temporary's, the uniforms' and the staging buffer's.
  test('of any buffer that a call makes rejects it with the cause, and the next call is right', async () => {
    const gpu = await watch();
    const first = await loadOn(gpu, module);
    const { allocations } = await gpu.during(() => expectRight(first, 500));
    expect(allocations).toBeGreaterThanOrEqual(4);
    for (let failing = 0; failing < allocations; failing++) {
      const model = await loadOn(gpu, module);
      let made = 0;
      gpu.refuses = () => made++ === failing;
      const calls = await Promise.allSettled([expectRight(model, 500), expectRight(model, 500)]);
      const reason = {
        name: 'WeftError',
        message: expect.stringMatching(/^main: the GPU .*: there is no memory left$/),
      };
      expect(calls).toMatchObject([{ reason }, { status: 'fulfilled' }]);
    }
  });

  test('frees what holds no tensor, so that a smaller call fits, and spares the tensors that are kept', async () => {
    const gpu = await watch();
    const model = await loadOn(gpu, module);
    const kept = await model.upload({ type: 'i32', shape: [2], data: [7, 8] });
    await expectRight(model, 3);
    gpu.refuses = ({ size }) => gpu.liveBytes + size > 1 << 20;
    await expect(expectRight(model, 180_000)).rejects.toThrow('there is no memory left');
    await expectRight(model, 40_000);
    await expect(model.upload({ type: 'i32', shape: [1 << 18], data: new Int32Array(1 << 18) })).rejects.toThrow(
      'no memory',
    );
    await model.upload({ type: 'i32', shape: [1 << 17], data: new Int32Array(1 << 17) });
    expect(tensorToNumbers((await model.run(kept))[0])).toEqual([5, 1, 4, 1, 3, 8, 7]);
  });
});

describe('a lost device', () => {
  beforeEach(skipWithoutGpu);
  const LOST = 'the GPU device was lost (destroyed), so load the model again';

  test.for(['between calls', 'during a call'])('%s rejects all that follows, with the cause', async (when) => {
    const gpu = await watch();
    const model = await loadOn(gpu, module);
    const kept = await model.upload({ type: 'i32', shape: [2], data: [7, 8] });
    await expectRight(model, 3);
    if (when === 'between calls') gpu.real.destroy();
    else gpu.onSubmit = () => gpu.real.destroy();
    const outcomes = await Promise.allSettled([
      expectRight(model, 3),
      expectRight(model, 1000),
      model.invoke([kept], { keep: [0] }),
      kept.read(),
      loadOn(gpu, module).then((other) => expectRight(other, 3)),
    ]);
    expect(outcomes).toMatchObject(Array(5).fill({ reason: { message: expect.stringContaining(LOST) } }));
    await model.dispose();
  });
});

describe('in a process of its own, bundled', () => {
  const folder = mkdtempSync(join(tmpdir(), 'weft-'));
  const [script, path] = [join(folder, 'script.mjs'), join(folder, 'model.weft')];
  const here = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
  const run = async (way: string, NODE_PATH = here('../../drivers/webgpu/node_modules')): Promise<unknown> => {
    const options = { env: { ...process.env, NODE_PATH }, timeout: 60_000 };
    return JSON.parse(
      (await promisify(execFile)(process.execPath, ['--expose-gc', script, path, way], options)).stdout,
    );
  };
  beforeAll(async () => {
    writeFileSync(path, module);
    await bundleScript('webgpu-lifetimes.ts', script);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test.for(['disposed', 'idle', 'collected', 'in workers'])('a model that is %s lets it end', async (way, context) => {
    await skipWithoutGpu(context);
    expect(await run(way)).toMatchObject({ device: 'webgpu', result: [5, 1, 4, 1, 3, 9] });
  });

  test('without the package `webgpu`, a note says how to get it', async () => {
    const notes = [expect.stringContaining('run `npm install webgpu@0.6.2`')];
    expect(await run('disposed', '')).toEqual({ device: 'wasm', result: [5, 1, 4, 1, 3, 9], notes });
  });
});
