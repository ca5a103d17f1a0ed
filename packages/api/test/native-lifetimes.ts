// A script for Linux. It ends native models in several ways, and prints what the process then still holds.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { nativeDriver } from '@weft/driver-native';
import { load, type Model } from '@weft/runtime';

const path: string = isMainThread ? process.argv[2] : workerData;
const INPUT = new Float32Array(1024);

async function start(): Promise<Model> {
  const model = await load(readFileSync(path), { drivers: [nativeDriver], threads: 3, inline: false });
  await model.run(INPUT);
  return model;
}

function census() {
  const maps = readFileSync('/proc/self/smaps', 'utf8');
  return {
    threads: readdirSync('/proc/self/task').length,
    descriptors: readdirSync('/proc/self/fd').length,
    libraries: new Set(maps.match(/\S*kernels\.so/g)).size,
    // Nothing else is both inaccessible, and kept from a fork.
    memories: maps.match(/^VmFlags: (?!.*\brd\b).*\bdc\b.*\bhg\b/gm)?.length ?? 0,
  };
}

/** Asks until the answer is all zeros, or for some seconds. */
async function settled<T extends object>(measure: () => T): Promise<T> {
  for (let tries = 0; tries < 500 && Object.values(measure()).some(Boolean); tries++) {
    globalThis.gc?.();
    await sleep(10);
  }
  return measure();
}

function runningThreads(): number {
  const others = readdirSync('/proc/self/task').filter((id) => Number(id) !== process.pid);
  return others.filter((id) => /\) R /.test(readFileSync(`/proc/self/task/${id}/stat`, 'utf8'))).length;
}

async function main(): Promise<void> {
  // Node opens some descriptors when it first needs them.
  await (await start()).dispose();
  await sleep(10);
  const before = census();
  const held = () =>
    Object.fromEntries(
      Object.entries(census()).map(([key, count]) => [key, count - before[key as keyof typeof before]]),
    );

  const model = await start();
  const loaded = held();
  const [runningWhileIdle] = await settled(() => [runningThreads()]);
  await model.dispose();
  const disposed = await settled(held);

  await start().then(() => {});
  const dropped = await settled(held);

  const worker = new Worker(new URL(import.meta.url), { workerData: path });
  await once(worker, 'message');
  await worker.terminate();
  const terminated = await settled(held);

  console.log(JSON.stringify({ loaded, runningWhileIdle, disposed, dropped, terminated }));
  // The process must end with this one still loaded.
  Object.assign(globalThis, { kept: await start() });
}

/** The call would take hours. */
async function exitMidway(): Promise<void> {
  const model = await load(readFileSync(path), { drivers: [nativeDriver], threads: 2 });
  void model.run(new Float32Array(Number(model.signature.inputs[0].shape[0])));
  setTimeout(() => process.exit(), 20);
}

if (isMainThread) await (process.argv[3] === 'exit' ? exitMidway() : main());
else {
  const model = await start();
  setTimeout(() => parentPort?.postMessage('busy'), 5);
  for (;;) await model.run(INPUT);
}
