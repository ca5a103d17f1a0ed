// Tensors that stay on the device between calls.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { vmvxDriver } from '@weft/driver-vmvx';
import { formatSignature } from '@weft/module-format';
import { readCommands, type Driver } from '@weft/runtime';
import fc from 'fast-check';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CUDA_ON_CPU, VULKAN, type TestedGpu } from '../test/gpus.ts';
import { compile, createSession, load, tensorToNumbers, type DeviceTensor, type ModelOptions } from './index.ts';

const [V, I] = ['tensor<?xi32>', 'tensor<i32>'];
const update = `stablehlo.dynamic_update_slice %cache, %entry, %at : (${V}, tensor<1xi32>, ${I}) -> ${V}`;
const SOURCE = `
  func.func @mutate(%cache: ${V}, %entry: tensor<1xi32>, %at: ${I}) -> (${V} {weft.mutates = 0 : i64}) {
    %new = ${update}
    return %new : ${V}
  }
  func.func @replace(%cache: ${V} {tf.aliasing_output = 0 : i32}, %entry: tensor<1xi32>, %at: ${I}) -> ${V} {
    %new = ${update}
    return %new : ${V}
  }
  func.func @set(%cache: ${V} {weft.name = "past"}, %entry: tensor<1xi32> {weft.name = "entry"}, %at: ${I} {weft.name = "at"})
      -> (${V} {weft.name = "present"}) {
    %new = ${update}
    return %new : ${V}
  }
  func.func @append(%a: ${V}, %b: ${V}) -> ${V} {
    %both = stablehlo.concatenate %a, %b, dim = 0 : (${V}, ${V}) -> ${V}
    return %both : ${V}
  }
  func.func @add(%a: ${V}, %b: ${V}) -> (${V} {weft.mutates = 0 : i64}) {
    %sum = stablehlo.add %a, %b : ${V}
    return %sum : ${V}
  }
  func.func @swap(%a: ${V}, %b: ${V}) -> (${V}, ${V} {weft.mutates = 0 : i64}, ${V} {weft.mutates = 1 : i64}) {
    return %a, %b, %a : ${V}, ${V}, ${V}
  }
  util.global private mutable @state = dense<1> : tensor<1xi32>
  func.func @exchange(%x: tensor<1xi32>) -> tensor<1xi32> {
    %old = util.global.load @state : tensor<1xi32>
    util.global.store %x, @state : tensor<1xi32>
    return %old : tensor<1xi32>
  }
  // Its results are an argument, one value twice, a part of that value, and a constant.
  func.func @aliases(%x: ${V}) -> (${V}, ${V}, ${V}, tensor<1xi32>, tensor<2xi32>) {
    %minus = stablehlo.negate %x : ${V}
    %part = stablehlo.slice %minus [1:2] : (${V}) -> tensor<1xi32>
    %constant = stablehlo.constant dense<[7, 8]> : tensor<2xi32>
    return %x, %minus, %minus, %part, %constant : ${V}, ${V}, ${V}, tensor<1xi32>, tensor<2xi32>
  }`;

const module = await createSession(['--iree-hal-target-backends=wasm,vmvx']).compile(SOURCE);

/** With `flags`, the source is compiled anew. */
async function start(given: ModelOptions = {}) {
  const options = { poison: true, ...given };
  const model = await (options.flags ? compile(SOURCE, options) : load(module, options));
  onTestFinished(() => model.dispose());
  return { model, upload: (...data: number[]) => model.upload({ type: 'i32', shape: [data.length], data }) };
}

/** The interpreter's device, with a record of what it is asked to do. */
async function startWatched() {
  const seen = { moved: 0, end: 0, tables: new Set<Uint32Array>(), isBroken: false, unflushed: 0 };
  const driver: Driver = {
    name: 'vmvx',
    async createDevice(program, options) {
      const device = await vmvxDriver.createDevice(program, options);
      return {
        ...device,
        reserve: (end) => device.reserve((seen.end = end)),
        write(address, bytes) {
          seen.moved += bytes.length;
          seen.unflushed += bytes.length;
          device.write(address, bytes);
        },
        read(ranges) {
          for (const { size } of ranges) seen.moved += size;
          seen.unflushed = 0;
          return device.read(ranges);
        },
        dispose: () => device.dispose(),
        replay(table, effort) {
          if (seen.isBroken) throw new Error('the device failed');
          seen.tables.add(table);
          for (const command of readCommands(table)) if (command.kind === 'copy') seen.moved += command.size;
          device.replay(table, effort);
        },
      };
    },
  };
  return { seen, ...(await start({ device: 'vmvx', drivers: [driver], poison: false })) };
}

