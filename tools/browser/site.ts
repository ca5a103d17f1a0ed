// Bundles a page's script, serves it with some files, and reads what the page reports.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { TestContext } from 'vitest';
import { baking } from '../release/bake.ts';
import { skipWithoutChromium, startChromium } from './chromium.ts';
import { pageHtml, serveFiles, type ServerOptions } from './server.ts';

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
    plugins: [baking],
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap((path) => /([^/]+)\/src\//.exec(path)?.[1] ?? []);
  return { script: outputFiles[0].contents, packages: [...new Set(packages)].sort() };
}

export interface Site extends ServerOptions {
  /** The script, which ends by putting JSON in an `<output>` element. */
  readonly page: string;
  readonly files: Readonly<Record<string, Uint8Array>>;
  /** Whether the page gets an adapter. */
  readonly webgpu?: boolean;
}

export async function visit<Report>(context: TestContext, { page, files, webgpu, ...options }: Site): Promise<Report> {
  skipWithoutChromium(context);
  const browser = await startChromium({ webgpu });
  context.onTestFinished(() => browser.close());
  const served = { ...files, '/page.html': pageHtml('/page.js'), '/page.js': (await bundle(page)).script };
  const server = await serveFiles(new Map(Object.entries(served)), options);
  context.onTestFinished(server.close);

  const tab = await browser.newPage();
  const failure = new Promise<never>((_, reject) => tab.on('pageerror', reject));
  const loading = tab.goto(`${server.origin}/page.html`);
  return JSON.parse(await Promise.race([failure, loading.then(() => tab.locator('output').innerText())]));
}
