// What a generated module does when it is imported.
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { builtInDrivers, createSession, type LoadProgress } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { writeParameters } from '@weft/tensor-io';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  AWKWARD_FUNCTIONS,
  AWKWARD_NAMES,
  awkwardModule,
  FUNCTIONS,
  scaling,
  temporaryFolder,
} from '../test/models.ts';
import { createEsModule, writeEsModule, type ParameterFile } from './index.ts';

async function generate(module: Uint8Array, parameters?: ParameterFile) {
  const folder = temporaryFolder();
  const { files, notes } = await createEsModule(module, { parameters });
  await writeEsModule(folder, files);
  const { load } = await import(pathToFileURL(join(folder, 'index.js')).href);
  return { load, folder, files, notes, weights: join(folder, [...files.keys()][0]) };
}

const compile = (source: string, ...flags: string[]) => createSession(flags).compile(source);
const functions = await compile(FUNCTIONS);
const ones = { x: new Float32Array(8).fill(1) };
const SCALE = [1, 2, 3, 4, 5, 6, 7, 8];

describe('calls', () => {
  test('take and give tensors by name, with dynamic dims', async () => {
    const model = await (await generate(functions)).load();
    const ids = { shape: [1, 2], data: BigInt64Array.of(5n, 6n) };
    expect(await model.run({ ids, x: Float32Array.of(1, 2, 3, 4) })).toEqual({
      doubled: { type: 'f32', shape: [2, 2], data: Float32Array.of(2, 4, 6, 8) },
      same: { type: 'i64', ...ids },
    });
    expect((await model.call('seven')).output0.data).toEqual(Int32Array.of(7));
    await model.dispose();
    await expect(model.call('seven')).rejects.toThrow('disposed');
  });

  test('update, keep and donate tensors', async () => {
    const model = await (await generate(functions)).load();
    const calls = Int32Array.of(4);
    expect([await model.call('count', { calls }), calls[0]]).toEqual([{}, 5]);

    const first = await model.upload({ type: 'f32', shape: [2], data: [1, 2] });
    const { output0: second } = await model.call('step', { input0: first, input1: 10 }, { keep: ['output0'] });
    expect([...(await second.read()).data]).toEqual([11, 12]);
    await expect(first.read()).rejects.toThrow('was donated');

    const x = await model.upload({ type: 'f32', shape: [1, 2], data: [1, 2] });
    const { doubled, same } = await model.run({ x, ids: [[3n]] }, { keep: ['doubled'], donate: ['x'] });
    expect([...(await doubled.read()).data, ...same.data]).toEqual([2, 4, 3n]);
    await expect(x.read()).rejects.toThrow('was donated');
  });

  test('say what is wrong with them', async () => {
    const { load } = await generate(functions);
    const [model, inputs] = [await load(), { x: [1, 2], ids: [[1]] }];
    await expect(model.run({ x: [1, 2] })).rejects.toThrow("main: the input 'ids' is missing");
    await expect(model.run({ ...inputs, y: 1 })).rejects.toThrow("no input is called 'y'; the inputs are 'x', 'ids'");
    await expect(model.run(new Float32Array(2))).rejects.toThrow('the inputs go by name');
    await expect(model.run({ ...inputs, x: new Int32Array(2) })).rejects.toThrow('pass Float32Array data');
    await expect(model.run(inputs, { keep: ['x'] })).rejects.toThrow("no output is called 'x'");
    await expect(model.run(inputs, { kept: [] })).rejects.toThrow("there is no option 'kept'");
    await expect(model.call('other')).rejects.toThrow("no function called 'other'");
    await expect(model.run(inputs, null)).rejects.toThrow('the options must be an object with any of keep, donate');
    await expect(model.run(inputs, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
    await expect(load({ signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
    await expect(load({ onProgress: 'x' })).rejects.toThrow("onProgress must be a function, but is 'x'");
    await expect(load({ thread: 2 })).rejects.toThrow("there is no option 'thread'");
    await expect(load('model.weft')).rejects.toThrow('the options must be an object with any of onProgress');
  });
});

test('names from the model stay text', async () => {
  const { load, files } = await generate(await awkwardModule());
  const model = await load();
  const inputs = Object.fromEntries(AWKWARD_NAMES.map(([, key], at) => [key, [at]]));
  const expected = AWKWARD_NAMES.map(([name, key], at) => [key === name ? key : key.replace('input', 'output'), at]);
  for (const name of AWKWARD_FUNCTIONS) {
    const results: Record<string, { data: Int32Array }> = await model.call(name, inputs);
    expect(Object.getPrototypeOf(results)).toBe(Object.prototype);
    expect(new Map(Object.entries(results).map(([key, { data }]) => [key, data[0]]))).toEqual(new Map(expected as []));
  }
  expect('escaped' in globalThis).toBe(false);
  for (const name of ['index.js', 'index.d.ts']) expect(files.get(name)).not.toMatch(/<\/script|[^\n -~]|@deprecated/);
});

describe('the weights', () => {
  test('may be given as a path, a URL, bytes or a Blob, when they are not in their place', async () => {
    const { load, folder, weights } = await generate(functions);
    const [bytes, moved] = [readFileSync(weights), join(folder, 'moved')];
    writeFileSync(moved, bytes);
    rmSync(weights);
    await expect(load()).rejects.toThrow(/no such file\nnote: .*esbuild.*\nnote: .*load\(\{ weights: url \}\)/);
    for (const given of [moved, pathToFileURL(moved), bytes, new Blob([bytes])]) {
      expect((await load({ weights: given })).device).toBe('wasm');
    }
  });

  test("must not be a server's fallback page, or another compilation's", async () => {
    const { load, weights } = await generate(functions);
    writeFileSync(weights, '\n<!DOCTYPE html><title>App</title>');
    await expect(load()).rejects.toThrow('is a web page');
    await expect(load({ weights: await compile(scaling()) })).rejects.toThrow('not the file that was compiled with');
  });

  test('load from a server that compresses them and states no size', async () => {
    const { load } = await generate(functions);
    const server = createServer((_, response) =>
      response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(functions)),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const reports: LoadProgress[] = [];
    const weights = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    await load({ weights, onProgress: (each: LoadProgress) => reports.push(each) });
    expect([reports[0].loaded, reports.at(-1)?.loaded]).toEqual([0, reports[0].total]);
  });
});

describe('parameters', () => {
  const fileOf = (key: string, values: number[]) =>
    new Blob(writeParameters('safetensors', [[key, tensorFromValues('f32', [values.length], values)]]) as BlobPart[]);
  const tens = new Array<number>(8).fill(10);

  async function exported(source: string, flag: string, scope?: string) {
    let parameters: ParameterFile | undefined;
    const module = await createSession([`--iree-parameter-export=${flag}`]).compile(source, {
      onParameters: (name, contents) => void (parameters = { name, scope, contents }),
    });
    return generate(module, parameters);
  }

  test.for([['w.safetensors'], ['model=w.irpa', 'model']])(
    'exported to %s load, or are replaced',
    async ([flag, scope]) => {
      const { load, notes } = await exported(scaling(), flag, scope);
      expect([notes, [...(await (await load()).run(ones)).y.data]]).toEqual([[], SCALE]);
      const other = await load({ parameters: fileOf('constant_0', tens) });
      expect([...(await other.run(ones)).y.data]).toEqual(tens);
      await expect(load({ parameters: fileOf('misspelt', tens) })).rejects.toThrow('is missing');
    },
  );

  test('that the folder lacks must be given', async () => {
    const source = scaling({ external: true });
    for (const { load, notes } of [await generate(await compile(source)), await exported(source, 'm=w.irpa', 'm')]) {
      expect(notes).toEqual([expect.stringContaining('external parameters')]);
      await expect(load()).rejects.toThrow("needs the parameter 'extra::bias'");
      const model = await load({ parameters: { extra: fileOf('bias', tens) } });
      expect([...(await model.run(ones)).y.data]).toEqual(SCALE.map((each) => each + 10));
    }
  });

  test('are checked before they are shipped', async () => {
    const module = await compile(scaling({ external: true }));
    const shipping = (name: string, contents: Blob) => createEsModule(module, { parameters: { name, contents } });
    await expect(shipping('w.safetensors', fileOf('bias', [1]))).rejects.toThrow('must be 8xf32');
    await expect(shipping('../w.safetensors', fileOf('bias', tens))).rejects.toThrow('must hold only letters');
  });
});

test('a folder holds only the drivers that its targets need, and says what else they do', async () => {
  const scriptsOf = (files: ReadonlyMap<string, unknown>) => [...files.keys()].filter((name) => name.endsWith('.js'));
  expect(scriptsOf((await createEsModule(functions)).files)).toEqual(['runtime.js', 'index.js']);
  const { load, files, notes } = await generate(await compile(scaling(), '--iree-hal-target-backends=webgpu,vmvx'));
  expect(scriptsOf(files)).toEqual(['runtime.js', 'webgpu.js', 'index.js']);
  expect(notes).toEqual([expect.stringContaining('package webgpu'), expect.stringContaining('vmvx has no driver')]);
  const model = await load({ device: 'vmvx', drivers: builtInDrivers });
  expect([...(await model.run(ones)).y.data]).toEqual(SCALE);
});
