// Starts contestants in Node and in Chromium, each in a fresh process.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, normalize } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { FreshProcess } from '../benchmark/fresh-process.ts';
import { askPage, productOf, SETTLE_MS } from '../benchmark/hosts/chromium.ts';
import { startDevTools } from '../benchmark/hosts/devtools.ts';
import { NATIVE_PEER, PEER } from '../benchmark/tables.ts';
import { pageHtml, serveFiles, type Files } from '../browser/server.ts';
import { environment } from '../release/project.ts';
import { bundleContestant, type Projects } from './projects.ts';
import type { DataType, Reply, Request } from './protocol.ts';

export interface Engine {
  readonly title: string;
  readonly project: keyof Projects;
  readonly provider?: string;
}

export interface Contestant {
  /** When its process was started, or its page asked for. */
  readonly startTime: number;
  readonly processId?: number;
  ask(request: Request): Promise<Reply>;
  end(): Promise<void>;
}

export interface Host {
  readonly name: string;
  /** onnxruntime is the first. */
  readonly engines: readonly Engine[];
  /** What transformers.js takes there by default. */
  readonly dataType: DataType;
  /** Where contestants find the models. */
  readonly models: string;
  /** Whatever the engine caches goes in the folder `cache`. */
  start(engine: Engine, cache: string): Promise<Contestant>;
  close(): void;
}

export async function nodeHost(projects: Projects, models: string): Promise<Host> {
  for (const project of Object.values(projects)) {
    for (const [name, script] of await bundleContestant(project, 'node')) await writeFile(join(project, name), script);
  }
  return {
    name: `Node ${process.versions.node}`,
    engines: [
      { title: NATIVE_PEER, project: 'peer' },
      { title: 'Weft, `cpu`', project: 'weft' },
      { title: 'Weft, `wasm`', project: 'weft', provider: 'wasm' },
    ],
    dataType: 'fp32',
    models,
    async start({ project }, cache) {
      const [script, startTime] = [pathToFileURL(join(projects[project], 'contestant.js')), performance.now()];
      const env = { ...environment, XDG_CACHE_HOME: cache };
      const child = new FreshProcess<Request, Reply>(script, { env, execArgv: [] });
      return { startTime, processId: child.id, ask: (request) => child.ask(request), end: () => child.end() };
    },
    close() {},
  };
}

/** The file that `url` names, if that begins with `prefix`. */
function fileUnder(prefix: string, folder: string, url: string): Uint8Array | undefined {
  const wanted = normalize(url);
  const path = join(folder, wanted.slice(prefix.length));
  return wanted.startsWith(prefix) && existsSync(path) && statSync(path).isFile() ? readFileSync(path) : undefined;
}

export async function chromiumHost(projects: Projects, models: string): Promise<Host> {
  const product = await productOf(() => startDevTools([]));
  const pages: Files = new Map();
  for (const [name, project] of Object.entries(projects)) {
    for (const [file, script] of await bundleContestant(project, 'browser')) pages.set(`/${name}/${file}`, script);
    pages.set(`/${name}.html`, pageHtml(`/${name}/contestant.js`));
  }
  const peerFiles = join(projects.peer, 'node_modules', PEER, 'dist');
  const get = (url: string) =>
    pages.get(url) ?? fileUnder('/models/', models, url) ?? fileUnder('/peer/', peerFiles, url);
  // As from a CDN, so that a warm start has onnxruntime's Wasm, and the code that Chromium compiled from it.
  const headers = { 'Cache-Control': 'max-age=3600' };
  const server = await serveFiles({ get }, { isolated: true, ranges: true, headers });
  return {
    name: `Chromium ${/\d+/.exec(product)?.[0]}`,
    engines: [
      { title: PEER, project: 'peer' },
      { title: 'Weft', project: 'weft' },
    ],
    dataType: 'q8',
    models: '/models/',
    async start({ project }, cache) {
      const browser = startDevTools([], cache);
      try {
        const target = await browser.send<object>('Target.createTarget', { url: 'about:blank' });
        const attachment = { ...target, flatten: true };
        const { sessionId: page } = await browser.send<{ sessionId: string }>('Target.attachToTarget', attachment);
        await browser.send('Page.enable', {}, page);
        await sleep(SETTLE_MS);
        const [url, startTime] = [`${server.origin}/${project}.html`, performance.now()];
        await Promise.all([browser.next('Page.loadEventFired'), browser.send('Page.navigate', { url }, page)]);
        return { startTime, ask: (request) => askPage(browser, page, request) as Promise<Reply>, end: browser.close };
      } catch (error) {
        await browser.close();
        throw error;
      }
    },
    close: server.close,
  };
}
