// The benchmark page in Chromium, on models so small that a software adapter will do.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { expect, test } from 'vitest';
import { skipWithoutChromium, startChromium } from '../../browser/chromium.ts';
import { Random } from '../random.ts';
import { serveBenchmark } from './site.ts';
import { openSizes, workloadOf } from './workload.ts';

const DENSE = writeModel({
  inputs: { x: tensorType(['rows', 8]) },
  outputs: { y: tensorType(['rows', 4]) },
  initializers: [tensor('w', [8, 4], new Random(1).floats(32, 1))],
  nodes: [node('y = MatMul(x, w)')],
});

test("the page races a folder's model, refuses a bad file, and warns of a software adapter", async (context) => {
  skipWithoutChromium(context);
  const folder = mkdtempSync(join(tmpdir(), 'weft-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'dense'));
  writeFileSync(join(folder, 'dense', 'model.onnx'), DENSE);
  const [site, browser] = await Promise.all([serveBenchmark(folder), startChromium({ webgpu: true })]);
  context.onTestFinished(() => browser.close().finally(site.close));
  const page = await browser.newPage();
  page.setDefaultTimeout(100_000);
  await page.goto(site.url);

  await page.getByLabel('dense').check();
  await page.getByLabel('rows').fill('5');
  await page.getByLabel('Add .onnx').setInputFiles({ name: '<b>.onnx', mimeType: '', buffer: Buffer.from('no model') });
  expect(await page.locator('li').getByRole('alert').innerText()).toContain('<b>.onnx');
  await page.getByLabel('Turns').fill('1');
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText('Done.').waitFor();

  const cells = await page.getByRole('cell').allInnerTexts();
  const [name, sizes, weftMs, peerMs, speedUp, error, settings] = cells;
  expect([name, sizes, speedUp], `${cells}`).toEqual(['dense', 'rows=5', expect.stringMatching(/×$/)]);
  expect([Number(weftMs) > 0, Number(peerMs) > 0, Number(error) < 1e-5]).toEqual([true, true, true]);
  expect(settings).not.toContain('cannot use graph capture');
  const markdown = await page.locator('#markdown').textContent();
  expect(markdown).toContain(`| ${cells.join(' | ')} |`);
  const isSoftware = /swiftshader/i.test(await page.getByText('Adapter:').first().innerText());
  if (isSoftware)
    for (const text of [markdown, await page.locator('#warning').innerText()]) expect(text).toContain('mean nothing');
});

test('a folder without models is refused', async () => {
  await expect(serveBenchmark(import.meta.dirname)).rejects.toThrow('has no .onnx file');
});

test("a decoder's one size is its context, and its cache stays on the GPU", () => {
  const cache = { type: 'f16', shape: [null, 2, null, 8] } as const;
  const ids = (name: string) => ({ name, type: 'i64', shape: [null, null] }) as const;
  const signature = {
    inputs: [ids('input_ids'), ids('attention_mask'), { name: 'past_key_values.0.key', ...cache }],
    outputs: [ids('logits'), { name: 'present.0.key', ...cache }],
  };
  expect(openSizes(signature)).toEqual({ context: 128 });
  expect(workloadOf(signature, { context: 9 })).toMatchObject({
    inputs: [{ values: 'tokens' }, { values: 'ones' }, { values: 'cache', type: 'f16', shape: [1, 2, 9, 8] }],
    cacheNames: ['present.0.key'],
  });
});
