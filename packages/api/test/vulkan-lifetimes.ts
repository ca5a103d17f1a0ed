// A script that runs a module on Vulkan, prints what it gave, and then must end by itself. It takes a path, and a way to end.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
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
  const stackBytes =
    model.device === 'vulkan' ? createRequire(import.meta.url)('koffi').config().sync_stack_size : undefined;
  return { device: model.device, result: tensorToNumbers(result), notes: model.notes, stackBytes };
}

async function reportOfWorker(ending: string): Promise<unknown> {
  const worker = new Worker(new URL(import.meta.url), { argv: [path, ending] });
  const exit = once(worker, 'exit');
  const [message] = await once(worker, 'message');
  if (ending === 'busy') await worker.terminate();
  await exit;
  return message;
}

/** How many more threads there are after a worker that finds its parent's instance. */
async function threadsLeftByWorker(): Promise<number> {
  const count = () => readdirSync('/proc/self/task').length;
  await report();
  await reportOfWorker('disposed');
  const before = count();
  await reportOfWorker('disposed');
  return count() - before;
}

if (way === 'inherited') {
  console.log(await threadsLeftByWorker());
  process.exit();
}

const endings = way === 'in workers' ? ['disposed', 'idle', 'busy'] : [];
const reports = await Promise.all(endings.map(reportOfWorker));
if (endings.length > 0 && process.platform === 'linux' && !readFileSync('/proc/self/maps').includes('libvulkan.so'))
  throw new Error("the loader went with the workers, though the drivers' threads did not");
reports.push(await report());
if (isMainThread) console.log(JSON.stringify(reports));
else parentPort?.postMessage(reports[0]);
