// Runs each contestant in a plain Node process, which loads one bundle and no loader.
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Request } from '../contestants/protocol.ts';
import { FreshProcess } from '../fresh-process.ts';
import { bundleContestant, type Host, methodsBy, peakMegabytesOf } from './host.ts';

/** What `import` would give: its build for Node, which runs the same Wasm code as its CPU build for browsers. */
const PEER = new URL('ort.node.min.mjs', pathToFileURL(createRequire(import.meta.url).resolve('onnxruntime-web')));

/** Without the variables that would have Node load hooks or certificates as it starts. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')));

/** Scripts are written to `folder`. */
export function nodeHost(folder: string, engineFlags: readonly string[]): Host {
  return {
    name: `Node ${process.versions.node.split('.')[0]}`,
    async start(engine) {
      const script = join(folder, `${engine}.mjs`);
      if (!existsSync(script)) writeFileSync(script, await bundleContestant(engine, PEER.href));
      const startTime = performance.now();
      const child = new FreshProcess<Request, unknown>(pathToFileURL(script), { env, execArgv: [...engineFlags] });
      return {
        ...methodsBy((request) => child.ask(request)),
        startTime,
        peakMegabytes: async () => peakMegabytesOf(child.id),
        end: () => child.end(),
      };
    },
    close() {},
  };
}
