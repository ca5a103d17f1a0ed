// Loads a module: chooses a target and a driver, fills the device's memory and runs the initializer.

import { findParameters, readModule } from '@weft/module-format';
import type { ModuleReader, ModuleSource, ParameterProvider, StoredTarget } from '@weft/module-format';
import { unlessAborted, untilAborted } from './abort.ts';
import type { DriverOptions } from './candidates.ts';
import { PARALLEL_THRESHOLD } from './chunking.ts';
import type { ByteRange, Device } from './device.ts';
import { openDevice } from './driver-choice.ts';
import { Executor } from './executor.ts';
import { openLocation } from './locations.ts';
import { layOutMemory, SLACK } from './memory-layout.ts';
import type { MemoryLayout } from './memory-layout.ts';
import { LoadedModel } from './model.ts';
import type { Model } from './model.ts';
import { printTrace } from './observers.ts';
import type { Observers } from './observers.ts';
import { checkOptions } from './options.ts';
import { checkProviders, writeParameter } from './parameters.ts';
import { ProgressMeter, sizeOf } from './progress.ts';
import type { LoadProgress } from './progress.ts';
import { estimateWorkload } from './workload.ts';

/** How to run a module. */
export interface LoadOptions extends DriverOptions, Observers {
  /** Where the module's external parameters come from. They are read before `load` resolves, and not afterwards. */
  readonly parameters?: readonly ParameterProvider[];
  /** Is told how much has been loaded, from 0 to the total, at about every MiB. */
  readonly onProgress?: (progress: LoadProgress) => void;
  /** Stops the loading, which then rejects with the signal's reason. It has no hold on the model afterwards. */
  readonly signal?: AbortSignal;
  /** The fewest multiply-adds for which a dispatch is shared among threads. Tests set 0 to share them all. */
  readonly parallelThreshold?: number;
  /** Fills the arena with 0xFF before each call, so that a read of unwritten memory shows. For tests. */
  readonly poison?: boolean;
}

/** Loads a module from bytes, a Blob, a range source, a URL or, in Node, a path. */
export async function load(source: ModuleSource | URL | string, options: LoadOptions = {}): Promise<Model> {
  checkOptions(options);
  const { signal } = options;
  signal?.throwIfAborted();
  const loading = loadFrom(source, options);
  try {
    return await unlessAborted(loading, signal);
  } catch (error) {
    // A step that can't be stopped may be the last.
    loading.then((model) => model.dispose()).catch(() => {});
    throw error;
  }
}

async function loadFrom(source: ModuleSource | URL | string, options: LoadOptions): Promise<Model> {
  const { parallelThreshold = PARALLEL_THRESHOLD, poison = false, onTrace = printTrace, onCommands, signal } = options;
  if (typeof source === 'string' || source instanceof URL) {
    const opened = await openLocation(source, undefined, signal);
    return load(opened, options).finally(opened.close);
  }

  const module = await readModule(source);
  const providers = checkProviders(options.parameters);
  const opened = await openDevice(module.targets, options, async (target) => ({
    code: await Promise.all(
      target.code.map(async ({ features, bytes }) => ({ features, bytes: await module.read(bytes) })),
    ),
    kernels: target.kernels,
    workload: await estimateWorkload(target, parallelThreshold, signal),
  }));
  const { target, device } = opened;
  try {
    signal?.throwIfAborted();
    const { parameters: specs = [] } = target;
    const entries = findParameters(specs, providers);
    const layout = layOutMemory(target.globals, device);
    const code = target.code.map(({ bytes }) => bytes);
    const weights = target.globals.map(({ contents }) => contents);
    const meter = new ProgressMeter([...code, ...weights, ...entries], options.onProgress);
    meter.advance(sizeOf(code));
    await fillGlobals(device, layout, module, target, meter, signal);
    // A parameter that is read twice counts once.
    const uncounted = new Set(specs.keys());
    const fetch = (index: number, room: ByteRange) =>
      writeParameter(
        device,
        room,
        specs[index],
        entries[index],
        uncounted.delete(index) ? meter.advance : undefined,
        signal,
      );
    for (const [index, { parameter }] of target.globals.entries()) {
      if (parameter !== undefined) await fetch(parameter, layout.globals[index]);
    }
    const chunking = { threads: device.threads, parallelThreshold, ...device.limits };
    const executor = new Executor(device, layout, chunking, poison, { onTrace, onCommands });
    if (target.initializer) await executor.initialize(target.initializer, fetch, signal);
    meter.finish();
    signal?.throwIfAborted();
    return new LoadedModel(opened, executor);
  } catch (error) {
    await device.dispose();
    throw error;
  }
}

async function fillGlobals(
  device: Device,
  layout: MemoryLayout,
  module: ModuleReader,
  target: StoredTarget,
  meter: ProgressMeter,
  signal?: AbortSignal,
) {
  device.reserve(layout.arenaStart + SLACK);
  const stored = target.globals.flatMap(({ contents }, index) =>
    contents ? [{ contents, address: layout.globals[index].address }] : [],
  );
  // The device copies one batch in while the next is read. Any more ahead would queue a second copy of the weights.
  let copying: Promise<unknown> | undefined;
  for await (const pieces of untilAborted(module.stream(stored.map(({ contents }) => contents)), signal)) {
    for (const { index, offset, bytes } of pieces) device.write(stored[index].address + offset, bytes);
    const earlier = copying;
    copying = Promise.resolve(device.read([]));
    // Its failure is reported in its turn, unless reading fails first.
    copying.catch(() => {});
    meter.advance(pieces.reduce((sum, { bytes }) => sum + bytes.length, 0));
    await earlier;
  }
  await copying;
}
