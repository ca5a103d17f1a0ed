// Runs each contestant in a plain Node process, which loads one bundle and no loader. IREE runs in Python.
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { methodsBy, type Request } from '../contestants/protocol.ts';
import { FreshProcess } from '../fresh-process.ts';
import { bundleContestant, type Host, peakMegabytesOf } from './host.ts';
import { startIree } from './iree.ts';

const urlOf = (name: string): string => pathToFileURL(createRequire(import.meta.url).resolve(name)).href;

const UNBUNDLED = {
  // What `import` would give: its build for Node, which runs the same Wasm code as its CPU build for browsers.
  'onnxruntime-web': new URL('ort.node.min.mjs', urlOf('onnxruntime-web')).href,
  'onnxruntime-node': urlOf('onnxruntime-node'),
};

const env = {
  // Without the variables that would have Node load hooks or certificates as it starts.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_'))),
  // The native driver looks for koffi while it runs.
  NODE_PATH: fileURLToPath(new URL('../../../packages/drivers/native/node_modules', import.meta.url)),
};

/** Scripts are written to `folder`. */
export function nodeHost(folder: string, engineFlags: readonly string[]): Host {
  return {
    name: `Node ${process.versions.node.split('.')[0]}`,
    async start(engine) {
      if (engine === 'iree') return startIree();
      const script = join(folder, `${engine}.mjs`);
      if (!existsSync(script)) writeFileSync(script, await bundleContestant(engine, UNBUNDLED));
      const startTime = performance.now();
      const child = new FreshProcess<Request, unknown>(pathToFileURL(script), { env, execArgv: [...engineFlags] });
      return {
        ...methodsBy((request) => child.ask(request)),
        startTime,
        processId: child.id,
        peakMegabytes: async () => peakMegabytesOf(child.id),
        end: () => child.end(),
      };
    },
    close() {},
  };
}
