// An AbortSignal stops each kind of long call, on each device. The calls would take hours, so no test needs a clock.
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { describe, expect, onTestFinished, test, type TestContext } from 'vitest';
import { GPUS } from '../test/gpus.ts';
import { HALVE, LONG_CALLS } from '../test/long-calls.ts';
import { compile, createSession, load, tensorToNumbers, type Input, type LoadOptions } from './index.ts';

const modules = new Map<string, Promise<Uint8Array>>();

async function start(context: TestContext, options: LoadOptions & { device: string }) {
  const { device } = options;
  if (device === 'llvm-cpu') await skipWithoutCompiler(context);
  if (!modules.has(device))
    modules.set(device, createSession([`--iree-hal-target-backends=${device}`]).compile(LONG_CALLS));
  const model = await load(await (modules.get(device) as Promise<Uint8Array>), options);
  onTestFinished(() => model.dispose());
  return model;
}

const FOR_EVER = 2n ** 60n;

const ENDLESS: Record<string, Input[]> = {
  sines: [new Float32Array(2 ** 21)],
  table: [new Float32Array(2 ** 17), 40_000n],
  host: [3n, FOR_EVER],
  halve: [Infinity],
};

describe.for([
  { device: 'wasm', inline: true, threads: 1 },
  { device: 'wasm', inline: true, threads: 2 },
  { device: 'wasm', inline: false, threads: 1 },
  { device: 'wasm', inline: false, threads: 3 },
  { device: 'llvm-cpu', inline: true, threads: 1 },
  { device: 'llvm-cpu', inline: false, threads: 3 },
  { device: 'vmvx' },
])('%j', (options) => {
  test('each long call stops, and the next is right', async (context) => {
    const model = await start(context, { parallelThreshold: 0, ...options });
    const x = Array.from({ length: 37 }, (_, at) => at / 16);
    const expected = await model.call('sines', x);
    for (const [name, inputs] of Object.entries(ENDLESS)) {
      // The interpreter can't be stopped within a kernel.
      if (options.device === 'vmvx' && name === 'sines') continue;
      const stop = new AbortController();
      const call = model.invoke(inputs, { function: name, signal: stop.signal });
      setTimeout(() => stop.abort(name), 10);
      await expect(call).rejects.toBe(name);
      // It waits for the work to stop, and would fail if the device had been given up on.
      const { results } = await model.invoke([x], { function: 'sines', signal: new AbortController().signal });
      expect(results).toEqual(expected);
    }
    expect((await model.call('halve', 12)).map(tensorToNumbers)).toEqual([[0.75]]);
  });
});

test.for(GPUS)('$target stops between submits', async (gpu, context) => {
  await gpu.skipIfAbsent(context);
  const model = await compile(HALVE, gpu.options());
  onTestFinished(() => model.dispose());
  await expect(model.invoke([Infinity], { signal: AbortSignal.timeout(10) })).rejects.toThrow('timeout');
  expect((await model.run(12)).map(tensorToNumbers)).toEqual([[0.75]]);
});
