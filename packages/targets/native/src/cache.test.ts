import {
  chmodSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Options } from '@weft/ir-core';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BuildCache, keyOf } from './cache.ts';
import { nativeOptions } from './flags.ts';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'weft-test-'))));
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function open(place = folder, ...flags: string[]): BuildCache {
  const options = new Options(nativeOptions);
  options.setFlags([`--iree-llvmcpu-cache-dir=${place}`, ...flags]);
  return new BuildCache(options);
}

const fileOf = (key: string) => join(folder, `${key}.weft-object`);
const [FIRST, SECOND, BYTES] = [keyOf('first'), keyOf('second'), Buffer.from([1, 2, 3])];

test('a later build finds what an earlier one kept', () => {
  open().put(FIRST, BYTES);
  expect([open().get(FIRST), open().get(SECOND)]).toEqual([BYTES, undefined]);
});

test('a key tells where one part ends and the next begins', () => {
  expect(new Set([keyOf('a', 'b'), keyOf('ab'), keyOf(['a', 'b']), keyOf(['a'], 'b')]).size).toBe(4);
});

test.each<[string, (entry: Buffer) => Uint8Array]>([
  ['empty', (entry) => entry.subarray(0, 0)],
  ['cut short', (entry) => entry.subarray(0, -1)],
  ['altered', (entry) => entry.with(-1, 7)],
  ["another key's", () => readFileSync(fileOf(SECOND))],
])('an entry that is %s is a miss, and is replaced', (_, damage) => {
  const cache = open();
  for (const key of [FIRST, SECOND]) cache.put(key, BYTES);
  writeFileSync(fileOf(FIRST), damage(readFileSync(fileOf(FIRST))));
  expect(cache.get(FIRST)).toBeUndefined();
  cache.put(FIRST, BYTES);
  expect(cache.get(FIRST)).toEqual(BYTES);
});

test("the usual folder is in the user's cache, and private", () => {
  vi.stubEnv('XDG_CACHE_HOME', folder);
  open('').put(FIRST, BYTES);
  expect(readdirSync(join(folder, 'weft'))).toHaveLength(1);
  expect(statSync(join(folder, 'weft')).mode & 0o777).toBe(0o700);
});

test('a folder that others can write to is neither read nor written', () => {
  open().put(FIRST, BYTES);
  chmodSync(folder, 0o777);
  const cache = open();
  cache.put(SECOND, BYTES);
  expect([cache.get(FIRST), readdirSync(folder).length]).toEqual([undefined, 1]);
  expect(cache.fault).toBe(`other users can write to ${folder}`);
});

test('trimming drops what was used longest ago and the drafts of killed builds, and no file of anyone else', () => {
  const cache = open(folder, '--iree-llvmcpu-cache-size=1');
  const keys = ['a', 'b', 'c'].map((name) => keyOf(name));
  const strangers = [join(folder, 'notes.txt'), `${fileOf(FIRST)}.0123abcd.tmp`];
  for (const file of strangers) writeFileSync(file, new Uint8Array(400_000));
  for (const key of keys) cache.put(key, new Uint8Array(400_000));
  [...strangers, ...keys.map(fileOf)].forEach((file, age) => utimesSync(file, age, age));
  cache.get(keys[0]);
  cache.trim();
  expect(readdirSync(folder).sort()).toEqual([`${keys[0]}.weft-object`, `${keys[2]}.weft-object`, 'notes.txt'].sort());
});
