// Builds the photo page as its command does, looks into its bundle, and uses it in Chromium.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { build, preview, type Plugin } from 'vite';
import { assertRanking, EXPECTED } from './answers.ts';
import { inExamples, runScript } from './commands.ts';
import { drawPicture } from './picture.ts';

const root = inExamples('photo');

/** The runtime fits in this many bytes with room to spare, and the compiler is over ten times as large. */
const MOST_SCRIPT = 100_000;

export async function checkPhotoPage(browser: Browser): Promise<void> {
  await runScript('photo/compile-model.ts');
  await promisify(execFile)(inExamples('../node_modules/.bin/tsc'), ['--project', root]);
  await buildWithoutCompiler();
  const server = await preview({ root, logLevel: 'warn', preview: { host: '127.0.0.1', port: 0 } });
  const page = await browser.newPage();
  try {
    await usePage(page, server.resolvedUrls!.local[0]);
  } finally {
    await page.close();
    await server.close();
  }
}

async function buildWithoutCompiler(): Promise<void> {
  const sources: string[] = [];
  const listSources: Plugin = { name: 'list-sources', moduleParsed: ({ id }) => void sources.push(id) };
  await build({ root, logLevel: 'warn', plugins: [listSources] });
  const files = sources.filter((id) => !id.startsWith('\0')).map((id) => relative(root, id));
  const own = ['index.html', 'page.ts', 'style.css'];
  assert.deepEqual(files.sort(), ['dist/labels.json', 'dist/model/index.js', 'dist/model/runtime.js', ...own]);

  const assets = join(root, 'dist/site/assets');
  const names = (await readdir(assets)).filter((name) => name.endsWith('.js'));
  const script = (await Promise.all(names.map((name) => readFile(join(assets, name), 'utf8')))).join('');
  assert.ok(script.length > 0 && script.length < MOST_SCRIPT, `the page's scripts have ${script.length} bytes`);
  assert.doesNotMatch(script, /stablehlo\.|linalg\.|arith\.|func\.func/);
}

async function usePage(page: Page, address: string): Promise<void> {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const says = (text: string) => page.locator('output', { hasText: text }).waitFor();
  const assertLabels = async () => {
    const rows = await page.locator('li').evaluateAll((items) =>
      items.map((item) => ({
        text: item.firstChild!.textContent!,
        score: Number(item.querySelector('data')!.value),
      })),
    );
    assertRanking(rows, EXPECTED.photo);
  };

  await page.goto(address);
  await says('The model is ready');
  assert.equal(await page.locator('progress').getAttribute('value'), '1');
  const { isolated, cores } = await page.evaluate(() => ({
    isolated: crossOriginIsolated,
    cores: navigator.hardwareConcurrency,
  }));
  assert.ok(isolated);
  if (cores > 1) await says('threads');

  const picture = drawPicture();
  await page.locator('input').setInputFiles({ name: 'chosen.bmp', mimeType: 'image/bmp', buffer: picture });
  await says('Classified chosen.bmp');
  await assertLabels();

  await page.locator('input').setInputFiles({ name: 'text.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('text') });
  await says('Cannot classify text.jpg: it is not a picture');
  assert.equal(await page.locator('li').count(), 0);

  const dataTransfer = await page.evaluateHandle((base64) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], 'dropped.bmp'));
    return transfer;
  }, picture.toString('base64'));
  await page.locator('label').dispatchEvent('drop', { dataTransfer });
  await says('Classified dropped.bmp');
  await assertLabels();

  await page.route('**/*.weft', (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await says('The model did not load');
  assert.deepEqual(errors, []);
}
