// Loads a module: chooses a target and a driver, fills the device's memory and runs the initializer.

import { findParameters, readModule, WeftError } from '@weft/module-format';
import type { ModuleReader, ModuleSource, ParameterProvider, StoredTarget } from '@weft/module-format';
import { PARALLEL_THRESHOLD } from './chunking.ts';
import type { Device, DeviceOptions, Driver } from './device.ts';
import { Executor } from './executor.ts';
import { openLocation } from './locations.ts';
import { layOutMemory, SLACK } from './memory-layout.ts';
import type { MemoryLayout } from './memory-layout.ts';
import { LoadedModel } from './model.ts';
import type { Model } from './model.ts';
import { printTrace } from './observers.ts';
import type { Observers } from './observers.ts';
import { checkProviders, writeParameter } from './parameters.ts';
import { wasmDriver } from './wasm/driver.ts';
import { estimateWorkload } from './workload.ts';

/** How to run a module. */
export interface LoadOptions extends DeviceOptions, Observers {
  /** The driver to use. By default, that of the module's first target that has one. */
  readonly device?: string;
  /** Drivers besides the built-in `wasm`. */
  readonly drivers?: readonly Driver[];
  /** Where the module's external parameters come from. They are read before `load` resolves, and not afterwards. */
  readonly parameters?: readonly ParameterProvider[];
  /** The fewest multiply-adds for which a dispatch is shared among threads. Tests set 0 to share them all. */
  readonly parallelThreshold?: number;
  /** Fills the arena with 0xFF before each call, so that a read of unwritten memory shows. For tests. */
  readonly poison?: boolean;
}

const MOST_THREADS = 256;

/** Loads a module from bytes, a Blob, a range source, a URL or, in Node, a path. */
export async function load(source: ModuleSource | URL | string, options: LoadOptions = {}): Promise<Model> {
  const {
    threads = 1,
    parallelThreshold = PARALLEL_THRESHOLD,
    poison = false,
    onTrace = printTrace,
    onCommands,
  } = options;
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw new WeftError(`threads must be a whole number from 1 to ${MOST_THREADS}, but is ${threads}`);
  }
  if (!(parallelThreshold >= 0))
    throw new WeftError(`parallelThreshold must be 0 or more, but is ${parallelThreshold}`);
  if (typeof source === 'string' || source instanceof URL) {
    const opened = await openLocation(source);
    return load(opened, options).finally(opened.close);
  }

  const module = await readModule(source);
  const { target, driver } = chooseTarget(module.targets, options);
  const { parameters: specs = [] } = target;
  const entries = findParameters(specs, checkProviders(options.parameters));
  const code = await Promise.all(
    target.code.map(async ({ features, bytes }) => ({ features, bytes: await module.read(bytes) })),
  );
  const workload = estimateWorkload(target, parallelThreshold);
  const device = await driver.createDevice({ code, kernels: target.kernels, workload }, options);
  try {
    const layout = layOutMemory(target.globals, device.firstAddress);
    await fillGlobals(device, layout, module, target);
    const fetch = (index: number, address: number) => writeParameter(device, address, specs[index], entries[index]);
    for (const [index, { parameter }] of target.globals.entries()) {
      if (parameter !== undefined) await fetch(parameter, layout.globals[index].address);
    }
    const executor = new Executor(device, layout, { threads: device.threads, parallelThreshold }, poison, {
      onTrace,
      onCommands,
    });
    if (target.initializer) await executor.initialize(target.initializer, fetch);
    return new LoadedModel(target, device, executor);
  } catch (error) {
    await device.dispose();
    throw error;
  }
}

function chooseTarget(targets: readonly StoredTarget[], { device, drivers = [] }: LoadOptions) {
  const available = [...drivers, wasmDriver];
  const held = targets.map(({ name }) => name).join(', ') || 'no target';
  const candidates = targets.filter(({ name }) => name === (device ?? name));
  if (device !== undefined && candidates.length === 0) {
    throw new WeftError(`the module has no code for the device '${device}': it was compiled for ${held}`);
  }
  for (const target of candidates) {
    const driver = available.find(({ name }) => name === target.name);
    if (driver) return { target, driver };
  }
  throw new WeftError(`there is no driver for ${device ?? held}; pass one in the \`drivers\` option`);
}

async function fillGlobals(device: Device, layout: MemoryLayout, module: ModuleReader, target: StoredTarget) {
  device.reserve(layout.arenaStart + SLACK);
  const stored = target.globals.flatMap(({ contents }, index) =>
    contents ? [{ contents, address: layout.globals[index].address }] : [],
  );
  // The device copies one batch in while the next is read. Any more ahead would queue a second copy of the weights.
  let copying: Promise<unknown> | undefined;
  for await (const pieces of module.stream(stored.map(({ contents }) => contents))) {
    for (const { index, offset, bytes } of pieces) device.write(stored[index].address + offset, bytes);
    const earlier = copying;
    copying = Promise.resolve(device.read([]));
    // Its failure is reported in its turn, unless reading fails first.
    copying.catch(() => {});
    await earlier;
  }
  await copying;
}
