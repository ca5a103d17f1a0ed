// Loads the stand-in for libcuda, with the real driver on top of it.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCudaDriver } from '@weft/driver-cuda';
import { makeWorkFolder, removeFolder } from '@weft/host-tools';
import type { Driver } from '@weft/runtime';
import koffi from 'koffi';
import { buildStandIn } from './host-builds.ts';

/** In the order of `Settings` in stand-in/stand-in.h. */
const SETTINGS = [
  'gpuCount',
  'firstArchitecture',
  'secondArchitecture',
  'memoryBytes',
  'ptxVersion',
  'busyQueries',
] as const;

/** Architectures and versions are in tenths. `busyQueries` is how often an event is found not to have passed. */
export type StandInSettings = Partial<Record<(typeof SETTINGS)[number], number>>;

export interface StandIn {
  readonly path: string;
  readonly driver: Driver;
  set(settings: StandInSettings): void;
  /** The calls so far, by the symbol's name. */
  count(symbol: string): number;
  /** Makes one call give a `CUresult`, after `spared` more have not. */
  fail(symbol: string, status: number, spared?: number): void;
  /** How many things are allocated, retained or current. */
  held(): number;
  /** The first breach of the API's rules since this was last called, or an empty string. */
  misuse(): string;
}

function open(path: string): StandIn {
  const library = koffi.load(path);
  const set = library.func('void stand_in_set(int, long)');
  const fail = library.func('void stand_in_fail(const char *, int, int)');
  return {
    path,
    driver: createCudaDriver({ library: path }),
    set: (settings) => SETTINGS.forEach((name, at) => settings[name] === undefined || set(at, settings[name])),
    count: library.func('int stand_in_count(const char *)'),
    fail: (symbol, status, spared = 0) => fail(symbol, status, spared),
    held: library.func('int stand_in_held()'),
    misuse: library.func('const char *stand_in_misuse()'),
  };
}

/** A copy with a state of its own. The system knows a loaded library by its path, even once the file is gone. */
export async function openStandIn(settings: StandInSettings = {}): Promise<StandIn> {
  const [built, folder] = [await buildStandIn(), makeWorkFolder()];
  try {
    copyFileSync(built, join(folder, 'libcuda.so'));
    const standIn = open(join(folder, 'libcuda.so'));
    standIn.set(settings);
    return standIn;
  } finally {
    removeFolder(folder);
  }
}

let shared: Promise<StandIn> | undefined;
const sharedStandIn = () => (shared ??= buildStandIn().then(open));

/** The real driver, on a stand-in. Disposing of a model fails if the driver has broken any of CUDA's rules. */
export const cudaOnCpuDriver: Driver = {
  name: 'cuda',
  listDevices: async () => (await sharedStandIn()).driver.listDevices?.() ?? [],
  async createDevice(program, request) {
    const standIn = await sharedStandIn();
    const device = await standIn.driver.createDevice(program, request);
    const dispose = device.dispose.bind(device);
    device.dispose = async () => {
      await dispose();
      const misuse = standIn.misuse();
      if (misuse) throw new Error(`CUDA was misused in ${misuse}`);
    };
    return device;
  },
};
