// Pairs a module's targets with drivers, in the order to try them.

import { WeftError } from '@weft/module-format';
import { IncompatibleCodeError } from './device-errors.ts';
import type { DeviceOptions, Driver } from './device.ts';
import { wasmDriver } from './wasm/driver.ts';

export interface DriverOptions extends DeviceOptions {
  /**
   * The driver to use, by its name or its target's, or several to try in order. `vulkan://1` is that driver's second
   * device. By default, the best that can run one of the module's targets.
   */
  readonly device?: string | readonly string[];
  /** Drivers besides the built-in `wasm`. Of two for one target, the first is used. */
  readonly drivers?: readonly Driver[];
}

interface Named {
  readonly name: string;
}

interface Candidate<Target> {
  /** What messages call it. */
  readonly name: string;
  readonly target: Target;
  readonly driver?: Driver;
  readonly ordinal?: number;
  readonly rank: number;
}

/** Weft compiles for these, but can't run them. */
const COMPILED_ONLY = [
  { name: 'hip', target: 'rocm', advice: 'for an AMD GPU, compile for vulkan-spirv or webgpu' },
  { name: 'metal', target: 'metal-spirv', advice: 'for an Apple GPU, compile for webgpu' },
];

const targetOf = ({ name, target }: Pick<Driver, 'name' | 'target'>) => target ?? name;
const compiledOnly = (name: string) => COMPILED_ONLY.find(({ target }) => target === name);

export const byRank = (a: { rank: number }, b: { rank: number }) => a.rank - b.rank;

export function lackOfDriver(target: string): IncompatibleCodeError {
  const known = compiledOnly(target);
  return new IncompatibleCodeError(
    known
      ? `Weft has no driver for ${target} yet; ${known.advice}`
      : `there is no driver for ${target}; pass one in the \`drivers\` option`,
  );
}

/** Splits `vulkan://1`. The ordinal may be left out, with or without the slashes. */
export function parseDevice(device: string): { name: string; ordinal?: number } {
  const [, name, digits] = /^([^:]+)(?::\/\/(\d*))?$/.exec(device) ?? [];
  if (!name) throw new WeftError(`a device is a name with an optional number, as vulkan://1, but is '${device}'`);
  return { name, ordinal: digits ? Number(digits) : undefined };
}

/** At least one. */
export function candidatesAmong<Target extends Named>(
  targets: readonly Target[],
  { device, drivers = [] }: DriverOptions,
): Candidate<Target>[] {
  const available = [...drivers, wasmDriver];
  const driversOf = (target: string) => available.filter((driver) => targetOf(driver) === target);
  const candidateOf = (target: Target): Candidate<Target> => {
    const all = driversOf(target.name);
    const driver = all.at(0);
    // With no driver, a GPU's code comes first, so that the notes speak of it. Any other matters only if all fail.
    const unranked = driver || compiledOnly(target.name) ? 0 : Number.MAX_VALUE;
    const rank = all.find((each) => each.rank !== undefined)?.rank ?? unranked;
    return { name: driver?.name ?? target.name, target, driver, rank };
  };
  if (targets.length === 0) throw new WeftError('the module has no target');
  if (device === undefined) return targets.map(candidateOf).sort(byRank);

  const named = [device].flat();
  const wanted = named.map(parseDevice).map(({ name, ordinal }) => {
    return {
      target: targetOf([...available, ...COMPILED_ONLY].find((each) => each.name === name) ?? { name }),
      ordinal,
    };
  });
  const candidates = wanted.flatMap(({ target, ordinal }) =>
    targets
      .filter(({ name }) => name === target)
      .map(candidateOf)
      .map((each) => (ordinal === undefined ? each : { ...each, name: `${each.name}://${ordinal}`, ordinal })),
  );
  if (candidates.length > 0) return candidates;
  // Compiling for it would be no help.
  if (wanted.length === 1 && compiledOnly(wanted[0].target) && driversOf(wanted[0].target).length === 0) {
    throw lackOfDriver(wanted[0].target);
  }
  const held = targets.map(({ name }) => name).join(', ');
  throw new WeftError(`the module has no code for the device '${named.join("' or '")}': it was compiled for ${held}`);
}
