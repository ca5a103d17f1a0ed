// Workers that don't start, die, find no memory or won't stop. No call may hang, and each must work or say why it can't.

import { once } from 'node:events';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import { load, type LoadOptions } from '@weft/runtime';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { bytes } from '../test/pool-program.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** Has the runtime's workers run a prelude, by their order, and gives them as they start. */
function watchWorkers(...preludes: string[]): Worker[] {
  const [workers, builtin] = [new Array<Worker>(), process.getBuiltinModule];
  class Watched extends Worker {
    constructor(source: string, options: WorkerOptions) {
      super(`${preludes[workers.length] ?? ''};${source}`, options);
      workers.push(this);
    }
  }
  vi.spyOn(process, 'getBuiltinModule').mockImplementation((name) =>
    name === 'worker_threads' ? { Worker: Watched } : builtin(name),
  );
  return workers;
}

async function start(options: LoadOptions) {
  const model = await load(bytes, { parallelThreshold: 0, ...options });
  onTestFinished(() => model.dispose());
  return model;
}

const haveEnded = (workers: Worker[]) => workers.every(({ threadId }) => threadId < 0);

/** One item of `rendezvous`, which waits for ever for a second. */
const STUCK = [[0, 0]];

test.each([0, 1])('if worker %i does not start, the model runs inline, unless that was ruled out', async (which) => {
  const preludes = ['', ''].with(which, "throw new Error('no luck')");
  const workers = watchWorkers(...preludes, ...preludes);
  await expect(start({ inline: false, threads: 2 })).rejects.toThrow(/^workers cannot start \(no luck\)$/);
  const model = await start({ inline: true, threads: 3 });
  expect(model.notes).toEqual(['running inline on one thread: workers cannot start (no luck)']);
  expect([(await model.run([1]))[0].data[0], haveEnded(workers)]).toEqual([2, true]);
});

test.each([
  ['coordinator', 0],
  ['helper', 1],
])('the death of the %s fails the calls that run, wait or come later, and ends the others', async (_, which) => {
  const workers = watchWorkers();
  const model = await start({ inline: false, threads: 2 });
  const calls = Promise.allSettled([model.call('rendezvous', ...STUCK), model.run([1])]);
  await workers[which].terminate();
  const message = expect.stringMatching(/a worker thread failed: it has exited; load the model again/);
  expect(await calls).toMatchObject([{ reason: { message } }, { reason: { message } }]);
  await expect(model.upload({ type: 'i32', shape: [], data: 1 })).rejects.toMatchObject({ message });
  await model.dispose();
  expect(haveEnded(workers)).toBe(true);
});

test("the death of an inline model's helper fails its later calls", async () => {
  const workers = watchWorkers();
  const model = await start({ inline: true, threads: 2 });
  await workers[0].terminate();
  await expect(model.run([1, 2, 3])).rejects.toThrow('main: a worker thread failed');
});

test('a kernel that does not stop at an abort is ended with its thread, and holds up neither calls nor disposal', async () => {
  const workers = watchWorkers();
  const [model, stop] = [await start({ inline: false, threads: 1 }), new AbortController()];
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const call = model.invoke(STUCK, { function: 'rendezvous', signal: stop.signal });
  await new Promise(setImmediate);
  stop.abort('enough');
  await expect(call).rejects.toBe('enough');
  const [next, exit] = [model.run([1]), once(workers[0], 'exit')];
  vi.advanceTimersByTime(3000);
  await expect(next).rejects.toThrow('could be stopped only by ending its thread; load the model again');
  await Promise.all([exit, model.dispose()]);
});

const MANY = new Int32Array(1 << 20);

test.each([
  [
    'its memory',
    "const { grow } = WebAssembly.Memory.prototype; WebAssembly.Memory.prototype.grow = function (pages) { if (pages > 50) throw new RangeError('none'); grow.call(this, pages); }",
  ],
  [
    'a result',
    "Uint8Array = class extends Uint8Array { constructor(...given) { if (given[0].length > 2 ** 20) throw new RangeError('none'); super(...given); } }",
  ],
])('a worker that finds no room for %s fails that call alone', async (_, prelude) => {
  watchWorkers(prelude);
  const model = await start({ inline: false, threads: 1 });
  await expect(model.run(MANY)).rejects.toThrow(/^main: out of memory: \d MiB are needed \(none\)$/);
  expect((await model.run([1]))[0].data[0]).toBe(2);
});

test('an inline memory that cannot grow fails that call alone', async () => {
  const model = await start({ inline: true, threads: 1 });
  vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementationOnce(() => {
    throw new RangeError('none');
  });
  await expect(model.run(MANY)).rejects.toThrow('main: out of memory: 7 MiB are needed (none)');
  expect((await model.run(MANY))[0].data.at(-1)).toBe(1);
});
