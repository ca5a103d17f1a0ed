// Chooses which of a module's targets to run, and makes its device.

import type { StoredTarget } from '@weft/module-format';
import { byRank, candidatesAmong, lackOfDriver } from './candidates.ts';
import type { DriverOptions } from './candidates.ts';
import { IncompatibleCodeError, SoftwareDeviceError } from './device-errors.ts';
import type { Device, DeviceProgram, Driver } from './device.ts';
import { Rank } from './rank.ts';

export interface OpenDevice {
  readonly target: StoredTarget;
  readonly driver: Driver;
  readonly device: Device;
  /** Why better targets were passed over. */
  readonly notes: readonly string[];
}

export async function openDevice(
  targets: readonly StoredTarget[],
  options: DriverOptions,
  programOf: (target: StoredTarget) => Promise<DeviceProgram>,
): Promise<OpenDevice> {
  const queue = candidatesAmong(targets, options);
  const refusals = new Map<string, IncompatibleCodeError>();
  for (let candidate; (candidate = queue.shift());) {
    const { name, target, driver, ordinal, rank } = candidate;
    const needsHardware = options.device === undefined && rank < Rank.softwareGpu && queue.some((each) => each.driver);
    refusals.delete(name);
    try {
      if (!driver) throw lackOfDriver(target.name);
      if (ordinal) await checkOrdinal(driver, ordinal);
      const device = await driver.createDevice(await programOf(target), { ...options, ordinal, needsHardware });
      return { target, driver, device, notes: reasonsOf(refusals).map((reason) => `passed over ${reason}`) };
    } catch (error) {
      if (!(error instanceof IncompatibleCodeError)) throw error;
      refusals.set(name, error);
      if (needsHardware && error instanceof SoftwareDeviceError) {
        queue.push({ ...candidate, rank: Rank.softwareGpu });
        queue.sort(byRank);
      }
    }
  }
  throw refusalOfAll(refusals);
}

async function checkOrdinal(driver: Driver, ordinal: number): Promise<void> {
  const count = (await driver.listDevices?.())?.length ?? 1;
  if (ordinal < count) return;
  const { name } = driver;
  const known = count > 1 ? `there are ${name}://0 to ${name}://${count - 1}` : `there is only ${name}://0`;
  throw new IncompatibleCodeError(`there is no device ${name}://${ordinal}: ${known}`);
}

/** Throws what `load` would if no driver could be tried for a module with these targets. It looks at no device. */
export function requireDriver(targets: readonly string[], options: DriverOptions = {}): void {
  const candidates = candidatesAmong(
    targets.map((name) => ({ name })),
    options,
  );
  if (candidates.some(({ driver }) => driver)) return;
  throw refusalOfAll(new Map(candidates.map(({ name, target }) => [name, lackOfDriver(target.name)])));
}

function reasonsOf(refusals: ReadonlyMap<string, Error>): string[] {
  return [...refusals].map(([name, { message }]) => `${name}: ${message}`);
}

function refusalOfAll(refusals: ReadonlyMap<string, Error>): Error {
  if (refusals.size === 1) return [...refusals.values()][0];
  return new IncompatibleCodeError(['no device here can run the module', ...reasonsOf(refusals)].join('\n  '));
}
