// The flags that say where a module runs, and where its traces go.

import type { LoadOptions, Session } from '@weft/api';
import { nativeDriver, withheldNativeDriver } from '@weft/driver-native';
import { UsageError } from '@weft/ir-core';
import { formatTensor } from '@weft/tensor-io';
import { type Command, Option } from 'commander';
import { wholeNumber } from './option-values.ts';
import type { Terminal } from './terminal.ts';

export interface DeviceOptions {
  readonly device?: string;
  readonly threads?: number;
}

/** The devices that run one target each, fastest first, with their targets. */
const TARGETS = new Map([
  ['native', 'llvm-cpu'],
  ['wasm', 'wasm'],
  ['webgpu', 'webgpu'],
  ['vmvx', 'vmvx'],
]);
export const DEVICES = [...TARGETS.keys(), 'local-task', 'local-sync'];
const MOST_THREADS = 256;

export const MOST_PRINTED_ELEMENTS = 1024;

export function addDeviceOptions(command: Command): Command {
  const device = new Option(
    '--device <name>',
    "Where to run. local-task is the fastest that the module has code for, and local-sync the same on one thread. Without this flag, a stored module's native code does not run.",
  );
  return command
    .addOption(device.choices(DEVICES))
    .option(
      '--threads <n>',
      'How many threads to run on (default: one a core, up to 8).',
      wholeNumber(1, MOST_THREADS),
    );
}

/** The device is a target's own, or undefined if any will do. */
export function chooseDevice(options: DeviceOptions): DeviceOptions {
  const threads = options.device === 'local-sync' ? 1 : options.threads;
  if (threads !== (options.threads ?? threads)) throw new UsageError('--device=local-sync runs on one thread');
  return { device: TARGETS.has(options.device ?? '') ? options.device : undefined, threads };
}

/** The target that a device runs. */
export function targetOf(device: string | undefined): string | undefined {
  return TARGETS.get(device ?? '');
}

/**
 * The devices to try, and their drivers, for a module with code for `targets`. Native code can do all that the process can, so that of a
 * stored module runs only if the command line has a --device.
 */
export function driversFor(
  targets: readonly string[],
  isStored: boolean,
  options: DeviceOptions,
): { device: string[] | undefined; drivers: LoadOptions['drivers'] } {
  const { device } = chooseDevice(options);
  const held = [...TARGETS].filter(([, target]) => targets.includes(target)).map(([name]) => name);
  const isTrusted = !isStored || options.device !== undefined;
  return {
    device: device ? [device] : held.length > 0 ? held : undefined,
    drivers: [isTrusted ? nativeDriver : withheldNativeDriver('run it with --device=native')],
  };
}

/** Has a source compiled for the device that will run it, unless the compiler flags name the targets. */
export function compileFor(session: Session, device: string | undefined): void {
  if (device && !session.changedFlag('iree-hal-target-backends'))
    session.setFlags(`--iree-hal-target-backends=${targetOf(device)}`);
}

/** Prints each trace to standard error, as IREE does. */
export function traceTo(terminal: Terminal, limit = MOST_PRINTED_ELEMENTS): LoadOptions['onTrace'] {
  return (key, values) =>
    terminal.report([`=== ${key} ===`, ...values.map((value) => formatTensor(value, limit)), ''].join('\n'));
}
