// Bundles the model code of the search, chat and training examples for a browser, and checks its answers in Chromium.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { SMOLLM2 } from '@weft/example-chat';
import { download, type HubFiles } from '@weft/example-hub';
import { MINILM } from '@weft/example-search';
import { pageHtml, serveFiles, type Files } from '@weft/tools/browser/server';
import { bundle } from '@weft/tools/browser/site';
import type { Browser, Page } from 'playwright-core';
import { assertRanking, assertTraining, CASES, EXPECTED } from './answers.ts';
import { inExamples } from './commands.ts';

let bundled: ReturnType<typeof bundle> | undefined;

/** Opens cores-page.ts, beside some files of the examples and of the hub. */
async function inPage<T>(
  browser: Browser,
  served: { own?: string[]; hub?: HubFiles },
  use: (page: Page) => Promise<T>,
): Promise<T> {
  const { script } = await (bundled ??= bundle(new URL('cores-page.ts', import.meta.url).href));
  const files: Files = new Map([
    ['/page.html', pageHtml('/page.js')],
    ['/page.js', script],
  ]);
  for (const path of served.own ?? []) files.set(`/${basename(path)}`, await readFile(inExamples(path)));
  if (served.hub) {
    const folder = await download(served.hub);
    for (const path of served.hub.paths) files.set(`/${path}`, await readFile(join(folder, path)));
  }
  const server = await serveFiles(files, { isolated: true, ranges: true });
  const page = await browser.newPage();
  try {
    await page.goto(`${server.origin}/page.html`);
    return await use(page);
  } finally {
    await page.close();
    server.close();
  }
}

export async function checkSearchCore(browser: Browser): Promise<void> {
  const found = await inPage(browser, { hub: MINILM }, (page) =>
    page.evaluate((cases) => window.cores.search(cases), CASES),
  );
  assertRanking(found, EXPECTED.search);
}

export async function checkChatCore(browser: Browser): Promise<void> {
  const served = { own: ['chat/smollm2.mlir'], hub: SMOLLM2 };
  const pieces = await inPage(browser, served, (page) => page.evaluate((cases) => window.cores.chat(cases), CASES));
  assert.equal(pieces.join(''), EXPECTED.chat);
  assert.equal(pieces.length, CASES.tokens);
}

export async function checkTrainCore(browser: Browser): Promise<void> {
  const served = { own: ['train/training.mlir', 'train/digits.npz'] };
  assertTraining(await inPage(browser, served, (page) => page.evaluate(() => window.cores.train())));
}
