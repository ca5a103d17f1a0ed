import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tensorToNumbers } from '@weft/module-format';
import type { Instruction } from '@weft/module-format';
import { expect, onTestFinished, test } from 'vitest';
import { define, increment, moduleOf, none, one, run, start, testDriver, zero } from '../test/byte-device.ts';
import { readCommands } from './command-table.ts';
import { load } from './load.ts';

test('a plan is reused for equal shapes, and the cache is bounded', async () => {
  const { model, tables } = await start([define('step', increment(0))]);
  expect([await run(model, [1]), await run(model, [1, 2]), await run(model, [5])]).toEqual([[[2]], [[2, 3]], [[6]]]);
  expect(tables[2]).toBe(tables[0]);
  for (let size = 3; size < 100; size++) await model.run(new Uint8Array(size));
  await model.run([1]);
  expect(tables.at(-1)).not.toBe(tables[0]);
});

test("what a caller does to a model's signature changes no call", async () => {
  const { model } = await start([define('main', increment(0))]);
  Object.assign(model.signature.inputs[0].shape, [2]);
  expect(await run(model, [1, 2])).toEqual([[2, 3]]);
});

test('a buffer is updated in place only while nothing else refers to it', async () => {
  const alias: Instruction = { op: 'view', result: 1, source: 0, offset: zero };
  const { model, tables } = await start([define('main', [alias, ...increment(1), ...increment(1)], [0, 1])]);
  expect(await run(model, [1])).toEqual([[1], [3]]);
  expect([...readCommands(tables[0])].map(({ kind }) => kind)).toEqual(['copy', 'dispatch', 'dispatch']);
});

test('a global keeps its state between calls, and a store leaves an earlier load alone', async () => {
  const body: Instruction[] = [
    { op: 'load', result: 1, global: 0 },
    { op: 'store', global: 0, source: 0 },
  ];
  const { model } = await start([define('swap', body, [1])], [{ name: 'state', size: 1, contents: Uint8Array.of(7) }]);
  expect([await run(model, [1]), await run(model, [2]), await run(model, [3])]).toEqual([[[7]], [[1]], [[2]]]);
});

test('a long loop is flushed in several tables, and planned once', async () => {
  const loop = { body: increment(0), yields: none };
  const body: Instruction[] = [
    { op: 'const', result: 3, value: '100000' },
    { op: 'for', counter: 4, lower: zero, upper: 3, step: one, initial: none, loop, results: none },
  ];
  const { model, tables } = await start([define('main', body)]);
  for (const input of [0, 1]) expect(await run(model, [input])).toEqual([[(100000 + input) % 256]]);
  expect(tables.map((table) => tables.indexOf(table))).toEqual([0, 1, 0, 1]);
});

test('a call that reads back is planned afresh, and a failed check spoils no later call', async () => {
  const body: Instruction[] = [
    { op: 'read', result: 3, source: 0, size: 1 },
    { op: 'lt', result: 4, left: zero, right: 3 },
    { op: 'assert', condition: 4, message: '{0} is not positive', values: [3] },
  ];
  const { model } = await start([define('main', body)]);
  const outcomes = await Promise.allSettled([run(model, [1]), run(model, [255]), run(model, []), run(model, [2])]);
  expect(outcomes).toMatchObject([
    { value: [[1]] },
    { reason: { message: 'main: -1 is not positive' } },
    { reason: { message: 'main: bytes 0 to 1 lie outside a tensor of 0 bytes' } },
    { value: [[2]] },
  ]);
});

test('queued calls see their arguments as they were, and finish before disposal', async () => {
  const { model } = await start([define('main', increment(0))]);
  const input = Uint8Array.of(0);
  const calls = [10, 20, 30].map((value) => run(model, input.fill(value)));
  await model.dispose();
  expect(await Promise.all(calls)).toEqual([[[11]], [[21]], [[31]]]);
  expect(input[0]).toBe(30);
  await expect(model.run(input)).rejects.toThrow('main: the model has been disposed');
});

