// Loading and running llvm-cpu modules: trust, other machines, the event loop, and what a model holds.
import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { platform } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { tensorFromValues, type CodeVariant } from '@weft/module-format';
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { bundleScript } from '../test/bundled-script.ts';
import { altered, build, DOUBLE, NATIVE, sines, temporaryFolder } from '../test/native.ts';
import { compile, createSession, load, nativeDriver, tensorToNumbers, type LoadOptions, type Model } from './index.ts';

beforeEach((context) => skipWithoutCompiler(context));
afterEach(() => void vi.unstubAllEnvs());

async function open(module: Uint8Array, options: LoadOptions = { drivers: [nativeDriver] }): Promise<Model> {
  const model = await load(module, options);
  onTestFinished(() => model.dispose());
  return model;
}

const withWasm = () => createSession([`${NATIVE},wasm`]).compile(DOUBLE);

test('a stored module runs natively only on request', async () => {
  const [alone, both] = [await build(DOUBLE), await withWasm()];
  await expect(open(alone, {})).rejects.toThrow('native code runs in no sandbox; if you trust the module');
  const cautious = await open(both, {});
  expect([cautious.device, cautious.notes[0]]).toEqual(['wasm', expect.stringMatching(/^passed over native: native/)]);
  for (const options of [
    { trusted: true },
    { device: 'native' },
    { device: 'llvm-cpu' },
    { device: 'native://0' },
    { drivers: [nativeDriver] },
  ]) {
    expect(await open(both, options)).toMatchObject({ device: 'native', target: 'llvm-cpu' });
  }
});

test.each<[string, (code: CodeVariant) => Partial<CodeVariant>, string]>([
  ['features', ({ features }) => ({ features: [...features, 'avx1024'] }), 'needs avx1024, which this CPU lacks'],
  ['system', ({ features }) => ({ features: features.with(0, 'aix') }), ' aix, but this is '],
  ['sanitiser', ({ features }) => ({ features: [...features, 'asan'] }), 'Node must preload'],
  ['format', () => ({ bytes: new Uint8Array(100) }), 'cannot load the native code from'],
])('code with the wrong %s is refused by name, or gives way to another target', async (_, change, message) => {
  const module = await altered(await withWasm(), (code) => ({ ...code, ...change(code) }));
  await expect(open(module, { device: 'native' })).rejects.toThrow(message);
  const model = await open(module);
  expect([model.device, model.notes[0]]).toEqual(['wasm', expect.stringContaining(message)]);
  expect(tensorToNumbers((await model.run([1, 2]))[0])).toEqual([2, 4]);
});

test('loading leaves no file, and says so if it can make none', async () => {
  const [module, folder] = [await build(DOUBLE), temporaryFolder()];
  vi.stubEnv('TMPDIR', folder);
  await open(module);
  expect(readdirSync(folder)).toEqual([]);
  vi.stubEnv('TMPDIR', join(folder, 'absent'));
  await expect(open(module)).rejects.toThrow('set TMPDIR to a writable folder that is not mounted noexec');
});

test('results do not depend on the threads, and models share no state', async () => {
  const [module, x] = [await build(sines(101)), Array.from({ length: 101 }, (_, at) => at / 64)];
  const settings = [1, 2, 5].flatMap((threads) => [true, false].map((inline) => ({ threads, inline })));
  const models = await Promise.all(
    settings.map((each) => open(module, { device: 'native', parallelThreshold: 0, ...each })),
  );
  expect(models).toMatchObject(settings);
  const [first, ...others] = await Promise.all(models.map((model) => model.run(x)));
  expect(first[0].data[64]).toBeCloseTo(
    x.reduce((sum, each) => sum + Math.sin(each), 0),
    3,
  );
  for (const results of others) expect(results).toEqual(first);
});

