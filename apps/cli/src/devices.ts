// The flags that say where a module runs, and where its traces go.

import type { LoadOptions, Session } from '@weft/api';
import { UsageError } from '@weft/ir-core';
import { formatTensor } from '@weft/tensor-io';
import { type Command, Option } from 'commander';
import { wholeNumber } from './option-values.ts';
import type { Terminal } from './terminal.ts';

export interface DeviceOptions {
  readonly device?: string;
  readonly threads?: number;
}

/** The devices that run one target each, fastest first. */
export const TARGET_DEVICES = ['wasm', 'vmvx'];
export const DEVICES = [...TARGET_DEVICES, 'local-task', 'local-sync'];
const MOST_THREADS = 256;

export const MOST_PRINTED_ELEMENTS = 1024;

export function addDeviceOptions(command: Command): Command {
  const device = new Option(
    '--device <name>',
    'Where to run. local-task is the fastest that the module has code for, and local-sync the same on one thread.',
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
  return { device: TARGET_DEVICES.find((device) => device === options.device), threads };
}

/** Has a source compiled for the device that will run it, unless the compiler flags name the targets. */
export function compileFor(session: Session, device: string | undefined): void {
  if (device && !session.changedFlag('iree-hal-target-backends'))
    session.setFlags(`--iree-hal-target-backends=${device}`);
}

/** Prints each trace to standard error, as IREE does. */
export function traceTo(terminal: Terminal, limit = MOST_PRINTED_ELEMENTS): LoadOptions['onTrace'] {
  return (key, values) =>
    terminal.report([`=== ${key} ===`, ...values.map((value) => formatTensor(value, limit)), ''].join('\n'));
}
