import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Program } from './programs.ts';
import { storeProgram } from './store-program.ts';

function program(op: string): Program {
  const source = `func.func @main(%x: tensor<i32>) -> tensor<i32> {
    %y = stablehlo.${op} %x, %x : tensor<i32>
    return %y : tensor<i32>
  }`;
  return { name: 'one-op', source, targets: ['vmvx'], calls: [['main', 'i32=3']] };
}

test('a stored program is replaced only on request, and never once a release has it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'weft-stored-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd: folder });
  const stored = () => JSON.parse(readFileSync(join(folder, 'one-op/calls.json'), 'utf8'))[0].expected.results;
  git('init', '--quiet');

  await storeProgram(program('add'), folder, false);
  expect(await storeProgram(program('multiply'), folder, false)).toBe(false);
  expect(stored()).toEqual(['i32 [] 6']);
  await storeProgram(program('multiply'), folder, true);
  expect(stored()).toEqual(['i32 [] 9']);

  git('add', '.');
  git('commit', '--quiet', '--no-gpg-sign', '--message=Release');
  git('tag', '--no-sign', 'v1.0.0');
  await expect(storeProgram(program('add'), folder, true)).rejects.toThrow('was released in v1.0.0');
  expect(stored()).toEqual(['i32 [] 9']);
});
