// Chooses which of a module's targets to run, and makes its device.

import { WeftError } from '@weft/module-format';
import type { StoredTarget } from '@weft/module-format';
import type { Device, DeviceOptions, DeviceProgram, Driver } from './device.ts';
import { wasmDriver } from './wasm/driver.ts';

/** A target's code can't run on this machine. `load` then tries the module's next target. */
export class IncompatibleCodeError extends WeftError {}

/** A driver was asked for hardware, and has only a GPU in software. */
export class SoftwareDeviceError extends IncompatibleCodeError {}

export interface DriverOptions extends DeviceOptions {
  /**
   * The driver to use, by its name or its target's, or several to try in order. By default, those of the module's targets
   * in their order.
   */
  readonly device?: string | readonly string[];
  /** Drivers besides the built-in `wasm`. */
  readonly drivers?: readonly Driver[];
}

interface Candidate {
  readonly target: StoredTarget;
  readonly driver: Driver;
}

export interface OpenDevice extends Candidate {
  readonly device: Device;
  /** Why earlier targets were passed over. */
  readonly notes: readonly string[];
}

export async function openDevice(
  targets: readonly StoredTarget[],
  options: DriverOptions,
  programOf: (target: StoredTarget) => Promise<DeviceProgram>,
): Promise<OpenDevice> {
  const candidates = candidatesAmong(targets, options);
  const notes: string[] = [];
  for (let position = 0; ; position++) {
    const { target, driver } = candidates[position];
    try {
      return { target, driver, device: await driver.createDevice(await programOf(target), options), notes };
    } catch (error) {
      const next = candidates.at(position + 1);
      if (!next || !(error instanceof IncompatibleCodeError)) throw error;
      notes.push(`falling back to ${next.driver.name}: ${error.message}`);
    }
  }
}

/** At least one. */
function candidatesAmong(targets: readonly StoredTarget[], { device, drivers = [] }: DriverOptions): Candidate[] {
  const available = [...drivers, wasmDriver];
  const targetOf = (driver: Driver) => driver.target ?? driver.name;
  const named = [device ?? targets.map(({ name }) => name)].flat();
  const wanted = named.flatMap((name) => {
    const driver = available.find((each) => each.name === name);
    return targets.filter((target) => target.name === (driver ? targetOf(driver) : name));
  });
  const held = targets.map(({ name }) => name).join(', ') || 'no target';
  if (device !== undefined && wanted.length === 0) {
    throw new WeftError(`the module has no code for the device '${named.join("' or '")}': it was compiled for ${held}`);
  }
  const candidates = wanted.flatMap((target) => {
    const driver = available.find((each) => targetOf(each) === target.name);
    return driver ? [{ target, driver }] : [];
  });
  if (candidates.length > 0) return candidates;
  throw new WeftError(`there is no driver for ${named.join(', ') || held}; pass one in the \`drivers\` option`);
}
