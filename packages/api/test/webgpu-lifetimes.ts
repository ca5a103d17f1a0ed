// A script that runs a module on the GPU, prints what it gave, and then must end by itself. It takes a path, and a way to end.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { webgpuDriver } from '@weft/driver-webgpu';
import { load, tensorToNumbers } from '@weft/runtime';

const [path, way] = process.argv.slice(2);

async function report(): Promise<object> {
  const model = await load(path, { drivers: [webgpuDriver], device: ['webgpu', 'wasm'] });
  const [result] = await model.run([9]);
  if (way === 'disposed') await model.dispose();
  if (way === 'idle') Object.assign(globalThis, { model });
  return { device: model.device, result: tensorToNumbers(result), notes: model.notes };
}

async function reportOfWorker(ending: string): Promise<unknown> {
  const worker = new Worker(new URL(import.meta.url), { argv: [path, ending] });
  const [[message]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  return message;
}

if (way === 'collected') {
  await report();
  globalThis.gc?.();
  await sleep(10);
  globalThis.gc?.();
}
if (way === 'in workers') for (const ending of ['disposed', 'idle']) await reportOfWorker(ending);
if (isMainThread) console.log(JSON.stringify(await report()));
else parentPort?.postMessage(await report());
