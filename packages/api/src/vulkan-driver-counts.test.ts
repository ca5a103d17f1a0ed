// What the vulkan driver asks of a GPU once a model is warm.
import {
  fieldsOf,
  layerChecksSubmits,
  skipWithoutVulkan,
  WatchedVulkan,
  type Counts,
} from '@weft/driver-vulkan/testing';
import type { TimedCommands } from '@weft/runtime';
import { beforeEach, expect, test } from 'vitest';
import { build, expectSquares, loadOn, PRODUCTS, SQUARES } from '../test/vulkan-driver.ts';
import { sample } from '../test/webgpu-driver.ts';
import { load, type Input, type Model, type Tensor } from './index.ts';

beforeEach(skipWithoutVulkan);

const products = await build(PRODUCTS);
const [small, large, weights] = [3, 40, 8].map((rows) => sample('f32', [rows, 8], rows));

/** After the uploads, before the read-back, and for the host. */
const BARRIERS_OF_A_CALL = 3;

test('a call with shapes that have been seen is one submit, and records and allocates nothing', async () => {
  const gpu = new WatchedVulkan();
  const model = await loadOn(gpu, products);
  const during = (x: Tensor) => gpu.during(() => model.call('chained', x, weights));
  for (const x of [small, large]) expect(await during(x)).toMatchObject({ submits: 1, dispatches: 2 });
  for (const x of [small, large, large, small])
    expect(await during(x)).toEqual({ submits: 1, dispatches: 0, barriers: BARRIERS_OF_A_CALL, allocations: 0 });
});

test('a barrier parts dispatches only if one depends on the other', async () => {
  const gpu = new WatchedVulkan();
  const model = await loadOn(gpu, products);
  const chained = await gpu.during(() => model.call('chained', small, weights));
  const apart = await gpu.during(() => model.call('apart', small, weights, weights));
  expect(chained).toMatchObject({ dispatches: 2, barriers: BARRIERS_OF_A_CALL + 1 });
  expect(apart).toMatchObject({ dispatches: 2, barriers: BARRIERS_OF_A_CALL });
});

test.for([
  ['between dispatches', 0, 'vkCmdDispatch'],
  ['after the uploads', 1, 'vkQueueSubmit'],
  ['before the read-back', 2, 'vkQueueSubmit'],
] as const)('without the barrier %s, the layer fails the call', async ([, dropped, finder], { skip }) => {
  const gpu = new WatchedVulkan();
  const model = await loadOn(gpu, products);
  if (finder === 'vkQueueSubmit' && !layerChecksSubmits() && process.env.CI !== 'true')
    skip('this validation layer is too old to check submits');
  let seen = 0;
  gpu.intercept('vkCmdPipelineBarrier', (real, values) => seen++ === dropped || real(...values));
  await expect(model.call('chained', small, weights)).rejects.toThrow(
    new RegExp(`SYNC-HAZARD-READ-AFTER-WRITE.*${finder}`, 's'),
  );
});

test('a decoder is one submit a token, and soon reuses its pools', async () => {
  const module = await build(`func.func @main(%x: <1x16xi32>, %past: <?x16xi32>) -> (<16xi32>, <?x16xi32>) {
    %zero = hlo.constant dense<0> : <i32>
    %present = hlo.concatenate %past, %x, dim = 0 : (<?x16xi32>, <1x16xi32>) -> <?x16xi32>
    %sum = hlo.reduce(%present init: %zero) applies hlo.add across dimensions = [0] : (<?x16xi32>, <i32>) -> <16xi32>
    return %sum, %present : <16xi32>, <?x16xi32>
  }`);
  const decoding = (model: Model) => {
    let cache: Input = sample('i32', [1, 16]);
    return async (token: Tensor) => {
      const { results, kept } = await model.invoke([token, cache], { keep: [1], donate: [1] });
      [cache] = kept;
      return results;
    };
  };
  const gpu = new WatchedVulkan();
  const [next, expected] = [decoding(await loadOn(gpu, module)), decoding(await load(module, { device: 'wasm' }))];
  const counts: Counts[] = [];
  for (let step = 0; step < 100; step++) {
    const token = sample('i32', [1, 16], step);
    counts.push(await gpu.during(async () => expect(await next(token)).toEqual(await expected(token))));
  }
  expect(counts.filter(({ submits, dispatches }) => submits !== 1 || dispatches === 0)).toEqual([]);
  // The last 64 recordings are kept.
  expect(counts.findLastIndex(({ allocations }) => allocations > 0)).toBe(64);
});

