// Builds the site, serves it from a folder of two hosts, and opens tabs that note whatever the page must never do.
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startChromium } from '@weft/tools/browser/chromium';
import { serveFiles, type Files } from '@weft/tools/browser/server';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { HEADERS } from '../headers.ts';

const FOLDER = '/some/folder';
const PATIENCE_MS = 60_000;

export interface TabOptions extends BrowserContextOptions {
  /** A `plain` host sends no headers, so the page has only its own policy, and is not isolated. */
  readonly host?: 'isolating' | 'plain';
}

export interface Tab {
  readonly page: Page;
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
    const command = ['node_modules/vite/bin/vite.js', 'build', '--outDir', folder];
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

export async function startSite() {
  const files = await buildSite();
  const browser = await startChromium({ webgpu: true });
  const hosts = {
    isolating: await serveFiles(files, { isolated: false, headers: HEADERS }),
    plain: await serveFiles(files, { isolated: false }),
  };

  async function openTab({ host = 'isolating', ...options }: TabOptions = {}): Promise<Tab> {
    const { origin } = hosts[host];
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const [page, faults] = [await context.newPage(), new Array<string>()];
    page.on('pageerror', (error) => faults.push(String(error)));
    context.on('request', (request) => {
      const url = new URL(request.url());
      if (url.protocol !== 'data:' && url.origin !== origin) faults.push(`a request for ${url}`);
    });
    // Playwright's own console event leaves out what the browser says of workers.
    const session = await context.newCDPSession(page);
    session.on('Log.entryAdded', ({ entry }) => entry.level === 'error' && faults.push(entry.text));
    await session.send('Log.enable');
    return { page, address: `${origin}${FOLDER}/index.html`, faults };
  }

  async function close(): Promise<void> {
    await browser.close();
    for (const host of Object.values(hosts)) host.close();
  }

  return { files, openTab, close };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
