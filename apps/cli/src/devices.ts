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

/** The devices that run one target each, with their targets. Those of the CPU are fastest first. */
const CPU_TARGETS = new Map([
  ['native', 'llvm-cpu'],
  ['wasm', 'wasm'],
  ['vmvx', 'vmvx'],
]);
const GPU_TARGETS = new Map([['webgpu', 'webgpu']]);
const TARGETS = new Map([...CPU_TARGETS, ...GPU_TARGETS]);

/** These choose among the CPU's. */
const LOCAL_DEVICES = ['local-task', 'local-sync'];
export const DEVICES = [...TARGETS.keys(), ...LOCAL_DEVICES];
const MOST_THREADS = 256;

export const MOST_PRINTED_ELEMENTS = 1024;

export function addDeviceOptions(command: Command): Command {
  const device = new Option(
    '--device <name>',
    "Where to run. local-task is the fastest CPU target that the module has code for, and local-sync the same on one thread. Without this flag, a stored module's native code does not run.",
  );
  return command
    .addOption(device.choices(DEVICES))
    .option(
      '--threads <n>',
      'How many threads to run on (default: one a core, up to 8).',
      wholeNumber(1, MOST_THREADS),
    );
}

/** The device is a target's own, or undefined if the module decides. */
export function chooseDevice(options: DeviceOptions): DeviceOptions {
  const threads = options.device === 'local-sync' ? 1 : options.threads;
  if (threads !== (options.threads ?? threads)) throw new UsageError('--device=local-sync runs on one thread');
  return { device: TARGETS.has(options.device ?? '') ? options.device : undefined, threads };
}

export function isGpu(device: string): boolean {
  return GPU_TARGETS.has(device);
}

/** For a command that takes one target: that of the device, or else the first of the session's that may run. */
export function soleTarget(session: Session, { device = '' }: DeviceOptions): string {
  const allowed = session.chosenTargets.filter((target) => !target.device || !LOCAL_DEVICES.includes(device));
  const name = TARGETS.get(device) ?? allowed.at(0)?.name;
  if (name === undefined) throw new UsageError(`--device=${device} is the CPU, but the flags name no target for it`);
  return name;
}

/** The module's order decides between a GPU and the CPU, whose own devices come fastest first. */
function devicesInOrder(targets: readonly string[], isLocal: boolean): string[] | undefined {
  const devicesOf = (table: typeof TARGETS, wanted: readonly string[]): string[] =>
    [...table].filter(([, target]) => wanted.includes(target)).map(([name]) => name);
  const cpus = devicesOf(CPU_TARGETS, targets);
  if (isLocal) return cpus.length > 0 ? cpus : [...CPU_TARGETS.keys()];
  const held = targets.flatMap((target) =>
    devicesOf(CPU_TARGETS, [target]).length > 0 ? cpus.splice(0, 1) : devicesOf(GPU_TARGETS, [target]),
  );
  return held.length > 0 ? held : undefined;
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
  const isTrusted = !isStored || options.device !== undefined;
  return {
    device: device ? [device] : devicesInOrder(targets, options.device !== undefined),
    drivers: [isTrusted ? nativeDriver : withheldNativeDriver('run it with --device=native')],
  };
}

/** Has a source compiled for the device that will run it, unless the compiler flags name the targets. */
export function compileFor(session: Session, device: string | undefined): void {
  const namesTargets = ['iree-hal-target-backends', 'iree-hal-target-device'].some((flag) => session.changedFlag(flag));
  if (device && !namesTargets) session.setFlags(`--iree-hal-target-backends=${TARGETS.get(device)}`);
}

/** Prints each trace to standard error, as IREE does. */
export function traceTo(terminal: Terminal, limit = MOST_PRINTED_ELEMENTS): LoadOptions['onTrace'] {
  return (key, values) =>
    terminal.report([`=== ${key} ===`, ...values.map((value) => formatTensor(value, limit)), ''].join('\n'));
}
