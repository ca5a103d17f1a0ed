// A generated module in each bundler, and then in Chromium.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createSession, load, type LoadProgress } from '@weft/api';
import { createEsModule, writeEsModule, type EsModule, type ParameterFile } from '@weft/esm';
import { temporaryFolder } from '@weft/esm/testing';
import { tensorFromValues } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import type { Browser } from 'playwright-core';
import { createServer } from 'vite';
import { afterAll, expect, onTestFinished, test, type TestContext } from 'vitest';
import { Random } from '../benchmark/random.ts';
import { StablehloWriter } from '../benchmark/stablehlo-writer.ts';
import { skipWithoutChromium, startChromium } from '../browser/chromium.ts';
import { pageHtml, serveFiles, type Files, type ServerOptions } from '../browser/server.ts';
import { node, run } from '../release/commands.ts';
import { BUNDLERS, withEsbuild } from './bundlers.ts';

interface Report {
  readonly error?: string;
  readonly device: string;
  readonly threads: number;
  readonly notes: string[];
  readonly progress: LoadProgress[];
  readonly values: number[];
}

const [ROWS, DEPTH, COLUMNS] = [16, 768, 768];

function product(depth: number, columns: number): string {
  const writer = new StablehloWriter();
  const weights = writer.constant([depth, columns], new Random(1).floats(depth * columns, 1 / 32));
  return writer.finish(writer.matmul(writer.parameter([ROWS, depth]), weights));
}

const source = product(DEPTH, COLUMNS);
const reference = await load(await createSession().compile(source), { threads: 1 });
const [expected] = await reference.run(Float32Array.from({ length: ROWS * DEPTH }, (_, at) => at % 3));
await reference.dispose();

/** It has every kind of file: weights, a driver and, if asked, parameters. */
async function generate(source: string, flags: string[] = []): Promise<EsModule> {
  let parameters: ParameterFile | undefined;
  const module = await createSession(flags).compile(source, {
    onParameters: (name, contents) => void (parameters = { name, contents }),
  });
  return createEsModule(module, { parameters });
}

const large = await generate(source, [
  '--iree-hal-target-backends=wasm,webgpu',
  '--iree-parameter-export=w.safetensors',
]);
const IDENTITY = 'func.func @main(%x: tensor<1xi32>) -> tensor<1xi32> { return %x : tensor<1xi32> }';
/** Its weights are few enough for Vite to inline. */
const small = await generate(IDENTITY, ['--iree-hal-target-backends=webgpu']);

const MAIN = `
import { load } from './model/index.js';

async function main() {
  const progress = [];
  const device = globalThis.location?.hash.slice(1) || 'wasm';
  const model = await load({ threads: 2, device, onProgress: (each) => progress.push(each) });
  const [result] = Object.values(await model.run({ input0: Float32Array.from({ length: ${ROWS * DEPTH} }, (_, at) => at % 3) }));
  return { device: model.device, threads: model.threads, notes: model.notes, progress, values: [...result.data] };
}

main().catch(({ message }) => ({ error: message })).then((report) => {
  const text = JSON.stringify(report);
  if (globalThis.document) document.body.appendChild(document.createElement('output')).textContent = text;
  else console.log(text);
});`;

async function newProject({ asPackage = false } = {}): Promise<string> {
  const project = temporaryFolder();
  await writeEsModule(join(project, asPackage ? 'node_modules/my-model' : 'model'), large.files);
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(project, 'main.js'), asPackage ? MAIN.replace('./model/index.js', 'my-model') : MAIN);
  writeFileSync(join(project, 'index.html'), pageHtml('/main.js'));
  return project;
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A worker answers once it has its Wasm instance. Playwright's own list can miss one that then stays inside Wasm. */
const WATCH_WORKERS = `
globalThis.answered = new Set();
globalThis.Worker = class extends Worker {
  constructor(url) {
    super(url);
    this.addEventListener('message', () => answered.add(this));
  }
};`;

/** Each thread that the page reports must be a worker that has answered. */
async function visit(context: TestContext, url: string): Promise<Report> {
  skipWithoutChromium(context);
  const tab = await (await (browser ??= startChromium({ webgpu: true }))).newPage();
  await tab.addInitScript(WATCH_WORKERS);
  const failure = new Promise<never>((_, reject) => tab.on('pageerror', reject));
  const text = await Promise.race([failure, tab.goto(url).then(() => tab.locator('output').textContent())]);
  const report: Report = JSON.parse(text ?? '');
  if (report.threads > 1) expect(await tab.evaluate('answered.size')).toBe(report.threads);
  await tab.close();
  return report;
}

async function serve(files: Pick<Files, 'get'>, options: ServerOptions): Promise<string> {
  const server = await serveFiles({ get: (url) => files.get(url.split('?')[0]) }, options);
  onTestFinished(server.close);
  return `${server.origin}/index.html`;
}

function expectRight({ error, values, progress }: Report): void {
  expect(error).toBeUndefined();
  expect(compareTensors(tensorFromValues('f32', [ROWS, COLUMNS], values), expected)).toBeUndefined();
  const steps = progress.slice(1).map(({ loaded }, at) => loaded - progress[at].loaded);
  expect(steps.every((step) => step > 0 && step <= 1 << 20)).toBe(true);
  expect(progress.at(-1)?.loaded).toBe(progress[0].total);
  expect(progress[0].total).toBeGreaterThan(DEPTH * COLUMNS * 4);
}

