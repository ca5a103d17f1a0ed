// Runs each contestant in a cross-origin isolated page, in a browser of its own, so that nothing is cached or shared.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, tensorFromBytes, WeftError, type Tensor } from '@weft/module-format';
import { pageHtml, serveFiles, type Files } from '../../browser/server.ts';
import { methodsBy, type Request } from '../contestants/protocol.ts';
import { startDevTools, type DevTools } from './devtools.ts';
import { bundleContestant, type Host, peakMegabytesOf } from './host.ts';

/** Its build for the CPU alone. The default one also holds WebGPU code, and is twice the size. */
const PEER_FILES = ['ort.wasm.bundle.min.mjs', 'ort-wasm-simd-threaded.wasm'];
const PEER_FOLDER = dirname(createRequire(import.meta.url).resolve('onnxruntime-web'));

/** A browser stays busy for a while after it reports that it has started. */
export const SETTLE_MS = 500;

interface Evaluation {
  readonly result: { readonly value?: unknown };
  readonly exceptionDetails?: { readonly exception: { readonly description?: string } };
}

/** Gives the session of a blank page that keeps nothing on disk. */
async function openPage({ send }: DevTools): Promise<string> {
  const context = await send<object>('Target.createBrowserContext');
  const target = await send<object>('Target.createTarget', { url: 'about:blank', ...context });
  const { sessionId } = await send<{ sessionId: string }>('Target.attachToTarget', { ...target, flatten: true });
  await send('Page.enable', {}, sessionId);
  return sessionId;
}

/** Gives what the page's global function `answer` makes of the request. */
export async function askPage(
  { send }: DevTools,
  page: string,
  request: { readonly method: string },
): Promise<unknown> {
  const params = { expression: `answer(${JSON.stringify(request)})`, awaitPromise: true, returnByValue: true };
  const { result, exceptionDetails } = await send<Evaluation>('Runtime.evaluate', params, page);
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description ?? `${request.method} failed`);
  return result.value;
}

async function ask(browser: DevTools, page: string, request: Request): Promise<unknown> {
  const answer = await askPage(browser, page, request);
  if (request.method !== 'result') return answer;
  const { type, shape, data } = answer as Omit<Tensor, 'data'> & { data: string };
  return tensorFromBytes(type, shape, Buffer.from(data, 'base64'));
}

/** The page's renderer, which holds its workers too, is the one that has been busy. Any other is kept in reserve. */
async function peakOfRenderer({ send }: DevTools): Promise<number> {
  type Processes = { processInfo: { type: string; id: number; cpuTime: number }[] };
  const { processInfo } = await send<Processes>('SystemInfo.getProcessInfo');
  const [busiest] = processInfo.filter(({ type }) => type === 'renderer').sort((a, b) => b.cpuTime - a.cpuTime);
  return peakMegabytesOf(busiest.id);
}

export async function productOf(launch: () => DevTools): Promise<string> {
  try {
    const probe = launch();
    return (await probe.send<{ product: string }>('Browser.getVersion').finally(probe.close)).product;
  } catch (cause) {
    throw new WeftError(`cannot start a browser: ${messageOf(cause)}\nnote: \`--host node\` needs none`, { cause });
  }
}

export async function chromiumHost(engineFlags: readonly string[]): Promise<Host> {
  const launch = () => startDevTools([`--js-flags=${engineFlags.join(' ')}`]);
  const product = await productOf(launch);
  const files: Files = new Map(PEER_FILES.map((file) => [`/peer/${file}`, readFileSync(join(PEER_FOLDER, file))]));
  const server = await serveFiles(files, { isolated: true, ranges: true });
  const peerUrl = `${server.origin}/peer/${PEER_FILES[0]}`;
  let started = 0;

  return {
    name: `Chromium ${/\d+/.exec(product)?.[0]}`,
    async start(engine, location) {
      // The server shares the page's cores, and reading a file as it went took a quarter of a start.
      const published = `/${started++}/${basename(location ?? '')}`;
      if (location) files.set(published, readFileSync(location));
      if (!files.has(`/${engine}.js`)) {
        files.set(`/${engine}.js`, await bundleContestant(engine, { 'onnxruntime-web': peerUrl }));
        files.set(`/${engine}.html`, pageHtml(`/${engine}.js`));
      }
      const browser = launch();
      try {
        const page = await openPage(browser);
        await sleep(SETTLE_MS);
        const startTime = performance.now();
        const url = `${server.origin}/${engine}.html`;
        await Promise.all([browser.next('Page.loadEventFired'), browser.send('Page.navigate', { url }, page)]);
        const methods = methodsBy((request) => ask(browser, page, request));
        return {
          ...methods,
          load: (job) => methods.load({ ...job, location: published }).finally(() => files.delete(published)),
          startTime,
          peakMegabytes: () => peakOfRenderer(browser),
          end: browser.close,
        };
      } catch (error) {
        await browser.close();
        throw error;
      }
    },
    close: server.close,
  };
}
