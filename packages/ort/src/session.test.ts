import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { externalData, node, tensorType, writeModel } from '@weft/input-onnx/testing';
import { describe, expect, test, vi } from 'vitest';
import { oneTwoThree, open, resultOf, scaling, useFreshSetting } from '../test/setting.ts';
import { env, InferenceSession, Tensor } from './index.ts';

const setting = useFreshSetting();

const cast = (from, to) =>
  writeModel({
    opsets: { '': 21 },
    inputs: { x: tensorType(['n'], from) },
    outputs: { y: tensorType(['n'], to) },
    nodes: [node('y = Cast(x)', { to })],
  });

describe('an option that would change results', () => {
  test.each([
    [{ extra: { session: { set_denormal_as_zero: '1' } } }, 'session.set_denormal_as_zero=1 is not supported'],
    [{ extra: { optimization: { enable_gelu_approximation: true } } }, 'enable_gelu_approximation=1 is not supported'],
    [{ extra: { 'session.of_the_future': '0' } }, 'session.of_the_future=0 is not supported'],
    [{ executionProviders: [{ name: 'webgpu', forceCpuNodeNames: ['y'] }] }, 'forceCpuNodeNames is not supported'],
    [{ optimizedModelFilePath: 'out.onnx' }, '`weft compile` writes'],
    [{ preferredOutputLocation: 'ml-tensor' }, "location of 'y' must be"],
    [{ intraOpNumThreads: 1.5 }, 'intraOpNumThreads must be a whole number'],
    [{ freeDimensionOverrides: { n: '2' } }, "must give 'n' a whole number"],
  ])('is refused: %j', (options, message) => expect(open(scaling(2), options)).rejects.toThrow(message));

  test('is taken where it is off', async () => {
    const session = await open(scaling(2), { extra: { session: { set_denormal_as_zero: false } } });
    expect(await resultOf(session)).toEqual([2, 4, 6]);
    await expect(session.run({ x: oneTwoThree() }, { extra: { gpu_graph_id: 1 } })).rejects.toThrow('gpu_graph_id=1');
  });

  test('may be a flag', async () => {
    env.weft.flags = ['--iree-input-demote-i64-to-i32', '--iree-cuda-target=sm_90'];
    await expect(open(cast(7, 1))).rejects.toThrow("env.weft.flags make 'x' i32, not i64");
  });
});

test("a session's thread count comes before that of env", async () => {
  env.wasm.numThreads = 3;
  const counts = [{}, { intraOpNumThreads: 0 }, { intraOpNumThreads: 2 }];
  for (const [at, threads] of [3, 3, 2].entries())
    expect((await open(scaling(2), counts[at])).weft.threads).toBe(threads);
});

test('a count in env that is no whole number leaves the default', async () => {
  const { threads } = (await open(scaling(2))).weft;
  for (const count of [1.5, -1, null]) {
    env.wasm.numThreads = count;
    expect((await open(scaling(2))).weft.threads).toBe(threads);
  }
});

