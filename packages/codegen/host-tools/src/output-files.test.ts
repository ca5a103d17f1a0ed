import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { replaceFile } from './output-files.ts';
import { removeFolder } from './temporary-folders.ts';
import { makeWorkFolder } from './work-folder.ts';

const WRITER = fileURLToPath(new URL('../test/writer.ts', import.meta.url));

let folder: string;
let file: string;
beforeEach(() => {
  folder = makeWorkFolder();
  file = join(folder, 'model.weft');
  fs.writeFileSync(file, 'first ');
});
afterEach(() => removeFolder(folder));

const write = (path: string, text: string) => replaceFile(path, [Buffer.from(text)]);
const textOf = (path: string) => fs.readFileSync(path, 'utf8');

/** In the shell's `script`, `"$@"` is the writer. */
function runWriter(task: string, path: string, script = 'exec "$@"'): Promise<{ stdout: string; signal?: string }> {
  const command = [process.execPath, '--import=tsx', '--conditions=weft-source', WRITER, task, path];
  return new Promise((resolve) =>
    execFile('sh', ['-c', script, 'sh', ...command], (error, stdout) => resolve({ stdout, signal: error?.signal })),
  );
}

test('a file keeps its permissions, whatever the umask', () => {
  fs.chmodSync(file, 0o666);
  write(file, 'second');
  expect([textOf(file), fs.statSync(file).mode & 0o777]).toEqual(['second', 0o666]);
});

test('a link stays a link, even one that leads nowhere yet', () => {
  for (const target of ['model.weft', 'new.weft']) {
    const link = join(folder, `to-${target}`);
    fs.symlinkSync(target, link);
    write(link, 'second');
    expect([fs.readlinkSync(link), textOf(join(folder, target))]).toEqual([target, 'second']);
  }
});

test('the longest name works, and a failure names the path', () => {
  const long = join(folder, 'é'.repeat(127));
  write(long, 'second');
  expect(textOf(long)).toBe('second');
  expect(() => write(join(file, 'inner'), '')).toThrow(`cannot write ${join(file, 'inner')}: not a directory`);
  expect(() => write(folder, '')).toThrow(`cannot write ${folder}: illegal operation on a directory`);
});

test('a kill leaves the earlier file whole', async () => {
  expect((await runWriter('killed', file)).signal).toBe('SIGKILL');
  expect(textOf(file)).toBe('first ');
});

test('a write or an append that does not fit leaves the earlier file, and nothing else', async () => {
  const { stdout } = await runWriter('overflow', file, 'ulimit -f 200; exec "$@"');
  expect(stdout).toBe(`cannot write ${file}: file too large\n`.repeat(2));
  expect([textOf(file), fs.readdirSync(folder)]).toEqual(['first ', ['model.weft']]);
});

test('/dev/stdout is written to, whether it is a pipe or a file', async () => {
  expect((await runWriter('print', '/dev/stdout', `"$@" >> '${file}'; "$@" | cat`)).stdout).toBe('second third');
  expect(textOf(file)).toBe('first second third');
});

test('Ctrl-C removes a temporary folder, and still ends the process', async () => {
  expect((await runWriter('interrupted', folder)).signal).toBe('SIGINT');
  expect(fs.existsSync(folder)).toBe(false);
});

test('processes that share a cache never see half an entry', async () => {
  const runs = await Promise.all([runWriter('share', folder), runWriter('share', folder)]);
  expect(runs.map(({ stdout }) => stdout)).toEqual(['0\n', '0\n']);
  expect(fs.readdirSync(folder)).toEqual([`${'0'.repeat(64)}.entry`, 'model.weft']);
});
