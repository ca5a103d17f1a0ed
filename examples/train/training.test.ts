import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { compile } from '@weft/api';
import { readNpz } from '@weft/tensor-io';
import { expect, test, vi } from 'vitest';
import { train } from './training.ts';

test('the command trains as JAX does', () => {
  const args = ['--import=tsx', '--conditions=weft-source', fileURLToPath(new URL('main.ts', import.meta.url))];
  const [, ...rows] = execFileSync(process.execPath, args, { encoding: 'utf8' }).trim().split('\n');
  const epochs = rows.map((row) => row.trim().split(/\s+/).map(parseFloat));
  expect(epochs).toHaveLength(20);
  // As export.py prints them.
  expect(epochs[0]).toEqual([1, expect.closeTo(0.983608, 4), 92.5]);
  expect(epochs[19]).toEqual([20, expect.closeTo(0.016768, 4), 96.7]);
});

test('each step uses up the state, and gives back only the loss', async ({ onTestFinished }) => {
  const model = await compile(new URL('training.mlir', import.meta.url));
  onTestFinished(() => model.dispose());
  const invoke = vi.spyOn(model, 'invoke');
  const epochs = train(model, await readNpz(await readFile(new URL('digits.npz', import.meta.url))), 1);
  await epochs.next();

  const [initial, ...steps] = await Promise.all(invoke.mock.results.map(({ value }) => value));
  expect(initial.results).toEqual([]);
  expect(steps).toHaveLength(44);
  for (const { results } of steps) expect(results).toMatchObject([{ shape: [] }]);
  await expect(async () => initial.kept[0].read()).rejects.toThrow('donated');
  expect((await steps[43].kept[0].read()).shape).toEqual([64, 128]);
  await epochs.return(undefined);
});
