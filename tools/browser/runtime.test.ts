import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { createSession, load } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { softmax } from '../benchmark/jax-layers.ts';
import { Random } from '../benchmark/random.ts';
import { StablehloWriter } from '../benchmark/stablehlo-writer.ts';
import { launchChromium } from './chromium.ts';

const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const HTML = '<!doctype html><body><script type="module" src="/page.js"></script>';

/** Minified, as a site would ship it. A browser build also fails on any import of Node's. */
async function bundlePage(): Promise<{ script: Uint8Array; packages: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [fileURLToPath(new URL('./page.ts', import.meta.url))],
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

test('the runtime bundles for a browser with nothing but the module format', async () => {
  expect((await bundlePage()).packages).toEqual(['module-format', 'runtime']);
});

test.for([
  { isolated: true, threads: 2 },
  { isolated: false, threads: 1 },
])('a page with isolation $isolated runs a module on $threads thread(s)', async ({ isolated, threads }, context) => {
  const browser = await launchChromium(context);
  const random = new Random(1);
  const writer = new StablehloWriter();
  const product = writer.matmul(writer.parameter([61, 37]), writer.constant([37, 23], random.floats(37 * 23, 1)));
  const source = writer.finish(softmax(writer, product));
  const module = await createSession(['--iree-hal-target-backends=wasm,vmvx']).compile(source);
  const input = random.floats(61 * 37, 1);

  const files: Record<string, [type: string, body: string | Uint8Array]> = {
    '/': ['text/html', HTML],
    '/page.js': ['text/javascript', (await bundlePage()).script],
    '/model.weft': ['application/octet-stream', module],
    '/input.bin': ['application/octet-stream', new Uint8Array(input.buffer)],
  };
  const server = createServer((request, response) => {
    const file = files[request.url ?? ''];
    if (file) response.writeHead(200, { 'Content-Type': file[0], ...(isolated && ISOLATION) }).end(file[1]);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => void server.close());

  const page = await browser.newPage();
  const failure = new Promise<never>((_, reject) => page.on('pageerror', reject));
  const visit = page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const text = await Promise.race([failure, visit.then(() => page.locator('output').innerText())]);
  const report: { threads: number; notes: string[]; shape: number[]; values: number[] } = JSON.parse(text);

  const reference = await load(module, { device: 'vmvx' });
  const [expected] = await reference.run(input);
  await reference.dispose();
  expect(compareTensors(tensorFromValues('f32', report.shape, report.values), expected)).toBeUndefined();
  expect(report.threads).toBe(threads);
  expect(report.notes.some((note) => /isolat/i.test(note))).toBe(!isolated);
});
