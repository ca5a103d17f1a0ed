// Builds the site, serves it from a folder of two hosts, and gives tests their tabs. A test also fails on a violation of the
// policy, an error, or a request that leaves.
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { skipWithoutChromium, startChromium } from '@weft/tools/browser/chromium';
import { serveFiles, type Files } from '@weft/tools/browser/server';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { expect, test as plainTest } from 'vitest';
import { HEADERS } from '../headers.ts';
import { User } from './user.ts';

export const COMPILER = /compiler-worker/;

const FOLDER = '/some/folder';
const PATIENCE_MS = 60_000;

interface TabOptions extends BrowserContextOptions {
  /** A `plain` host sends no headers, so the page has only its own policy, and is not isolated. */
  readonly host?: 'isolating' | 'plain';
  /** A browser with a software adapter draws its pages with it too, which is slow. */
  readonly webgpu?: boolean;
  /** Requests that are never answered. */
  readonly withholds?: RegExp;
}

interface Tab {
  readonly page: Page;
  readonly user: User;
  /** The site's address, to which a `#` part may be added. */
  readonly address: string;
  /** Violations of the policy in the page or its workers, other errors, and requests to other origins. */
  readonly faults: string[];
}

/** In a process of its own, where a test runner's settings can't make it a development build. */
async function buildSite(): Promise<Files> {
  const folder = await mkdtemp(join(tmpdir(), 'weft-web-'));
  try {
    const cwd = fileURLToPath(new URL('..', import.meta.url));
    // Several test workers may build at once. Vite would refuse that, but each has a folder of its own.
    const command = ['node_modules/vite/bin/vite.js', 'build', '--outDir', folder, '--bypass-lock'];
    await promisify(execFile)(process.execPath, command, { cwd, env: { ...process.env, NODE_ENV: 'production' } });
    const files: Files = new Map();
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile()) files.set(`${FOLDER}/${relative(folder, path).replaceAll(sep, '/')}`, await readFile(path));
    }
    return files;
  } finally {
    await rm(folder, { recursive: true });
  }
}

let building: Promise<Files> | undefined;
/** One build serves all the test files of a worker. */
export const builtSite = (): Promise<Files> => (building ??= buildSite());

async function openTab(browser: Browser, origin: string, { withholds, ...options }: TabOptions): Promise<Tab> {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  if (withholds) await context.route(withholds, () => undefined);
  const [page, faults] = [await context.newPage(), new Array<string>()];
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('request', (request) => {
    const url = new URL(request.url());
    if (url.protocol !== 'data:' && url.origin !== origin) faults.push(`a request for ${url}`);
  });
  // Playwright's own console event leaves out what the browser says of workers.
  const session = await context.newCDPSession(page);
  session.on('Log.entryAdded', ({ entry }) => entry.level === 'error' && faults.push(entry.text));
  await session.send('Log.enable');
  return { page, user: new User(page), address: `${origin}${FOLDER}/index.html`, faults };
}

interface Fixtures {
  /** Each is started when a test first asks for it. */
  browserWith(webgpu: boolean): Promise<Browser>;
  newTab(options?: TabOptions): Promise<Tab>;
  visit(hash?: string, options?: TabOptions): Promise<Tab>;
}

export const test = plainTest.extend<Fixtures>({
  browserWith: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browsers = new Map<boolean, Browser>();
      await use(async (webgpu) => {
        const browser = browsers.get(webgpu) ?? (await startChromium({ webgpu }));
        browsers.set(webgpu, browser);
        return browser;
      });
      for (const browser of browsers.values()) await browser.close();
    },
    { scope: 'file' },
  ],
  async newTab({ browserWith, task }, use) {
    skipWithoutChromium(task.context);
    const opened: { tab: Tab; server: { close(): void } }[] = [];
    await use(async ({ host = 'isolating', webgpu = false, ...options } = {}) => {
      const [files, browser] = await Promise.all([builtSite(), browserWith(webgpu)]);
      const server = await serveFiles(files, { isolated: false, headers: host === 'isolating' ? HEADERS : {} });
      const tab = await openTab(browser, server.origin, options);
      opened.push({ tab, server });
      return tab;
    });
    for (const { tab, server } of opened) await tab.page.context().close().finally(server.close);
    expect(opened.flatMap(({ tab }) => tab.faults)).toEqual([]);
  },
  visit: ({ newTab }, use) =>
    use(async (hash = '', options) => {
      const tab = await newTab(options);
      await tab.page.goto(tab.address + hash);
      return tab;
    }),
});
