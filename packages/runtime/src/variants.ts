// Chooses among the variants of a target's code. A later Weft may add some, for features that this one has never heard of.

import { WeftError } from '@weft/module-format';
import { IncompatibleCodeError } from './device-errors.ts';
import type { DeviceProgram } from './device.ts';

/** The first variant whose features the device `has`: by default, none. `kind` is what messages call the code. */
export function chooseVariant(
  variants: DeviceProgram['code'],
  kind: string,
  has: (feature: string) => boolean = () => false,
): Uint8Array<ArrayBuffer> {
  const chosen = variants.find(({ features }) => features.every(has));
  if (chosen) return chosen.bytes;
  const missing = variants.at(-1)?.features.filter((feature) => !has(feature));
  if (!missing) throw new WeftError(`the module is damaged: it has no ${kind} code`);
  throw new IncompatibleCodeError(
    `the module needs ${kind} features that are missing or turned off: ${missing.join(', ')}`,
  );
}
