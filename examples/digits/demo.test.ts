import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('the demo classifies the held-out digits as JAX does', () => {
  const args = ['--import=tsx', '--conditions=weft-source', fileURLToPath(new URL('./demo.ts', import.meta.url))];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toContain('99.2% (357 of 360 held-out images)');
  expect(stdout).toContain('agrees on all 3600 probabilities');
});