/** The one that docs/deploying.md gives. */
const POLICY = {
  'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:",
};

test.for(Object.entries(BUNDLERS))('%s builds a site that runs, with no compiler', async ([name, bundle], context) => {
  const files = await bundle(await newProject());
  const script = Buffer.concat([...files].filter(([path]) => path.endsWith('.js')).map(([, bytes]) => bytes));
  expect(script.toString()).not.toMatch(/stablehlo|linalg\.|func\.func|iree-hal/);
  // The page, the runtime, the WebGPU driver and the readers of parameter files come to 40 kB.
  expect(gzipSync(script).length).toBeLessThan(44_000);

  const isolated = await visit(context, await serve(files, { isolated: true, ranges: true, headers: POLICY }));
  expectRight(isolated);
  expect(isolated).toMatchObject({ device: 'wasm', threads: 2, notes: [] });
  const url = await serve(files, { isolated: false });
  const plain = await visit(context, url);
  expectRight(plain);
  expect(plain).toMatchObject({ threads: 1, notes: [expect.stringContaining('not cross-origin isolated')] });
  if (name !== 'vite') return;
  const onGpu = await visit(context, `${url}#webgpu`);
  expectRight(onGpu);
  expect(onGpu.device).toBe('webgpu');
});

test('the shipped scripts come from no package of the compiler', () => {
  const scripts = [...large.files].filter(([name]) => name.endsWith('.js')).map(([, text]) => text);
  const sources = new Set(scripts.join('').match(/(?<=^\/\/ )\S+?(?=\/(src|loader)\/)/gm));
  const allowed = ['api', 'drivers/webgpu', 'esm', 'module-format', 'runtime', 'tensor-io', 'wgsl-format'];
  expect([...sources].sort()).toEqual(allowed);
  expect(new Set(scripts.join('').match(/(?<=^\/\/ api\/src\/).*/gm))).toEqual(new Set(['parameters.ts']));
});

test('Vite leaves small weights as a file, from a package too', async () => {
  const project = await newProject({ asPackage: true });
  await writeEsModule(join(project, 'node_modules/my-model'), small.files);
  const weights = [...(await BUNDLERS.vite(project))].filter(([path]) => path.endsWith('.weft'));
  expect(weights.map(([, bytes]) => bytes.length < 4096)).toEqual([true]);
});

test.for([{ asPackage: false }, { asPackage: true }])("Vite's own server runs it, with %j", async (place, context) => {
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  const settings = { headers, host: '127.0.0.1', port: 0, watch: null };
  const server = await createServer({ root: await newProject(place), server: settings, logLevel: 'error' });
  onTestFinished(() => server.close());
  const report = await visit(context, (await server.listen()).resolvedUrls?.local[0] ?? '');
  expectRight(report);
  expect(report).toMatchObject({ threads: 2 });
});

test('a site without the weights says what to do, even if it answers with its own page', async (context) => {
  const files = await BUNDLERS['esbuild as a module'](await newProject());
  for (const [fallback, cause] of [
    [undefined, 'answered 404'],
    [files.get('/index.html'), 'is a web page'],
  ] as const) {
    const get = (path: string) => (path.endsWith('.weft') ? fallback : files.get(path));
    const { error } = await visit(context, await serve({ get }, { isolated: false }));
    expect(error).toMatch(
      new RegExp(`/js/weights-\\w+\\.weft.*${cause}.*\nnote: .*copy weights-.*esbuild.*--loader:.weft=copy`),
    );
  }
});

test('a CommonJS bundle runs in Node', async () => {
  const project = await newProject();
  await withEsbuild(project, 'cjs', 'node');
  const report: Report = JSON.parse(await node(['dist/js/main.js'], project));
  expectRight(report);
  expect(report.threads).toBe(2);
});

test("a CommonJS bundle finds the drivers' packages", async () => {
  const project = await newProject();
  const { files } = await generate(IDENTITY, ['--iree-hal-target-backends=vulkan-spirv,webgpu']);
  await writeEsModule(join(project, 'model'), files);
  // Each stand-in shows in the error that it was found.
  for (const name of ['koffi', 'webgpu']) {
    mkdirSync(join(project, 'node_modules', name), { recursive: true });
    writeFileSync(join(project, 'node_modules', name, 'index.js'), `throw new Error('found ${name}');`);
  }
  writeFileSync(join(project, 'main.js'), MAIN.replace("'wasm'", "['vulkan', 'webgpu']"));
  await withEsbuild(project, 'cjs', 'node');
  const environment = { ...process.env, NODE_PATH: '' };
  const { error }: Report = JSON.parse(await run(process.execPath, ['dist/js/main.js'], project, environment));
  expect(error?.match(/found \w+/g)?.sort()).toEqual(['found koffi', 'found webgpu']);
});

test("a bundler keeps the effects of the user's own files in the folder", async () => {
  const project = await newProject();
  writeFileSync(join(project, 'model/setup.js'), "console.log('set up');");
  writeFileSync(join(project, 'main.js'), "import './model/setup.js';");
  expect(String((await withEsbuild(project, 'esm')).get('/js/main.js'))).toContain('set up');
});
