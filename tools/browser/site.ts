// Bundles a page's script, serves it with some files, and reads what the page reports.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { TestContext } from 'vitest';
import { launchChromium } from './chromium.ts';

const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const HTML = '<!doctype html><body><script type="module" src="/page.js"></script>';
const TYPES: Readonly<Record<string, string>> = { '/': 'text/html', '/page.js': 'text/javascript' };

/** Minified, as a site would ship it. A browser build also fails on any import of Node's. */
export async function bundle(file: string): Promise<{ script: Uint8Array; packages: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [fileURLToPath(new URL(file, import.meta.url))],
    conditions: ['weft-source'],
    platform: 'browser',
    format: 'esm',
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap((path) => /([^/]+)\/src\//.exec(path)?.[1] ?? []);
  return { script: outputFiles[0].contents, packages: [...new Set(packages)].sort() };
}

export interface Site {
  /** The script, which ends by putting JSON in an `<output>` element. */
  readonly page: string;
  readonly files: Readonly<Record<string, Uint8Array>>;
  readonly isolated: boolean;
  /** Whether the server answers requests for ranges, rather than sending whole files. */
  readonly ranges?: boolean;
}

export async function visit<Report>(context: TestContext, { page, files, isolated, ranges }: Site): Promise<Report> {
  const browser = await launchChromium(context);
  const served: Site['files'] = { ...files, '/': Buffer.from(HTML), '/page.js': (await bundle(page)).script };
  const server = createServer(({ url = '', headers: { range } }, response) => {
    const body = served[url];
    if (!body) return void response.writeHead(404).end();
    const headers = { 'Content-Type': TYPES[url] ?? 'application/octet-stream', ...(isolated && ISOLATION) };
    if (!ranges || !range) return void response.writeHead(200, headers).end(body);
    const [first, last] = range.slice('bytes='.length).split('-').map(Number);
    const part = body.subarray(first, last + 1);
    const extent = `bytes ${first}-${first + part.length - 1}/${body.length}`;
    response.writeHead(206, { ...headers, 'Content-Range': extent }).end(part);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => void server.close());

  const tab = await browser.newPage();
  const failure = new Promise<never>((_, reject) => tab.on('pageerror', reject));
  const loading = tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return JSON.parse(await Promise.race([failure, loading.then(() => tab.locator('output').innerText())]));
}