test("launches with the same buffers share a descriptor set, and recordings don't hoard sets", async () => {
  const loop = (name: string, row: string) => `func.func @${name}(%x: <?x64xi32>) -> <64xi32> {
    %first = arith.constant 0 : index
    %step = arith.constant 1 : index
    %count = tensor.dim %x, %first : <?x64xi32>
    %zero = hlo.constant dense<0> : <64xi32>
    %sum = scf.for %at = %first to %count step %step iter_args(%partial = %zero) -> <64xi32> {
      %row = tensor.extract_slice %x[${row}, 0] [1, 64] [1, 1] : <?x64xi32> to <64xi32>
      %next = hlo.add %partial, %row : <64xi32>
      scf.yield %next : <64xi32>
    }
    return %sum : <64xi32>
  }`;
  const [gpu, setsByPool] = [new WatchedVulkan({ validate: false }), new Map<number, number>()];
  gpu.intercept('vkAllocateDescriptorSets', (real, values) => {
    const { descriptorPool, descriptorSetCount } = fieldsOf('DescriptorSetAllocateInfo', values[1]);
    setsByPool.set(descriptorPool, descriptorSetCount);
    return real(...values);
  });
  gpu.intercept('vkResetDescriptorPool', (real, values) => (setsByPool.delete(Number(values[1])), real(...values)));
  const model = await loadOn(gpu, await build(loop('same', '0') + loop('each', '%at')));
  const setsAfter = async (name: string, rows: number): Promise<number> => {
    const [{ data }] = await model.call(name, {
      type: 'i32',
      shape: [rows, 64],
      data: new Int32Array(64 * rows).fill(1),
    });
    expect(data).toEqual(new Int32Array(64).fill(rows));
    return [...setsByPool.values()].reduce((sum, count) => sum + count);
  };
  expect(await setsAfter('same', 3000)).toBeLessThan(5);
  expect(await setsAfter('each', 2999)).toBeGreaterThan(3000);
  expect(await setsAfter('each', 2998)).toBeGreaterThan(6000);
  expect(await setsAfter('each', 2997)).toBeLessThan(6000);
});

test('a long wait lets the event loop turn, and so do many short ones', async () => {
  const gpu = new WatchedVulkan({ validate: false });
  const model = await loadOn(gpu, await build(SQUARES));
  const TIMEOUT = 2;
  let looks = 0;
  const undo = gpu.intercept('vkWaitForFences', (real, values) => (looks++ < 3 ? TIMEOUT : real(...values)));
  await expectSquares(model, 5);
  expect(gpu.count('waitInBackground')).toBeGreaterThan(1);

  undo();
  gpu.intercept('vkWaitForFences', (real, values) => real(...values.slice(0, -1), 60e9));
  let hasTurned = false;
  setImmediate(() => (hasTurned = true));
  for (let calls = 0; calls < 100_000 && !hasTurned; calls++) await model.run([1]);
  expect(hasTurned).toBe(true);
});

test("a profile takes launches' times from the GPU's own clock", async () => {
  const [gpu, events] = [new WatchedVulkan(), [] as TimedCommands[]];
  gpu.intercept('vkGetQueryPoolResults', (real, values) => {
    real(...values);
    const ticks = values[5] as BigUint64Array;
    expect(ticks[1]).toBeGreaterThan(ticks[0]);
    ticks[1] = ticks[0] + 7_000_000n * BigInt(gpu.count('vkGetQueryPoolResults'));
  });
  const model = await loadOn(gpu, products, { onCommands: (event) => events.push(event) });
  await model.call('chained', large, weights);
  const [first, second] = events.filter(({ dispatch }) => dispatch).map(({ duration }) => duration);
  expect([first > 0, second]).toEqual([true, 2 * first]);
});
