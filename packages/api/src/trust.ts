// Keeps a stored module's code from running outside a sandbox, unless the caller has asked for that.
import { nativeDriver } from '@weft/driver-native';
import { IncompatibleCodeError, type Driver } from '@weft/runtime';
import { parseDevice } from '@weft/runtime/internal';
import { builtInDrivers } from './devices.ts';
import { systemGpuDrivers } from './system-gpus.ts';

const UNSANDBOXED: readonly Driver[] = [...systemGpuDrivers, nativeDriver];

interface Request {
  readonly device?: string | readonly string[];
  readonly trusted?: boolean;
}

/** The built-in drivers. One that is withheld stays in the list, so that the refusal or the fallback says what to do. */
export function allowedDrivers({ device = [], trusted }: Request): Driver[] {
  const named = [device].flat().map((each) => parseDevice(each).name);
  const isAllowed = (driver: Driver) =>
    trusted === true ||
    !UNSANDBOXED.includes(driver) ||
    named.some((name) => [driver.name, driver.target].includes(name));
  return builtInDrivers.map((driver) => (isAllowed(driver) ? driver : withheld(driver)));
}

function withheld(driver: Driver): Driver {
  const advice = 'if you trust the module, pass --trusted, or the option `trusted: true`';
  return {
    ...driver,
    createDevice() {
      throw new IncompatibleCodeError(`${driver.name} code runs in no sandbox; ${advice}`);
    },
  };
}
