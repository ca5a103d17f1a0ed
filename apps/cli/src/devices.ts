// The flags that say where a module runs, and where its traces go.

import { builtInDrivers, listDevices, type LoadOptions, type Model, requireDriverFor, type Session } from '@weft/api';
import { plural, UsageError } from '@weft/ir-core';
import { messageOf, WeftError } from '@weft/module-format';
import { type Driver, Rank } from '@weft/runtime';
import { parseDevice } from '@weft/runtime/internal';
import { formatTensor } from '@weft/tensor-io';
import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from './option-values.ts';
import type { Terminal } from './terminal.ts';

export interface DeviceOptions {
  readonly device?: string;
  readonly threads?: number;
}

/** These choose among the CPU's devices. */
export const LOCAL_DEVICES = new Map([
  ['local-task', "the module's best CPU target"],
  ['local-sync', 'the same, on one thread'],
]);

const CPU_DRIVERS = builtInDrivers.filter(({ rank = 0 }) => rank >= Rank.native);
const MOST_THREADS = 256;

export const MOST_PRINTED_ELEMENTS = 1024;

const namesOf = (drivers: readonly Driver[]): string[] => drivers.map(({ name }) => name);

export function addDeviceOptions(command: Command, session: Session): Command {
  const usable = [...namesOf(builtInDrivers), ...LOCAL_DEVICES.keys()];
  // For a kind of GPU that has no driver, the runtime says what to do instead.
  const known = [...usable, ...session.targets.flatMap(({ device }) => device ?? [])];
  const parse = (text: string): string => {
    const { name, ordinal } = parseArgument(text);
    if (!known.includes(name)) throw new InvalidArgumentError(`Allowed choices are ${usable.join(', ')}.`);
    if (!LOCAL_DEVICES.has(name)) return text;
    if (ordinal) throw new InvalidArgumentError(`There is only one ${name}.`);
    return name;
  };
  return command
    .option(
      '--device <name>',
      `Where to run: ${usable.join(', ')}; vulkan://1 is that driver's second device. local-task is the fastest CPU target that the module has code for, and local-sync the same on one thread. By default the best device that can run the module and that is allowed to.`,
      parse,
    )
    .option(
      '--threads <n>',
      'How many threads to run on (default: one a core, up to 8).',
      wholeNumber(1, MOST_THREADS),
    );
}

function parseArgument(text: string): ReturnType<typeof parseDevice> {
  try {
    return parseDevice(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error).replace(/^a /, 'A '));
  }
}

/** The device that the options name, unless they leave the choice to the runtime. */
export function namedDevice({ device }: DeviceOptions): string | undefined {
  return LOCAL_DEVICES.has(device ?? '') ? undefined : device;
}

export function loadOptionsFor(options: DeviceOptions): LoadOptions {
  const threads = options.device === 'local-sync' ? 1 : options.threads;
  if (threads !== (options.threads ?? threads)) throw new UsageError('--device=local-sync runs on one thread');
  return { device: namedDevice(options) ?? (options.device && namesOf(CPU_DRIVERS)), threads };
}

/** The target that the named device runs. */
function targetOf(session: Session, options: DeviceOptions): string | undefined {
  const device = namedDevice(options);
  if (device === undefined) return undefined;
  const { name } = parseDevice(device);
  const driver = builtInDrivers.find((each) => each.name === name);
  return driver ? (driver.target ?? name) : session.targets.find((target) => target.device === name)?.name;
}

/** For a command that takes one target: that of the device, or else the first of the session's that may run. */
export function soleTarget(session: Session, options: DeviceOptions): string {
  const allowed = session.chosenTargets.filter((target) => !target.device || options.device === undefined);
  const name = targetOf(session, options) ?? allowed.at(0)?.name;
  if (name !== undefined) return name;
  throw new UsageError(`--device=${options.device} is the CPU, but the flags name no target for it`);
}

/**
 * Has a source compiled for the device that will run it, unless the compiler flags name the targets. What no driver would
 * take, or is for a device that isn't there, is refused before it is compiled.
 */
export async function compileFor(session: Session, options: DeviceOptions): Promise<void> {
  const namesTargets = ['iree-hal-target-backends', 'iree-hal-target-device'].some((flag) => session.changedFlag(flag));
  const target = targetOf(session, options);
  if (target && !namesTargets) session.setFlags(`--iree-hal-target-backends=${target}`);
  requireDriverFor(session, loadOptionsFor(options));
  const { unavailable } = await listDevices(
    builtInDrivers.filter((driver) => (driver.target ?? driver.name) === target),
  );
  if (unavailable.length > 0) throw new WeftError(unavailable[0].reason);
}

/** The device that a model got, with its hardware or its threads. */
export function placeOf({ device, description, threads }: Model): string {
  return `${device}, ${description ?? plural(threads, 'thread')}`;
}

/** What to tell the user of a model's device: nothing, unless the runtime chose among several targets. */
export function choiceNotes(model: Model, targetCount: number, options: DeviceOptions): string[] {
  if (targetCount < 2 || namedDevice(options) !== undefined) return [];
  return [`running on ${placeOf(model)}`, ...model.notes].map((note) => `note: ${note}`);
}

/** Prints each trace to standard error, as IREE does. */
export function traceTo(terminal: Terminal, limit = MOST_PRINTED_ELEMENTS): LoadOptions['onTrace'] {
  return (key, values) =>
    terminal.report([`=== ${key} ===`, ...values.map((value) => formatTensor(value, limit)), ''].join('\n'));
}