describe('the provider cpu', () => {
  const options = { executionProviders: [] };

  test('is native code where a C compiler is at hand', async ({ skip }) => {
    const native = await open(scaling(2), {
      executionProviders: ['native'],
      extra: { session: { disable_cpu_ep_fallback: 1 } },
    }).catch((error) => (process.env.CI === 'true' ? Promise.reject(error) : skip(error.message)));
    if (process.platform !== 'linux') skip('native code is the default only on Linux');
    const session = await open(scaling(2), options);
    expect([native.weft, session.weft]).toMatchObject([
      { target: 'llvm-cpu' },
      { target: 'llvm-cpu', wasCached: true },
    ]);
    expect(await resultOf(session)).toEqual([2, 4, 6]);
  });

  test('is Wasm, with no fuss, where none is', async () => {
    vi.stubEnv('PATH', setting.folder);
    expect((await open(scaling(2), options)).weft.target).toBe('wasm');
    expect(setting.messages).toEqual([]);
  });

  test.runIf(process.platform === 'linux')('is Wasm, with the reason, where it is broken', async () => {
    writeFileSync(join(setting.folder, 'gcc'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    vi.stubEnv('PATH', setting.folder);
    expect(await resultOf(await open(scaling(2), options))).toEqual([2, 4, 6]);
    expect(setting.messages).toEqual([expect.stringMatching(/runs on wasm, since llvm-cpu.*gcc does not work/s)]);
  });
});

test('a provider that is passed over draws a warning, unless the level forbids', async () => {
  await open(scaling(2), { executionProviders: ['webnn', 'wasm'], logSeverityLevel: 3 });
  await open(scaling(2), { executionProviders: ['wasm', 'dml'] });
  await open(scaling(2), { executionProviders: ['webgl', 'wasm'] });
  expect(setting.messages).toEqual([expect.stringContaining('[webgl] Weft has no such execution provider')]);
});

describe('a graph with an input of unknown rank', () => {
  test('is compiled once for each rank, from what `create` was given', async () => {
    env.logLevel = 'info';
    const [model, data] = [scaling(externalData({ location: 'w' }), null), Float32Array.of(2, 2, 2)];
    const session = await open(model, { externalData: [{ path: 'w', data: data.buffer }] });
    expect([session.weft, readdirSync(setting.cacheDir).length]).toEqual([undefined, 1]);
    model.fill(0);
    data.fill(0);
    const shapes = [[3], [1, 3], [3], [3, 1], [1, 3]];
    const results = await Promise.all(shapes.map((dims) => resultOf(session, oneTwoThree(dims))));
    expect(results.map((values) => values.at(-1) + values.length)).toEqual([9, 9, 9, 15, 9]);
    expect(setting.messages).toEqual(Array(2).fill(expect.stringContaining('newly compiled')));
  });

  test('still refuses at once a provider that is not there', async () => {
    await expect(open(scaling(2, null), { executionProviders: ['webnn'] })).rejects.toThrow('no available backend');
  });

  test('stays usable after a rank that it cannot have', async () => {
    const nodes = [node('y = Transpose(x)', { perm: [1, 0] })];
    const session = await open(writeModel({ inputs: { x: tensorType() }, outputs: { y: tensorType() }, nodes }));
    await expect(resultOf(session, oneTwoThree([3]))).rejects.toThrow(/<model>: error/);
    expect(await resultOf(session)).toEqual([1, 2, 3]);
  });
});

describe('a graph that needs a static size', () => {
  const integers = (values, dims) => new Tensor('int64', values, dims);
  const withList = (op, list) =>
    writeModel({
      inputs: { x: tensorType(['m', 'n']), list: tensorType(list, 7) },
      outputs: { y: tensorType() },
      nodes: [node(`y = ${op}(x, list)`)],
    });

  test('is compiled once for each length of its list, whatever the other sizes', async () => {
    env.logLevel = 'info';
    const session = await open(withList('ReduceSum', ['k']));
    const sums = async (dims, axes) => [...(await session.run({ x: oneTwoThree(dims), list: integers(axes) })).y.data];
    expect([await sums([1, 3], [0]), await sums([3, 1], [0]), await sums([3, 1], [0, 1])]).toEqual([
      [1, 2, 3],
      [6],
      [6],
    ]);
    expect(setting.messages).toHaveLength(2);
  });

  test('is compiled once for each length of its index vectors', async () => {
    env.logLevel = 'info';
    const session = await open(withList('GatherND', ['count', 'k']));
    const gather = async (list) => [...(await session.run({ x: oneTwoThree(), list })).y.data];
    expect([await gather(integers([0, 2], [1, 2])), await gather(integers([0, 1, 0, 0], [2, 2]))]).toEqual([
      [3],
      [2, 1],
    ]);
    expect(setting.messages).toHaveLength(1);
  });

  test('keeps only a few of its models, and gets the others back from the cache', async () => {
    const session = await open(withList('Reshape', ['k']));
    for (const [count, wasCached] of [...Array.from({ length: 9 }, (_, at) => [at, false]), [8, false], [0, true]]) {
      const dims = [3, ...Array(count).fill(1)];
      const { y } = await session.run({ x: oneTwoThree(), list: integers(dims) });
      expect([y.dims, session.weft.wasCached]).toEqual([dims, wasCached]);
    }
  });
});

test('a feed may be reused as soon as `run` has been called, even while others wait', async () => {
  const [session, x] = [await open(scaling(2)), oneTwoThree()];
  const runs = [1, 5, 7].map((value) => (x.data.fill(value), resultOf(session, x)));
  x.dispose();
  const releasing = session.release();
  expect((await Promise.all(runs)).map(([first]) => first)).toEqual([2, 10, 14]);
  await releasing;
  await expect(resultOf(session)).rejects.toThrow('the session has been released');
});

test('a tensor that is given for an output is filled', async () => {
  const x = oneTwoThree();
  await (await open(scaling(2))).run({ x }, { y: x });
  expect([...x.data]).toEqual([2, 4, 6]);
});

test("it takes tensors of onnxruntime-common's CommonJS build", async () => {
  const other = createRequire(import.meta.url)('onnxruntime-common');
  expect(other.Tensor).not.toBe(Tensor);
  expect(await resultOf(await open(scaling(2)), new other.Tensor('float32', [1, 2, 3], [1, 3]))).toEqual([2, 4, 6]);
});

test('dims that no longer fit the data are refused', async () => {
  const x = Object.assign(oneTwoThree(), { dims: [2, 3] });
  await expect(resultOf(await open(scaling(2)), x)).rejects.toThrow(
    "input 'x' has 12 bytes of data, but its dims [2, 3] need 24",
  );
});

test('any byte but 0 is true, and four-bit results are packed', async () => {
  expect(await resultOf(await open(cast(9, 1)), new Tensor('bool', Uint8Array.of(0, 2, 255)))).toEqual([0, 1, 1]);
  const { y } = await (await open(cast(3, 22))).run({ x: new Tensor('int8', [1, -1, -8]) });
  expect([y.type, y.dims, ...new Uint8Array(y.data.buffer)]).toEqual(['int4', [3], 0xf1, 0x08]);
});

test('a type that no Tensor holds is refused on creation', async () => {
  await expect(open(cast(1, 16))).rejects.toThrow("'y' is of bf16, which a Tensor can't hold");
  await expect(open(cast(8, 1))).rejects.toThrow("the input 'x'");
});

test('names may be anything', async () => {
  const inputs = { 'a,b=c': tensorType(['n,m']), shape: tensorType(['None']), data: tensorType([1]) };
  const nodes = [node('__proto__ = Add(shape, data)')];
  const model = writeModel({ inputs, outputs: { ['__proto__']: tensorType(), 'a,b=c': inputs['a,b=c'] }, nodes });
  const session = await open(model, { freeDimensionOverrides: { 'n,m': 3, None: 3 } });
  const results = await session.run({
    'a,b=c': oneTwoThree([3]),
    shape: oneTwoThree([3]),
    data: new Tensor('float32', [10]),
  });
  expect(Object.entries(results).map(([name, { data }]) => [name, ...data])).toEqual([
    ['__proto__', 11, 12, 13],
    ['a,b=c', 1, 2, 3],
  ]);
  expect(session).toBeInstanceOf(InferenceSession);
});

test('setting terminate ends the runs that have those options, running or waiting, and no others', async () => {
  const [bool, count, x] = [tensorType([], 9), tensorType([], 7), tensorType([1, 3])];
  const body = {
    inputs: { turn: count, goes: bool, v: x },
    outputs: { again: bool, next: x },
    nodes: [node('again = Identity(goes)'), node('next = Neg(v)')],
  };
  const nodes = [node('y = Loop(n, , x)', { body: { graph: body } })];
  const session = await open(writeModel({ inputs: { n: count, x }, outputs: { y: x }, nodes }));
  const feeds = (n: bigint) => ({ n: new Tensor('int64', [n], []), x: oneTwoThree() });
  const options: InferenceSession.RunOptions = {};
  const runs = [
    session.run(feeds(2n ** 60n), options),
    session.run(feeds(1n), ['y'], options),
    session.run(feeds(3n), {}),
  ];
  setTimeout(() => (options.terminate = true));
  const ended = { reason: { message: "the run was ended by its option 'terminate'" } };
  expect(await Promise.allSettled(runs)).toMatchObject([ended, ended, { status: 'fulfilled' }]);
  expect([...(await runs[2]).y.data]).toEqual([-1, -2, -3]);
});
