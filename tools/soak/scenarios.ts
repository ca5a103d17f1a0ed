// What is done over and over. Each step checks its answers, so that a soak can't pass by doing nothing.
import assert from 'node:assert/strict';
import type { LoadOptions, Model, Tensor } from '@weft/runtime';
import { WEIGHT_COUNT } from './program.ts';

export type Open = (options?: LoadOptions) => Promise<Model>;

export interface Scenario {
  /** How many steps make a whole run. */
  readonly steps: number;
  /** Gives what does a step. */
  prepare(open: Open): Promise<(step: number) => Promise<unknown>>;
}

/** It lives as long as the process, as a server's signal to shut down would, and so keeps any listener that is left on it. */
const { signal } = new AbortController();

function matrix(rows: number, columns: number) {
  return { type: 'f32', shape: [rows, columns], data: new Float32Array(rows * columns).fill(1) } as const;
}

function expectAll({ data }: Tensor, value: number): void {
  assert.deepEqual([data[0], data.at(-1)], [value, value]);
}

/** Aborts an endless call, and one that waits behind it. */
async function abortCalls(model: Model): Promise<void> {
  const stop = new AbortController();
  const calls = [Infinity, 1].map((x) => model.invoke([x], { function: 'halve', signal: stop.signal }));
  setTimeout(() => stop.abort('enough'));
  const rejection = { status: 'rejected', reason: 'enough' };
  assert.deepEqual(await Promise.allSettled(calls), [rejection, rejection]);
}

async function useDeviceTensors(model: Model, x: Tensor): Promise<void> {
  const { kept } = await model.invoke([await model.upload(x), true], { keep: [0], donate: [0] });
  expectAll(await kept[0].read(), 2);
  kept[0].dispose();
}

/** More than the ten listeners at which Node warns. */
const BURST = 12;

const calls: Scenario = {
  steps: 100_000,
  async prepare(open) {
    const [model, x] = [await open(), matrix(8, 33)];
    const withSignal = async () => expectAll((await model.invoke([x, true], { signal })).results[0], 2);
    const plain = async () => expectAll((await model.run(x, true))[0], 2);
    const kinds = [
      plain,
      withSignal,
      () => useDeviceTensors(model, x),
      plain,
      () => assert.rejects(model.invoke([x, false], { signal }), /the check failed/),
      withSignal,
      () => assert.rejects(model.run(x), /expected 2 arguments/),
      async () => expectAll((await model.call('halve', 3))[0], 0.75),
    ];
    return async (step) => {
      await kinds[step % kinds.length]();
      if (step % 100 === 0) await Promise.all(Array.from({ length: BURST }, withSignal));
      // This one is left to the collector.
      if (step % 100 === 1) await model.upload(x);
      if (step % 500 === 2) await abortCalls(model);
    };
  },
};

const shapes: Scenario = {
  steps: 10_000,
  async prepare(open) {
    const model = await open();
    return async (step) => {
      // Each step has another shape, but sizes don't grow with the steps: a model rightly keeps its largest call's memory.
      const scrambled = ((step * 6007) % 10_000) + 10_000 * Math.floor(step / 10_000);
      const x = matrix(1 + (scrambled % 100), 1 + Math.floor(scrambled / 100));
      const { results } = await model.invoke([x, true], step % 2 ? { signal } : {});
      assert.deepEqual(results[0].shape, x.shape);
      expectAll(results[0], 2);
      if (step % 10 === 0) await useDeviceTensors(model, x);
    };
  },
};

const loads: Scenario = {
  steps: 500,
  prepare: async (open) => async (step) => {
    const model = await open({ signal });
    expectAll((await model.call('weigh', 0))[0], WEIGHT_COUNT);
    await useDeviceTensors(model, matrix(8, 33));
    // This one goes with its model.
    await model.upload(matrix(8, 33));
    if (step % 10 === 0) await abortCalls(model);
    await model.dispose();
    if (step % 10 === 3) await assert.rejects(open({ parameters: [] }), /weights/);
    if (step % 10 !== 6) return;
    const stop = new AbortController();
    const onProgress: LoadOptions['onProgress'] = ({ loaded }) => loaded > 0 && stop.abort('enough');
    await assert.rejects(open({ signal: stop.signal, onProgress }), /^enough$/);
  },
};

export const SCENARIOS = { calls, shapes, loads };
