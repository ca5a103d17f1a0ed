import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import * as weft from '@weft/ort';
import * as web from 'onnxruntime-web';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { skipWithoutChromium, startChromium } from '../browser/chromium.ts';
import { pageHtml, serveFiles } from '../browser/server.ts';
import { bundle } from '../browser/site.ts';
import { CASES, runCase } from './behaviour.ts';
import { GPU_CASES } from './gpu-behaviour.ts';
import { FILES } from './models.ts';

describe('in Node', () => {
  const folder = mkdtempSync(join(tmpdir(), 'weft-test-'));
  const locate = (name) => join(folder, name);
  beforeAll(() => {
    for (const [name, bytes] of Object.entries(FILES)) writeFileSync(locate(name), bytes);
    const [{ logLevel }, flags] = [weft.env, { ...weft.env.weft }];
    weft.env.weft.cacheDir = locate('cache');
    weft.env.logLevel = web.env.logLevel = 'fatal';
    web.env.wasm.numThreads = 1;
    return () => {
      weft.env.logLevel = logLevel;
      Object.assign(weft.env.weft, { cacheDir: undefined }, flags);
      rmSync(folder, { recursive: true });
    };
  });

  describe.each([
    ['onnxruntime-web', web],
    ['@weft/ort', weft],
  ])('%s', (_, ort) => {
    test.each(Object.entries(CASES))('%s', (_, body) => runCase(body, { ort, locate }));
  });

  // onnxruntime-web has no WebGPU in Node.
  test.for(Object.entries(GPU_CASES))('@weft/ort %s', async ([, body], context) => {
    await skipWithoutGpu(context);
    await runCase(body, { ort: weft, locate });
  });
});

describe('in Chromium', () => {
  let site;
  async function openSite() {
    const peerFile = (name) =>
      readFileSync(join(createRequire(import.meta.url).resolve('onnxruntime-web'), '..', name));
    const files = {
      ...FILES,
      'page.js': (await bundle('../ort/behaviour-page.ts')).script,
      'weft.html': pageHtml('/page.js'),
      'weft.mjs': (await bundle('../../packages/ort/src/index.ts')).script,
      // Its build for WebGPU lacks some types on the CPU.
      'web.html': pageHtml('/page.js'),
      'web.mjs': peerFile('ort.wasm.bundle.min.mjs'),
      'ort-wasm-simd-threaded.wasm': peerFile('ort-wasm-simd-threaded.wasm'),
      'webgpu.html': pageHtml('/page.js'),
      'webgpu.mjs': peerFile('ort.webgpu.bundle.min.mjs'),
      'ort-wasm-simd-threaded.asyncify.wasm': peerFile('ort-wasm-simd-threaded.asyncify.wasm'),
    };
    const served = new Map(Object.entries(files).map(([name, bytes]) => [`/${name}`, bytes]));
    const [server, browser] = [await serveFiles(served, { isolated: true }), await startChromium({ webgpu: true })];
    const visit = async (name, tab) => {
      await tab.goto(`${server.origin}/${name}.html`);
      return tab;
    };
    const tabs = {};
    for (const name of ['web', 'webgpu', 'weft']) tabs[name] = await visit(name, await browser.newPage());
    return { server, browser, tabs, visit };
  }
  afterAll(async () => {
    const { server, browser } = (await site) ?? {};
    await browser?.close();
    server?.close();
  });

  describe.each([
    ['onnxruntime-web', 'web', CASES],
    ['onnxruntime-web/webgpu', 'webgpu', GPU_CASES],
    ['@weft/ort', 'weft', { ...CASES, ...GPU_CASES }],
  ])('%s', (_, page, cases) => {
    test.for(Object.keys(cases))('%s', async (name, context) => {
      skipWithoutChromium(context);
      const { tabs } = await (site ??= openSite());
      await tabs[page].evaluate(`run(${JSON.stringify(name)})`);
    });
  });

  test('@weft/ort keeps modules in Cache Storage, and needs none of it to work', async (context) => {
    skipWithoutChromium(context);
    const { browser, visit } = await (site ??= openSite());
    const tab = await browser.newPage();
    const afterReloadAnd = async (change) => {
      await visit('weft', tab);
      return tab.evaluate(`(async () => {
        const ort = await import('/weft.mjs');
        const cache = await caches.open('weft-ort');
        ${change};
        const session = await ort.InferenceSession.create('/external.onnx');
        const { y } = await session.run({ x: new ort.Tensor('float32', [1, 2, 3], [1, 3]) });
        return [session.weft.wasCached, (await cache.keys()).length, ...y.data];
      })()`);
    };
    const damage = `for (const key of await cache.keys()) {
      const bytes = await (await cache.match(key)).bytes();
      await cache.put(key, new Response(bytes.fill(1, bytes.length - 100)));
    }`;
    const refuse = `Cache.prototype.put = async () => { throw new DOMException('full', 'QuotaExceededError') }`;
    expect(await afterReloadAnd(refuse)).toEqual([false, 0, 22, 28]);
    expect(await afterReloadAnd('')).toEqual([false, 2, 22, 28]);
    expect(await afterReloadAnd('')).toEqual([true, 2, 22, 28]);
    expect(await afterReloadAnd(damage)).toEqual([false, 2, 22, 28]);
    expect(await afterReloadAnd('')).toEqual([true, 2, 22, 28]);
  });
});
