// The thread pool and the runtime's Wasm driver are two halves of one protocol, so they are tested together.

import { execFileSync } from 'node:child_process';
import { writeModule } from '@weft/module-format';
import { load } from '@weft/runtime';
import type { LoadOptions } from '@weft/runtime';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes, encode, program } from '../test/pool-program.ts';

async function start(options: LoadOptions) {
  const model = await load(bytes, { parallelThreshold: 0, poison: true, ...options });
  onTestFinished(() => model.dispose());
  expect(model).toMatchObject(options);
  return model;
}

const ramp = (length: number, first = 0) => Int32Array.from({ length }, (_, index) => first + index);
const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

describe.each([true, false])('inline = %s', (inline) => {
  test('calls of one size leave the arguments and results of earlier ones alone', async () => {
    const model = await start({ inline, threads: 1 });
    const inputs = [0, 10, 20].map((first) => ramp(2000, first));
    const results = [];
    for (const input of inputs) results.push((await model.run(input))[0].data);
    expect([...inputs, ...results]).toEqual([0, 10, 20, 1, 11, 21].map((first) => ramp(2000, first)));
  });

  test.each([1, 2])('each of %i threads is told its last item, but not one of an earlier dispatch', async (threads) => {
    const model = await start({ inline, threads });
    const [{ data }] = await model.call('resume', new Int32Array(1009));
    expect(data[0]).toBe(500);
    expect(data.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(500 * threads);
  });

  test.each([1, 2, 4])('%i threads run every item once, as memory grows', async (threads) => {
    const model = await start({ inline, threads });
    for (const length of [0, 1, 2, 17, 1009, 600_001]) {
      const [{ data }] = await model.run(ramp(length));
      expect([data.length, data.findIndex((value, index) => value !== index + 1)]).toEqual([length, -1]);
    }
    // Together these tables overflow the room for them, so the first must be uploaded again.
    for (const length of [37, 5, 3, 37]) {
      expect((await model.call('repeat', ramp(length)))[0].data).toEqual(ramp(length, 20_000));
    }
  });

  test.each([1, 2])('a trap fails its call alone, on %i threads', async (threads) => {
    const model = await start({ inline, threads });
    for (const input of [[0], ramp(100, -50), new Int32Array(100)]) {
      await expect(model.call('reciprocal', input)).rejects.toThrow('reciprocal: the kernel reciprocal trapped');
      expect((await model.run(ramp(100)))[0].data).toEqual(ramp(100, 1));
    }
  });

  test.each([1, 2])('by steps, %i threads keep track of their last items, and recover from a trap', async (threads) => {
    const [model, { signal }] = [await start({ inline, threads }), new AbortController()];
    await expect(model.invoke([ramp(100, -50)], { function: 'reciprocal', signal })).rejects.toThrow('trapped');
    const [{ data }] = (await model.invoke([new Int32Array(1009)], { function: 'resume', signal })).results;
    expect(data[0]).toBe(500);
    expect(data.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(500 * threads);
  });

  test('a helper sleeps when idle, wakes for work, and outlives a trap on either thread', async () => {
    const model = await start({ inline, threads: 2 });
    for (const trapping of [1, 2, 2, 1]) {
      await expect(model.call('rendezvous', [trapping, trapping, 0])).rejects.toThrow('rendezvous trapped');
      await pause(20);
      expect((await model.call('rendezvous', [0, 0, 0]))[0].data).toEqual(Int32Array.of(0, 0, 2));
    }
  });

  test('addresses reach past 2 GiB, and a model that needs more than 4 is refused', async () => {
    const after = (size: number) => writeModule([{ ...program, globals: [{ name: 'untouched', size }] }]);
    const model = await load(after(3 * 2 ** 30), { inline, threads: inline ? 1 : 2, parallelThreshold: 0 });
    onTestFinished(() => model.dispose());
    expect((await model.run(ramp(100)))[0].data).toEqual(ramp(100, 1));
    await expect(load(after(2 ** 32), { inline })).rejects.toThrow('out of memory: 4099 MiB are needed');
  });

  test('an idle model uses no processor time, and only a pending call keeps Node alive', () => {
    const script = `
      import { readFileSync } from 'node:fs';
      import { load } from '@weft/runtime';
      const model = await load(readFileSync(0), { inline: ${inline}, threads: 3, parallelThreshold: 0 });
      await model.run([1, 2]);
      await new Promise((resume) => setTimeout(resume, 100));
      const before = process.cpuUsage();
      await new Promise((resume) => setTimeout(resume, 300));
      const busy = process.cpuUsage(before).user > 50_000;
      model.run([1, 2]).then(([{ data }]) => console.log(busy, data.join()));`;
    const flags = ['--import=tsx', '--conditions=weft-source', '--input-type=module', '--eval', script];
    const output = execFileSync(process.execPath, flags, { input: bytes, cwd: import.meta.dirname, timeout: 60_000 });
    expect(String(output)).toBe('false 2,3\n');
  });
});

test('the wait is alone in its function, as Node 20 needs', () => {
  const code = Buffer.from(encode()).toString('hex');
  // The body's size, no locals, two parameters and a timeout, then the wait, a drop and the end.
  expect(code.match(/.{16}fe010200.{4}/g)).toEqual(['0d00' + '20002001427f' + 'fe010200' + '1a0b']);
});
