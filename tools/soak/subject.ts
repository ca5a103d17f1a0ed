// The process that is soaked. It takes a job as its argument and a module on standard input, and prints its samples.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { load, wasmDriver, type Driver, type LoadOptions, type ParameterEntry } from '@weft/runtime';
import { takeSample, type Sample } from './gauges.ts';
import { leaking, type LEAKS } from './leaks.ts';
import { WEIGHT_COUNT } from './program.ts';
import { SCENARIOS } from './scenarios.ts';

export interface Job {
  readonly scenario: keyof typeof SCENARIOS;
  readonly steps: number;
  readonly target: keyof typeof DRIVERS;
  readonly options: LoadOptions;
  readonly leak?: keyof typeof LEAKS;
}

const DRIVERS = {
  wasm: async () => wasmDriver,
  'llvm-cpu': async () => (await import('@weft/driver-native')).nativeDriver,
  webgpu: async () => (await import('@weft/driver-webgpu')).webgpuDriver,
  'vulkan-spirv': async () => (await import('@weft/driver-vulkan')).vulkanDriver,
} satisfies Record<string, () => Promise<Driver>>;

/** The steps are measured in this many rounds. */
const ROUNDS = 10;

/** Rounds that come first, and are not counted. In them V8 optimises the code and sizes its heap, and caches fill. */
const WARM_UP = 3;

/** Finalizers run a turn after a collection, and what they let go of needs another. */
async function settledSample(): Promise<Sample> {
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc?.();
    await sleep(5);
  }
  return takeSample();
}

// Such as Node's, of too many listeners.
process.on('warning', () => process.exit(1));

const { scenario, steps, target, options, leak }: Job = JSON.parse(process.argv[2]);
const [module, driver] = [readFileSync(0), await DRIVERS[target]()];
const bytes = new Uint8Array(new Float32Array(WEIGHT_COUNT).fill(1).buffer);
const weights: ParameterEntry = {
  size: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
};
const common = {
  ...options,
  drivers: [leak ? leaking(driver, leak) : driver],
  parameters: [{ name: 'ones', entries: new Map([['weights', weights]]) }],
};
const doStep = await SCENARIOS[scenario].prepare((own) => load(module, { ...common, ...own }));

const samples: Sample[] = [];
for (let round = 1, step = 0; round <= WARM_UP + ROUNDS; round++) {
  while (step < (round * steps) / ROUNDS) await doStep(step++);
  samples.push(await settledSample());
}
console.log(JSON.stringify(samples.slice(WARM_UP - 1)));