test('functions, devices and options that do not exist are named', async () => {
  const functions = [define('encode', []), define('decode', increment(0))];
  const { model } = await start(functions);
  expect((await model.call('decode', [1])).map(tensorToNumbers)).toEqual([[2]]);
  await expect(model.run([1])).rejects.toThrow("no function called 'main'; it has encode, decode");
  const bytes = moduleOf(functions);
  await expect(load(bytes)).rejects.toThrow('there is no driver for test');
  await expect(load(bytes, { device: 'cuda' })).rejects.toThrow("device 'cuda': it was compiled for test");
  await expect(load(bytes, { threads: 0 })).rejects.toThrow('threads must be a whole number');
});

const weight = new Uint8Array(2 << 20).fill(9, -1);
const lastWeight: Instruction[] = [
  { op: 'load', result: 1, global: 0 },
  { op: 'const', result: 3, value: String(weight.length - 1) },
  { op: 'view', result: 2, source: 1, offset: 3 },
];
const large = moduleOf([define('main', lastWeight, [2])], [{ name: 'weight', size: weight.length, contents: weight }]);
const runFrom = async (location: string | URL) => run(await load(location, { drivers: [testDriver()] }), [0]);

test.each([
  [16, []],
  [17, ['copy']],
])('a slice at byte %d is copied only if the device cannot bind it there', async (offset, commands) => {
  const slice: Instruction[] = [
    { op: 'load', result: 1, global: 0 },
    { op: 'const', result: 3, value: String(offset) },
    { op: 'const', result: 4, value: '1' },
    { op: 'view', result: 2, source: 1, offset: 3, size: 4 },
  ];
  const contents = Uint8Array.from({ length: 32 }, (_, at) => at);
  const module = moduleOf([define('main', slice, [2])], [{ name: 'weight', size: 32, contents }]);
  const tables: Uint32Array[] = [];
  expect(await run(await load(module, { drivers: [testDriver(tables, { bindingAlignment: 16 })] }), [0])).toEqual([
    [offset],
  ]);
  expect(tables.flatMap((table) => [...readCommands(table)].map(({ kind }) => kind))).toEqual(commands);
});

test('a module loads from a path or a file URL', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'weft-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'model.weft');
  await expect(runFrom(path)).rejects.toThrow(`${path}: cannot be read: no such file`);
  await expect(runFrom(folder)).rejects.toThrow(`${folder}: cannot be read`);
  await writeFile(path, large);
  expect([await runFrom(path), await runFrom(pathToFileURL(path))]).toEqual([[[9]], [[9]]]);
  await writeFile(path, large.with(-5, 1));
  await expect(runFrom(path)).rejects.toThrow(`${path}: the module is damaged`);
});

test('a module loads from a server, with or without ranges', async () => {
  const server = createServer(({ url, headers }, response) => {
    const [first, wanted] = headers.range?.match(/\d+/g)?.map(Number) ?? [];
    const last = url === '/capped' ? Math.min(wanted, first + 700_000) : wanted;
    if (url === '/missing') response.writeHead(404).end();
    else if (url === '/whole' || !headers.range) response.end(large);
    else {
      const total = url === '/unknown-size' ? '*' : large.length;
      response.writeHead(206, { 'Content-Range': `bytes ${first}-${last}/${total}` });
      response.end(large.subarray(first, url === '/cut' ? Math.min(last + 1, 1_500_001) : last + 1));
    }
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const path of ['/whole', '/ranges', '/unknown-size', '/capped']) {
    expect(await runFrom(origin + path)).toEqual([[9]]);
  }
  await expect(runFrom(`${origin}/cut`)).rejects.toThrow('the module is cut off');
  await expect(runFrom(`${origin}/missing`)).rejects.toThrow('the server answered 404');
});