test.each([
  ['a tiny call', undefined, 7, true],
  ['a first call that might be long', undefined, 1024, false],
  ['a tiny call that may not be inline', false, 7, false],
  ['a larger call that must be', true, 1024, true],
])('whether %s ends before the event loop goes on', async (_, inline, n, endsAtOnce) => {
  const model = await open(await build(sines(n)), { device: 'native', threads: 1, inline });
  let hasEnded = false;
  const call = model.run(new Float32Array(n)).then(() => (hasEnded = true));
  for (let microtask = 0; microtask < 100; microtask++) await undefined;
  expect([hasEnded, model.inline]).toEqual([endsAtOnce, endsAtOnce]);
  await call;
});

test('dispose lets a running call finish, and may be repeated', async () => {
  const [model, x] = [
    await open(await build(sines(1024)), { device: 'native', threads: 2, inline: false }),
    new Float32Array(1024),
  ];
  const [[result]] = await Promise.all([model.run(x), model.dispose(), model.dispose()]);
  expect(result.data).toEqual(x);
  await expect(model.run(x)).rejects.toThrow('the model has been disposed');
});

test.each([true, false])('state, device tensors, traces and assertions work with inline %s', async (inline) => {
  const type = 'tensor<2xf32>';
  const source = `util.global private mutable @total = #flow.parameter.named<"start"> : ${type}
    func.func @main(%x: ${type}, %holds: i1) -> (${type} {weft.mutates = 0 : i64}) {
      cf.assert %holds, "must be true"
      %old = util.global.load @total : ${type}
      %new = stablehlo.add %old, %x : ${type}
      flow.tensor.trace "total" = [%new : ${type}]
      util.global.store %new, @total : ${type}
      return %new : ${type}
    }`;
  const [parameters, traces] = [{ start: tensorFromValues('f32', [2], [10, 20]) }, new Array<number[]>()];
  const onTrace: LoadOptions['onTrace'] = (_, [total]) => void traces.push(tensorToNumbers(total));
  const model = await open(await build(source), { device: 'native', inline, parameters, onTrace });
  const x = await model.upload({ type: 'f32', shape: [2], data: [1, 2] });
  await model.run(x, true);
  await expect(model.run(x, false)).rejects.toThrow('must be true');
  await model.run(x, true);
  expect([...traces, tensorToNumbers(await x.read())]).toEqual([
    [11, 22],
    [22, 44],
    [22, 44],
  ]);
});

test('a buffer of 2 GiB is refused, and the model goes on', async () => {
  const source = `func.func @main(%shape: tensor<1xi32>) -> tensor<?xf32> {
    %all = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
    return %all : tensor<?xf32>
  }`;
  const model = await compile(source, { flags: [NATIVE] });
  onTestFinished(() => model.dispose());
  await expect(model.run([2 ** 29])).rejects.toThrow("2147483648 bytes, but this device's kernels can address only");
  expect(tensorToNumbers((await model.run([3]))[0])).toEqual([0, 1, 2]);
});

describe.runIf(platform() === 'linux')('in a process of its own, bundled', () => {
  test('a model gives back all it took, however it ends, and never holds the process', async () => {
    const folder = temporaryFolder();
    const [script, module] = [join(folder, 'script.mjs'), join(folder, 'sines.weft')];
    await bundleScript('native-lifetimes.ts', script);
    writeFileSync(module, await build(sines(1024)));
    const run = (NODE_PATH: string, ...more: string[]) =>
      promisify(execFile)(process.execPath, ['--expose-gc', script, module, ...more], {
        env: { ...process.env, NODE_PATH },
        timeout: 60_000,
      });

    await expect(run('')).rejects.toThrow('native code needs the package koffi');
    const withKoffi = fileURLToPath(new URL('../../drivers/native/node_modules', import.meta.url));
    const { stdout } = await run(withKoffi);
    const nothing = { threads: 0, descriptors: 0, libraries: 0, memories: 0 };
    expect(JSON.parse(stdout)).toEqual({
      loaded: { threads: 3, descriptors: 2, libraries: 1, memories: 1 },
      runningWhileIdle: 0,
      disposed: nothing,
      dropped: nothing,
      terminated: nothing,
    });

    writeFileSync(module, await build(sines(2 ** 22)));
    await run(withKoffi, 'exit');
  });
});
