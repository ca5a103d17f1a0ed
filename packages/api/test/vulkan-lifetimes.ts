// A script that runs a module on Vulkan, prints what it gave, and then must end by itself. It takes a path, and a way to end.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { createVulkanDriver } from '@weft/driver-vulkan';
import { load, tensorToNumbers } from '@weft/runtime';

const [path, way] = process.argv.slice(2);

async function report(): Promise<object> {
  const drivers = [createVulkanDriver({ validate: way === 'validated' })];
  const model = await load(path, { drivers, device: ['vulkan', 'wasm'] });
  const [result] = await model.run([9]);
  if (way === 'disposed' || way === 'validated') await model.dispose();
  else Object.assign(globalThis, { model });
  if (way === 'busy')
    void (async () => {
      for (;;) await model.run(new Int32Array(1 << 20));
    })();
  return { device: model.device, result: tensorToNumbers(result), notes: model.notes };
}

async function reportOfWorker(ending: string): Promise<unknown> {
  const worker = new Worker(new URL(import.meta.url), { argv: [path, ending] });
  const exit = once(worker, 'exit');
  const [message] = await once(worker, 'message');
  if (ending === 'busy') await worker.terminate();
  await exit;
  return message;
}

const endings = way === 'in workers' ? ['disposed', 'idle', 'busy'] : [];
const reports = [...(await Promise.all(endings.map(reportOfWorker))), await report()];
if (isMainThread) console.log(JSON.stringify(reports));
else parentPort?.postMessage(reports[0]);
