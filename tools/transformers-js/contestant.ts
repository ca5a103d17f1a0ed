// Answers the script's requests. It is bundled into each project, with that project's transformers.js.
import type { Stint } from '../benchmark/contestants/protocol.ts';
import { median } from '../benchmark/median.ts';
import { callFor, type Call } from './calls.ts';
import type { Answer, Job, Reply, Request } from './protocol.ts';
import type { Transformers } from './transformers.ts';

/** Nothing is fetched from the hub or from a CDN, and only what an engine itself caches outlives a start. */
function configure({ env }: Transformers, { models, threads }: Job): void {
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: models });
  Object.assign(env, { useBrowserCache: false, useWasmCache: false });
  const { wasm } = env.backends.onnx;
  if (!wasm) return;
  wasm.numThreads = threads;
  // transformers.js has chosen among onnxruntime-web's builds, and the page's server has the same files.
  if (globalThis.location && wasm.wasmPaths) {
    const local = Object.entries(wasm.wasmPaths).map(([kind, url]) => [kind, `/peer/${url.split('/').at(-1)}`]);
    wasm.wasmPaths = Object.fromEntries(local);
  }
}

export function serve(library: Transformers): void {
  let call: Call;
  let answer: Answer;

  const time = async ({ seconds, calls }: Stint): Promise<number> => {
    const [times, end] = [[] as number[], performance.now() + 1000 * seconds];
    while (times.length < calls || performance.now() < end) {
      const start = performance.now();
      answer = await call();
      times.push(performance.now() - start);
    }
    return median(times);
  };
  const carryOut = async (request: Request): Promise<Reply> => {
    if (request.method === 'time') return { milliseconds: await time(request.stint) };
    if (request.method === 'begin') {
      configure(library, request.job);
      call = await callFor(library, request.job);
      answer = await call();
    }
    return { answer };
  };
  const reply = (request: Request): Promise<Reply> =>
    carryOut(request).catch((error: unknown) => ({ error: error instanceof Error ? error.stack : String(error) }));

  if (globalThis.process?.send) process.on('message', async (request: Request) => process.send?.(await reply(request)));
  else Object.assign(globalThis, { answer: reply });
}
