// What the webgpu driver asks of a GPU once a model is warm.
import { findGpu, skipWithoutGpu, type Counts } from '@weft/driver-webgpu/testing';
import type { TimedCommands } from '@weft/runtime';
import { beforeEach, expect, test } from 'vitest';
import { build, loadOn, sample, scalar, watch } from '../test/webgpu-driver.ts';
import { load, tensorToNumbers, type Input, type Model, type Tensor } from './index.ts';

beforeEach(skipWithoutGpu);

const NOTHING_NEW = { allocations: 0, pipelines: 0, bindGroups: 0 };

const LAYERS = `func.func @main(%x: <?x8xf32>) -> <?x8xf32> {
  %w = hlo.iota dim = 0 : <8x8xf32>
  %h = hlo.dot %x, %w : (<?x8xf32>, <8x8xf32>) -> <?x8xf32>
  %y = hlo.dot %h, %w : (<?x8xf32>, <8x8xf32>) -> <?x8xf32>
  return %y : <?x8xf32>
}`;

const SQUARES = `func.func @main(%x: <?xi32>) -> <?xi32> {
  %y = hlo.multiply %x, %x : <?xi32>
  return %y : <?xi32>
}`;

test('a straight program is one submit and one read-back, and makes nothing once it has met its shapes', async () => {
  const gpu = await watch();
  const model = await loadOn(gpu, await build(LAYERS));
  const [small, large] = [sample('f32', [3, 8]), sample('f32', [40, 8])];
  for (const input of [small, large]) expect((await gpu.during(() => model.run(input))).pipelines).toBe(0);
  for (const input of [small, large, large, small]) {
    const bytes = input.data.byteLength;
    const moves = { submits: 1, readBacks: 1, bytesRead: bytes, bytesWritten: bytes };
    expect(await gpu.during(() => model.run(input))).toMatchObject({ ...moves, ...NOTHING_NEW });
  }
});

test('nothing crosses to or from the host for tensors that are kept', async () => {
  const gpu = await watch();
  const model = await loadOn(gpu, await build(SQUARES));
  const input = await model.upload(sample('i32', [100]));
  const call = async () => (await model.invoke([input], { keep: [0] })).kept[0].dispose();
  await call();
  const moves = { submits: 1, launches: 1, readBacks: 0, bytesRead: 0, bytesWritten: 0 };
  expect(await gpu.during(call)).toEqual({ ...moves, ...NOTHING_NEW });
  expect(await gpu.during(() => input.read())).toMatchObject({ submits: 1, readBacks: 1, bytesRead: 400 });
});

test('a counted loop is one submit, and one that depends on data reads back once a turn', async () => {
  const loop = (name: string, watched: string) => `func.func @${name}(%first: <i32>) -> <i32> {
    %zero = hlo.constant dense<0> : <i32>
    %one = hlo.constant dense<1> : <i32>
    %end = hlo.constant dense<50> : <i32>
    %r:2 = hlo.while(%turn = %zero, %x = %first) : <i32>, <i32> cond {
      %goes = hlo.compare LT, ${watched}, %end : (<i32>, <i32>) -> <i1>
      hlo.return %goes : <i1>
    } do {
      %next = hlo.add %turn, %one : <i32>
      %y = hlo.add %x, %x : <i32>
      hlo.return %next, %y : <i32>, <i32>
    }
    return %r#1 : <i32>
  }`;
  const gpu = await watch();
  const model = await loadOn(gpu, await build(loop('counted', '%turn') + loop('doubling', '%x')));
  for (const name of ['counted', 'doubling']) await model.call(name, 1);
  const counted = await gpu.during(() => model.call('counted', 1));
  expect(counted).toMatchObject({ submits: 1, readBacks: 1, launches: 50, ...NOTHING_NEW });
  for (const [first, turns, last] of [
    [1, 6, 64],
    [13, 2, 52],
  ]) {
    const counts = await gpu.during(async () => expect(await model.call('doubling', first)).toEqual([scalar(last)]));
    // One more finds that the loop has ended, and another reads the result.
    expect(counts).toMatchObject({ submits: turns + 2, readBacks: turns + 2, ...NOTHING_NEW });
  }
});

const [DEPTH, WIDTH] = [6, 16];

/** Each layer appends to its cache, and then sums over all of it. */
function decoder(): string {
  const [row, cache] = [`<1x${WIDTH}xi32>`, `<?x${WIDTH}xi32>`];
  const each = (text: (layer: number) => string): string[] => Array.from({ length: DEPTH }, (_, layer) => text(layer));
  const layers = each(
    (n) => `
    %present${n} = hlo.concatenate %past${n}, %x${n}, dim = 0 : (${cache}, ${row}) -> ${cache}
    %sum${n} = hlo.reduce(%present${n} init: %zero) applies hlo.add across dimensions = [0] : (${cache}, <i32>) -> <${WIDTH}xi32>
    %x${n + 1} = hlo.reshape %sum${n} : (<${WIDTH}xi32>) -> ${row}`,
  );
  const types = [row, ...each(() => cache)];
  return `func.func @main(%x0: ${row}, ${each((n) => `%past${n}: ${cache}`)}) -> (${types}) {
    %zero = hlo.constant dense<0> : <i32>
    ${layers.join('')}
    return %x${DEPTH}, ${each((n) => `%present${n}`)} : ${types}
  }`;
}

