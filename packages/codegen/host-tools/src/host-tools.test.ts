import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  inParallel,
  locate,
  makeWorkFolder,
  removeFolder,
  run,
  runOnFiles,
  ToolChooser,
  ToolFailure,
  versionedClangs,
} from './index.ts';

const NODE = process.execPath;

let folder: string;
beforeEach(() => void (folder = makeWorkFolder()));
afterEach(() => {
  vi.unstubAllEnvs();
  removeFolder(folder);
});

function file(name: string, contents = ''): string {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

test('programs are found in absolute folders of the path, and clangs by their version', () => {
  for (const name of ['clang-9', 'clang-22', 'clang-19', 'clang-format']) file(name);
  mkdirSync(join(folder, 'clang'));
  vi.stubEnv('PATH', relative('.', folder));
  expect([locate('clang-9'), versionedClangs()]).toEqual([[], []]);
  vi.stubEnv('PATH', [join(folder, 'absent'), folder].join(delimiter));
  expect([locate('clang-9'), locate('clang')]).toEqual([[join(folder, 'clang-9')], []]);
  expect(versionedClangs()).toEqual(['clang-22', 'clang-19', 'clang-9']);
});

test('no shell reads the arguments', async () => {
  expect(await run(NODE, ['-p', 'process.argv[1]', '$HOME; `id` *'])).toBe('$HOME; `id` *\n');
});

test.each([
  ['for (let i = 0; i < 99; i++) console.error(i); process.exitCode = 1', /^0\n1\n[^]*\n11$/],
  ['process.exit(3)', /^it exited with status 3$/],
  ['process.kill(process.pid, "SIGKILL")', /^it was ended by SIGKILL$/],
  ['0', /^it wrote no output$/],
])('a tool that does `%s` fails with its first messages, and leaves nothing behind', async (script, message) => {
  const work = join(folder, 'work');
  mkdirSync(work);
  vi.stubEnv('TMPDIR', work);
  await expect(runOnFiles(NODE, ['-e', script], { in: 'text' }, 'out')).rejects.toThrow(message);
  expect(readdirSync(work)).toEqual([]);
});

test('files go in and come out', async () => {
  const bytes = await runOnFiles(NODE, ['-e', 'fs.copyFileSync("in", "out")'], { in: Uint8Array.of(0, 255) }, 'out');
  expect([...bytes]).toEqual([0, 255]);
});

test('parallel work starts with the largest, keeps its order, and stops after a failure', async () => {
  const items = Array.from({ length: 3 * availableParallelism() }, (_, at) => at);
  const started: number[] = [];
  const work = (failing?: number) => async (item: number) => {
    started.push(item);
    await setImmediate();
    if (item === failing) throw new Error('broken');
    return item + 1;
  };
  expect(await inParallel(items, Number, work())).toEqual(items.map((item) => item + 1));
  expect(started.splice(0)).toEqual(items.toReversed());
  await expect(inParallel(items, Number, work(items.at(-1)))).rejects.toThrow('broken');
  expect(started).toHaveLength(availableParallelism());
});

test('the first tool that works is chosen, and is tried again only when it or the purpose changes', async () => {
  const [bad, good] = [file('bad'), file('good')];
  symlinkSync(bad, join(folder, 'alias'));
  const tried: string[] = [];
  const attempt = async (path: string) => {
    tried.push(path);
    if (path === good) return path;
    throw new ToolFailure('too old');
  };
  const chooser = new ToolChooser<string>();
  const choose = (paths: string[], purpose = '') =>
    chooser.choose({ paths, purpose, attempt, fault: 'no tool', advice: ['install one'] });

  await expect(choose([bad])).rejects.toThrow(/no tool\nnote: .*bad does not work: too old\nnote: install one/);
  expect(await choose([bad, join(folder, 'alias'), good])).toBe(good);
  await choose([good]);
  expect(tried.splice(0)).toEqual([bad, bad, good]);
  await choose([good], 'another chip');
  await choose([file('good', 'a newer version')]);
  expect(tried).toEqual([good, good]);
});
