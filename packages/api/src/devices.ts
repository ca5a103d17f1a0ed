// The drivers that Weft comes with, and the devices that they find.
import { nativeDriver } from '@weft/driver-native';
import { vmvxDriver } from '@weft/driver-vmvx';
import { webgpuDriver } from '@weft/driver-webgpu';
import { IncompatibleCodeError, Rank, wasmDriver, type DeviceListing, type Driver } from '@weft/runtime';
import { systemGpuDrivers } from './system-gpus.ts';

/** Best first. */
export const builtInDrivers: readonly Driver[] = [
  ...systemGpuDrivers,
  webgpuDriver,
  nativeDriver,
  wasmDriver,
  vmvxDriver,
];

/** A device of this machine, with the target whose code it runs. */
export interface ListedDevice extends DeviceListing {
  /** What `load` takes as its `device`, such as `vulkan://0`. */
  readonly name: string;
  /** What a module must be compiled for to run on it. */
  readonly target: string;
}

/** What `listDevices` finds. */
export interface DeviceList {
  /** In the order that `load` prefers them. */
  readonly devices: readonly ListedDevice[];
  /** The drivers that have no device here. A reason says what is missing, and how to get it. */
  readonly unavailable: readonly { readonly driver: string; readonly reason: string }[];
}

/** Asks each driver what it could run on. */
export async function listDevices(drivers: readonly Driver[] = builtInDrivers): Promise<DeviceList> {
  const found: { device: ListedDevice; rank: number }[] = [];
  const unavailable: { driver: string; reason: string }[] = [];
  for (const driver of drivers) {
    const { name, target = name, rank = 0 } = driver;
    try {
      const listings = (await driver.listDevices?.()) ?? [{ description: name }];
      for (const [ordinal, listing] of listings.entries()) {
        const device = { name: `${name}://${ordinal}`, target, ...listing };
        found.push({ device, rank: listing.isSoftware ? Rank.softwareGpu : rank });
      }
    } catch (error) {
      if (!(error instanceof IncompatibleCodeError)) throw error;
      unavailable.push({ driver: name, reason: error.message });
    }
  }
  return { devices: found.sort((a, b) => a.rank - b.rank).map(({ device }) => device), unavailable };
}