function decoding(model: Model): (token: Tensor) => Promise<Tensor> {
  let cache: Input[] = Array<Input>(DEPTH).fill(sample('i32', [1, WIDTH]));
  const positions = cache.map((_, at) => 1 + at);
  return async (token) => {
    const { results, kept } = await model.invoke([token, ...cache], { keep: positions, donate: positions });
    cache = kept;
    return results[0];
  };
}

test('a decoder moves only its token and its logits, and makes things only as its cache outgrows a size class', async () => {
  const [gpu, module] = [await watch(), await build(decoder())];
  const [next, expected] = [decoding(await loadOn(gpu, module)), decoding(await load(module, { device: 'wasm' }))];
  const byRows = new Map<number, Counts>();
  for (let rows = 2; rows <= 256; rows++) {
    const token = sample('i32', [1, WIDTH], rows);
    byRows.set(rows, await gpu.during(async () => expect(await next(token)).toEqual(await expected(token))));
  }
  const moves = { submits: 1, readBacks: 1, bytesRead: 4 * WIDTH, bytesWritten: 4 * WIDTH, pipelines: 0 };
  for (const [rows, counts] of byRows) if (rows > 2) expect(counts).toMatchObject(moves);
  const making = (what: keyof Counts) =>
    [...byRows].filter(([rows, counts]) => rows > 128 && counts[what] > 0).map(([rows]) => rows);
  // The classes end at 128, 160, 192, 224 and 256 rows. Each has two sets of buffers, which take turns.
  expect(making('allocations')).toEqual([129, 130, 161, 162, 193, 194, 225, 226]);
  expect(making('bindGroups').filter((rows) => (rows - 1) % 32 > 2)).toEqual([]);
});

test('memory stays bounded while shapes keep changing, and falls once they are small', async () => {
  const gpu = await watch();
  const model = await loadOn(
    gpu,
    await build(`func.func @main(%x: <?xi32>) -> <i32> {
      %first = hlo.slice %x [0:1] : (<?xi32>) -> <1xi32>
      %y = hlo.reshape %first : (<1xi32>) -> <i32>
      return %y : <i32>
    }`),
  );
  const [data, megabyte] = [new Int32Array(8 << 20).fill(5), 1 << 20];
  const lastCalls = (bytes: number): number => (bytes * (1.25 ** 10 - 1)) / 0.25;
  let most = 0;
  for (let length = data.length; length > 1; length = Math.floor(length * 0.8)) {
    expect(await model.run(data.subarray(0, length))).toEqual([scalar(5)]);
    // The last ten calls' buffers, rounded up to their classes, as much again, and the allowance.
    expect(gpu.liveBytes).toBeLessThan(2 * 1.25 * lastCalls(4 * length) + 33 * megabyte);
    most = Math.max(most, gpu.liveBytes);
  }
  expect(most).toBeGreaterThan(100 * megabyte);
  expect(gpu.liveBytes).toBeLessThan(33 * megabyte);
});

test('models share a device that they are given, and each frees all its own and no more', async () => {
  const [gpu, module] = [await watch(), await build(SQUARES)];
  const [first, second] = await Promise.all([loadOn(gpu, module), loadOn(gpu, module)]);
  const calls = [1, 2, 3, 4, 5, 6].map((x) => [first, second][x % 2].run(Array<number>(x).fill(x)));
  const squares = (await Promise.all(calls)).map(([result]) => tensorToNumbers(result));
  expect(squares).toEqual([1, 2, 3, 4, 5, 6].map((x) => Array(x).fill(x * x)));

  await first.upload(sample('i32', [1000]));
  const kept = await second.upload(sample('i32', [5]));
  await first.dispose();
  expect(await kept.read()).toEqual(sample('i32', [5]));
  await second.dispose();
  expect(gpu.live.size).toBe(0);
  expect(tensorToNumbers((await (await loadOn(gpu, module)).run([9]))[0])).toEqual([81]);
});

test("a profile takes launches' and copies' times from the GPU's own clock, where it has one", async ({ skip }) => {
  if (!(await findGpu().requestAdapter())?.features.has('timestamp-query')) skip('this adapter lacks timestamp-query');
  const module = await build(`func.func @main(%x: <?xi32>) -> (<?xi32>, <?xi32>) {
    %y = hlo.multiply %x, %x : <?xi32>
    return %y, %y : <?xi32>, <?xi32>
  }`);
  for (const requiredFeatures of [[], ['timestamp-query']] as GPUFeatureName[][]) {
    const [gpu, events] = [await watch({}, { requiredFeatures }), [] as TimedCommands[]];
    const model = await loadOn(gpu, module, { onCommands: (event) => events.push(event) });
    const { bytesRead } = await gpu.during(() => model.invoke([sample('i32', [100_000])], { keep: [0, 1] }));
    // Two timestamps of eight bytes, for the launch and for the copy.
    expect(bytesRead).toBe(32 * requiredFeatures.length);
    expect(events.map(({ dispatch, duration }) => [dispatch?.kernel, duration > 0])).toEqual([
      [0, true],
      [undefined, true],
    ]);
    await model.dispose();
    expect(gpu.live.size).toBe(0);
  }
});