const valuesOf = async (tensor: DeviceTensor) => tensorToNumbers(await tensor.read());
const zeros = (length: number) => Array<number>(length).fill(0);

describe.each<{ name: string; options: ModelOptions; gpu?: TestedGpu }>([
  { name: 'inline', options: { inline: true } },
  { name: 'threads', options: { inline: false, threads: 2, parallelThreshold: 0 } },
  { name: 'vmvx', options: { device: 'vmvx' } },
  // Their tensors lie further apart than the runtime's own alignment, and their queues run behind the host.
  ...[VULKAN, CUDA_ON_CPU].map((gpu) => ({ name: gpu.target, options: gpu.options(), gpu })),
])('with $name', ({ options, gpu }) => {
  beforeEach((context) => gpu?.skipIfAbsent(context));

  test('any mix of calls leaves each tensor with the values that arrays would have', async () => {
    const { model, upload } = await start(options);
    const steps = fc.array(fc.tuple(fc.nat(7), fc.nat(99), fc.nat(99)), { maxLength: 30, size: 'max' });
    const property = fc.asyncProperty(steps, async (steps) => {
      const live: { tensor: DeviceTensor; values: number[] }[] = [];
      const keep = async (name: string, inputs: unknown[], expected: number[][], donate: number[] = []) => {
        const { kept } = await model.invoke(inputs as [], { function: name, keep: [...expected.keys()], donate });
        live.push(...kept.map((tensor, at) => ({ tensor, values: expected[at] })));
      };
      for (const [kind, i, j] of steps) {
        const [a, b] = [live[i % live.length], live[j % live.length]];
        const take = () => live.splice(live.indexOf(a), 1)[0].tensor;
        if (kind === 0 || !a) {
          const values = zeros([0, 1, 15, 16, 17, 97][i % 6]).map((_, at) => at + j + 1);
          live.push({ tensor: await upload(...values), values });
        } else if (kind === 1) {
          take().dispose();
        } else if (kind === 2) {
          const donate = a !== b && j % 2 === 0 ? [0] : [];
          await keep('append', [donate.length ? take() : a.tensor, b.tensor], [[...a.values, ...b.values]], donate);
        } else if (a.values.length < 2) {
          continue;
        } else if (kind === 3) {
          const minus = a.values.map((value) => -value);
          const [x, donate] = j % 2 === 0 ? [take(), [0]] : [a.tensor, []];
          await keep('aliases', [x], [a.values, minus, minus, [minus[1]], [7, 8]], donate);
        } else {
          const at = j % a.values.length;
          const values = a.values.with(at, i + 1);
          if (kind === 4) await keep('replace', [take(), [i + 1], at], [values]);
          else if (kind === 5) await keep('set', [a.tensor, [i + 1], at], [values]);
          else if (kind === 6) await model.call('mutate', a.tensor, [i + 1], at);
          else
            await model.call(
              'add',
              a.tensor,
              a.values.map((value, at) => values[at] - value),
            );
          if (kind >= 6) a.values = values;
        }
      }
      expect(await Promise.all(live.map(({ tensor }) => valuesOf(tensor)))).toEqual(live.map(({ values }) => values));
      for (const { tensor } of live) tensor.dispose();
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('a kept result does not change with the global or the mutable argument that it came from', async () => {
    const { model, upload } = await start(options);
    const keep = async (name: string, ...inputs: DeviceTensor[]) =>
      (await model.invoke(inputs, { function: name, keep: [0] })).kept[0];
    const [a, b] = [await upload(2), await upload(3)];
    const kept = [await keep('exchange', a), await keep('swap', a, b), await keep('exchange', a)];
    await model.call('add', b, [10]);
    expect(await Promise.all([...kept, a, b].map(valuesOf))).toEqual([[1], [2], [2], [3], [12]]);
  });

  test('reads, uploads and disposal take their turn among the calls', async () => {
    const { model, upload } = await start(options);
    const [cache, data] = [await upload(1, 2), Int32Array.of(5, 6)];
    const first = model.call('mutate', cache, [3], 0);
    const [between, other] = [valuesOf(cache), model.upload({ type: 'i32', shape: [2], data })];
    data.fill(0);
    const later = [model.call('mutate', cache, [4], 1), model.call('append', cache, [9])];
    cache.dispose();
    expect([await first, await between, await valuesOf(await other)]).toEqual([[], [3, 2], [5, 6]]);
    expect((await later[1]).map(tensorToNumbers)).toEqual([[3, 4, 9]]);
  });
});

test('results are kept by name or position, and the others are read', async () => {
  const { model } = await start();
  const { results, kept } = await model.invoke([[1, 2]], { function: 'aliases', keep: [4, 1] });
  expect(results.map(tensorToNumbers)).toEqual([[1, 2], [-1, -2], [-2]]);
  expect(await Promise.all(kept.map(valuesOf))).toEqual([
    [7, 8],
    [-1, -2],
  ]);
  const named = await model.invoke({ past: kept[0], entry: [5], at: 1 }, { function: 'set', keep: ['present'] });
  expect(await named.kept[0].read()).toEqual({ type: 'i32', shape: [2], data: Int32Array.of(7, 5) });
  expect(formatSignature('replace', model.functions.replace)).toContain('(donated ?xi32, 1xi32');
});

test.each([
  { function: 'mutate' },
  { function: 'replace', keep: [0] },
  { function: 'set', keep: [0], donate: ['past'] },
])('$function updates a cache with no copy, in constant memory, and plans once', async (options) => {
  const { model, upload, seen } = await startWatched();
  let cache = await upload(...zeros(1000));
  seen.moved = 0;
  for (let at = 0; at < 10; at++) cache = (await model.invoke([cache, [at], at], options)).kept[0] ?? cache;
  expect(seen.moved).toBeLessThan(200);
  expect(seen.end).toBeLessThan(5000);
  expect(seen.tables.size).toBe(1);
  expect((await valuesOf(cache)).slice(7, 11)).toEqual([7, 8, 9, 0]);
});

test('a growing cache reuses the memory of its past', async () => {
  const { model, upload, seen } = await startWatched();
  let cache = await upload();
  for (let step = 0; step < 100; step++) {
    [cache] = (await model.invoke([cache, zeros(16)], { function: 'append', keep: [0], donate: [0] })).kept;
    expect(seen.end).toBeLessThan(3 * 4 * cache.shape[0] + 1000);
  }
});

test('a tensor that is dropped is freed when it is collected', async () => {
  const { upload, seen } = await startWatched();
  await upload(...zeros(1000));
  setFlagsFromString('--expose-gc');
  await vi.waitFor(async () => {
    runInNewContext('gc')();
    (await upload(1)).dispose();
    expect(seen.end).toBeLessThan(1000);
  }, 10_000);
});

test('a model that is collected just after one of its tensors leaves finalizers working', async () => {
  setFlagsFromString('--expose-gc');
  const [collect, models] = [runInNewContext('gc'), [await load(module, { inline: true })]];
  await models[0].upload({ type: 'i32', shape: [1], data: [1] }).then(() => models[0].dispose());
  await new Promise((resume) => setTimeout(resume));
  collect();
  models.length = 0;
  collect();
  await new Promise((resume) => setTimeout(resume, 20));

  const finalize = vi.fn();
  const registry = new FinalizationRegistry(finalize);
  registry.register({}, undefined);
  await vi.waitFor(() => (collect(), expect(finalize).toHaveBeenCalled(), registry), 10_000);
});

test('a tensor that is disposed or donated leaves nothing to wait for the event loop', async () => {
  const { model, upload } = await start({ inline: true, poison: false });
  setFlagsFromString('--expose-gc');
  const heapAfter = async (steps: number) => {
    for (let step = 0; step < steps; step++) {
      (await model.invoke([await upload(1), [1], 0], { function: 'replace', keep: [0] })).kept[0].dispose();
    }
    runInNewContext('gc')();
    return process.memoryUsage().heapUsed;
  };
  const before = await heapAfter(2000);
  expect((await heapAfter(6000)) - before).toBeLessThan(1e6);
});

test('a failed call leaves no arguments waiting for the device', async () => {
  const { model, seen } = await startWatched();
  await expect(model.call('add', new Int32Array(1000), [1])).rejects.toThrow('add: ');
  expect(seen.unflushed).toBe(0);
});

test('a tensor is refused once it is gone, and by another model', async () => {
  const [{ model, upload }, other] = [await start(), await start()];
  const [disposed, donated, alive] = [await upload(1), await upload(2), await upload(3)];
  disposed.dispose();
  await model.call('replace', donated, [0], 0);
  for (const tensor of [disposed, donated]) tensor.dispose();
  await expect(disposed.read()).rejects.toThrow('the tensor has been disposed');
  await expect(model.call('append', [1], donated)).rejects.toThrow(
    'append: argument 1: the tensor was donated to a call of replace',
  );
  await expect(other.model.call('append', alive, [1])).rejects.toThrow('on the device of another model');
  await model.dispose();
  await expect(alive.read()).rejects.toThrow('the model has been disposed');
  await expect(upload(1)).rejects.toThrow('the model has been disposed');
  alive.dispose();
});

test('a call that is refused takes nothing', async () => {
  const { model, upload } = await start();
  const [x, floats] = [await upload(1, 2), await model.upload({ type: 'f32', shape: [1], data: [1] })];
  const append = (inputs: DeviceTensor[], options: object) => model.invoke(inputs, { function: 'append', ...options });
  await expect(append([x, floats], { donate: [0] })).rejects.toThrow('argument 1: expected ?xi32, but got 1xf32');
  await expect(append([x, x], { donate: [1] })).rejects.toThrow("consumes this tensor, so it can't be another");
  await expect(append([x, x], { function: 'add' })).rejects.toThrow("updates this tensor, so it can't be another");
  await expect(append([x, x], { function: 'add', donate: [0] })).rejects.toThrow("so it can't be donated");
  await expect(append([x, x], { keep: ['y'] })).rejects.toThrow("there is no result 'y'");
  await expect(append([x, x], { donate: [2] })).rejects.toThrow('there is no argument 2');
  await expect(append([x, x], { keep: [0, 0] })).rejects.toThrow('the result 0 is chosen twice');
  await expect(append([x, x], { keep: 'y' })).rejects.toThrow('by a list of names or positions');
  await expect(append([x, floats], { kept: [0] })).rejects.toThrow("there is no option 'kept'");
  await expect(model.invoke([x], 'aliases' as never)).rejects.toThrow('the options must be an object');
  await expect(model.upload([1] as never)).rejects.toThrow('expected a tensor');
  await expect(model.upload({ type: 'i32', shape: [2], data: [1] })).rejects.toThrow('1 value instead of 2');
  expect(await valuesOf(x)).toEqual([1, 2]);
});

test('a failed call loses what it was updating only if its commands had begun', async () => {
  const { model, upload, seen } = await startWatched();
  const [cache, bystander] = [await upload(1, 2), await upload(3, 4)];
  await expect(model.call('add', cache, [1, 2, 3])).rejects.toThrow('add: ');
  expect(await valuesOf(cache)).toEqual([1, 2]);
  seen.isBroken = true;
  await expect(model.call('add', cache, bystander)).rejects.toThrow('the device failed');
  seen.isBroken = false;
  await expect(cache.read()).rejects.toThrow('lost when a call that was updating it failed');
  await expect(model.invoke([bystander, cache], { function: 'append', donate: [0] })).rejects.toThrow(
    'append: argument 1: the tensor was lost',
  );
  expect(await valuesOf(bystander)).toEqual([3, 4]);
});
