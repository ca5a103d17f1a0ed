// Runs each contestant in a cross-origin isolated page, in a browser of its own, so that nothing is cached or shared.
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { startChromium } from '../../browser/chromium.ts';
import { pageHtml, serveFiles, type Files } from '../../browser/server.ts';
import type { Request } from '../contestants/protocol.ts';
import { bundleContestant, type Host, methodsBy, peakMegabytesOf } from './host.ts';

/** Its build for the CPU alone. The default one also holds WebGPU code, and is twice the size. */
const PEER_FILES = ['ort.wasm.bundle.min.mjs', 'ort-wasm-simd-threaded.wasm'];
const PEER_FOLDER = dirname(createRequire(import.meta.url).resolve('onnxruntime-web'));

/** A browser stays busy for a while after it reports that it has started. */
const SETTLE_MS = 500;

/** The address bar's pop-up is a page too, and would take a second of processor time just after the start. */
const QUIET = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

/** The page's renderer, which holds its workers too, is the one that has been busy. Any other is kept in reserve. */
async function peakOfRenderer(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const [busiest] = processInfo.filter(({ type }) => type === 'renderer').sort((a, b) => b.cpuTime - a.cpuTime);
  return peakMegabytesOf(busiest.id);
}

export async function chromiumHost(engineFlags: readonly string[]): Promise<Host> {
  const launch = () => startChromium([QUIET, `--js-flags=${engineFlags.join(' ')}`]);
  const probe = await launch();
  await probe.close();
  const files: Files = new Map(PEER_FILES.map((file) => [`/peer/${file}`, join(PEER_FOLDER, file)]));
  const server = await serveFiles(files, { isolated: true, ranges: true });
  const publish = (path: string) => {
    const url = `/${files.size}/${basename(path)}`;
    files.set(url, path);
    return url;
  };

  return {
    name: `Chromium ${probe.version().split('.')[0]}`,
    async start(engine) {
      if (!files.has(`/${engine}.js`)) {
        files.set(`/${engine}.js`, await bundleContestant(engine, `${server.origin}/peer/${PEER_FILES[0]}`));
        files.set(`/${engine}.html`, pageHtml(`/${engine}.js`));
      }
      const browser = await launch();
      try {
        const page = await browser.newPage();
        await sleep(SETTLE_MS);
        const startTime = performance.now();
        await page.goto(`${server.origin}/${engine}.html`);
        const methods = methodsBy((request: Request) =>
          page.evaluate((sent) => (Reflect.get(globalThis, 'answer') as (sent: Request) => unknown)(sent), request),
        );
        return {
          ...methods,
          load: (job) => methods.load({ ...job, location: publish(job.location) }),
          startTime,
          peakMegabytes: () => peakOfRenderer(browser),
          end: () => browser.close(),
        };
      } catch (error) {
        await browser.close();
        throw error;
      }
    },
    close: server.close,
  };
}
