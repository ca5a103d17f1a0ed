// Leaks to plant in a driver, which show that a soak can fail.
import { openSync } from 'node:fs';
import type { Device, Driver } from '@weft/runtime';

const hoard: unknown[] = [];

/** Each spoils a device that has just been made. */
export const LEAKS = {
  /** Keeps every command table. */
  tables(device: Device): void {
    const replay = device.replay.bind(device);
    device.replay = (table, ...rest) => {
      hoard.push(table);
      replay(table, ...rest);
    };
  },
  /** Never ends its threads, nor frees its memory. */
  devices(device: Device): void {
    hoard.push(device);
    device.dispose = () => {};
  },
  descriptors: (): void => void openSync('/dev/null', 'r'),
};

export function leaking(driver: Driver, leak: keyof typeof LEAKS): Driver {
  return {
    ...driver,
    async createDevice(program, request) {
      const device = await driver.createDevice(program, request);
      LEAKS[leak](device);
      return device;
    },
  };
}
