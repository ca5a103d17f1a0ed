import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@weft/esm/testing';
import { expect, test } from 'vitest';
import { node } from './commands.ts';
import { workspaceRoot } from './workspace.ts';

test('set-up starts afresh only where npm has installed', async () => {
  const folder = temporaryFolder();
  const modules = join(folder, 'node_modules');
  const clear = () => node([join(workspaceRoot, 'tools/release/clear-npm-tree.js')], folder);
  mkdirSync(join(modules, '.pnpm'), { recursive: true });
  await clear();
  expect(existsSync(modules)).toBe(true);
  writeFileSync(join(modules, '.package-lock.json'), '{}');
  await clear();
  expect(existsSync(modules)).toBe(false);
});
