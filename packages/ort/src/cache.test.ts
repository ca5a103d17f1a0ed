import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { externalData } from '@weft/input-onnx/testing';
import { expect, test, vi } from 'vitest';
import { open, resultOf, scaling, useFreshSetting } from '../test/setting.ts';
import { env } from './index.ts';

const setting = useFreshSetting();

const entries = () => readdirSync(setting.cacheDir).map((name) => join(setting.cacheDir, name));

async function expectStart(model, wasCached, factor, options) {
  const session = await open(model, options);
  expect([session.weft.wasCached, ...(await resultOf(session))]).toEqual([wasCached, factor, 2 * factor, 3 * factor]);
}

test('a module is found by its content, wherever that is', async () => {
  const path = join(setting.folder, 'a model.onnx');
  writeFileSync(path, scaling(2));
  await expectStart(path, false, 2);
  for (const source of [path, pathToFileURL(path), scaling(2), new Blob([scaling(2)])])
    await expectStart(source, true, 2);
  writeFileSync(path, scaling(5));
  await expectStart(path, false, 5);
  await expectStart(scaling(2), true, 2);
});

test('every byte of the external data counts, and it is found beside the model', async () => {
  const [path, offset] = [join(setting.folder, 'model.onnx'), 9 << 20];
  writeFileSync(path, scaling(externalData({ location: 'data/w.bin', offset })));
  mkdirSync(join(setting.folder, 'data'));
  for (const [factor, wasCached] of [
    [2, false],
    [3, false],
    [2, true],
  ]) {
    writeFileSync(join(setting.folder, 'data/w.bin'), new Float32Array(offset / 4 + 3).fill(factor, offset / 4));
    await expectStart(path, wasCached, factor);
  }
});

test('flags and fixed dims count, but threads do not', async () => {
  await expectStart(scaling(2), false, 2);
  await expectStart(scaling(2), true, 2, { intraOpNumThreads: 2, freeDimensionOverrides: { other: 4 } });
  await expectStart(scaling(2), false, 2, { freeDimensionOverrides: { n: 1 } });
  env.weft.flags = ['--iree-opt-level=O0'];
  await expectStart(scaling(2), false, 2);
  await expectStart(scaling(2), true, 2);
});

test.each([
  ['emptied', (file) => truncateSync(file)],
  ['cut off', (file) => truncateSync(file, statSync(file).size - 1)],
  ['replaced by text', (file) => writeFileSync(file, 'null')],
  ['changed in a name', (file) => writeFileSync(file, readFileSync(file, 'latin1').replace('"y"', '"z"'), 'latin1')],
  [
    'changed in a weight',
    (file) => writeFileSync(file, readFileSync(file, 'latin1').replace('\0\0\xe0@', '\0\0\xe0A'), 'latin1'),
  ],
])('entries that are %s are made again', async (_, damage) => {
  const model = scaling({ 9: new Uint8Array(Float32Array.of(7, 8, 9).buffer) });
  await open(model);
  entries().forEach((file) => damage(file));
  for (const wasCached of [false, true]) {
    const session = await open(model);
    expect([session.weft.wasCached, ...(await resultOf(session))]).toEqual([wasCached, 7, 16, 27]);
  }
  expect(setting.messages).toEqual([]);
});

test('a folder that cannot be made costs a compile, and one warning', async () => {
  writeFileSync(setting.cacheDir, '');
  await expectStart(scaling(2), false, 2);
  await expectStart(scaling(2), false, 2);
  expect(setting.messages).toEqual([expect.stringMatching(/can't be cached.*cache/)]);
});

test.skipIf(process.platform === 'win32')('a folder that others can write is not read', async () => {
  await expectStart(scaling(2), false, 2);
  chmodSync(setting.cacheDir, 0o777);
  await expectStart(scaling(2), false, 2);
  expect(setting.messages).toEqual([expect.stringContaining('other users can write')]);
});

test('it can be turned off', async () => {
  env.weft.cache = false;
  await expectStart(scaling(2), false, 2, { executionProviders: ['cpu'] });
  await expectStart(scaling(2), false, 2);
  expect(readdirSync(setting.folder)).toEqual([]);
});

test('it keeps within its size, and leaves other files alone', async () => {
  await open(scaling(2));
  env.weft.cacheSize = 1.5 * entries().reduce((sum, file) => sum + Math.max(statSync(file).size, 4096), 0);
  writeFileSync(join(setting.cacheDir, 'notes.weft-ort'), new Uint8Array(1 << 20));
  for (const factor of [3, 4]) await expectStart(scaling(factor), false, factor);
  await expectStart(scaling(4), true, 4);
  await expectStart(scaling(2), false, 2);
  expect(readdirSync(setting.cacheDir)).toContain('notes.weft-ort');
});

test('sessions that are made at once share it', async () => {
  await Promise.all([2, 2, 3].map((factor) => expectStart(scaling(factor), expect.any(Boolean), factor)));
  await expectStart(scaling(2), true, 2);
  expect(entries()).toHaveLength(4);
});

test('bytes that the caller changes during `create` are not cached as what they were', async () => {
  const [model, data] = [scaling(externalData({ location: 'w' })), new Float32Array(3).fill(2)];
  const options = { externalData: [{ path: 'w', data: data.buffer }] };
  const digest = crypto.subtle.digest.bind(crypto.subtle);
  const hashing = vi.spyOn(crypto.subtle, 'digest').mockImplementation((algorithm, bytes) => {
    return digest(algorithm, bytes).finally(() => bytes.buffer === data.buffer && data.fill(5));
  });
  await expectStart(model, false, 5, options).finally(() => hashing.mockRestore());
  expect(setting.messages).toEqual([expect.stringContaining('changed before it had finished')]);
  data.fill(2);
  await expectStart(model, false, 2, options);
});
