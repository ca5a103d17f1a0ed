// Streams external parameters into a device's memory.

import { formatParameterName, WeftError } from '@weft/module-format';
import type { ParameterEntry, ParameterProvider, ParameterSpec } from '@weft/module-format';
import type { Device } from './device.ts';

/** The most that is read at once, so that a weight is never in memory twice. */
const WINDOW_SIZE = 8 << 20;

export function checkProviders(providers: readonly ParameterProvider[] = []): readonly ParameterProvider[] {
  if (Array.isArray(providers) && providers.every((provider) => provider?.entries?.has)) return providers;
  throw new WeftError('`parameters` must be a list of providers; @weft/api also takes paths, URLs, bytes and tensors');
}

export async function writeParameter(
  device: Device,
  address: number,
  spec: ParameterSpec,
  entry: ParameterEntry,
): Promise<void> {
  for (let offset = 0; offset < entry.size; offset += WINDOW_SIZE) {
    const length = Math.min(WINDOW_SIZE, entry.size - offset);
    const bytes = await entry.read(offset, length);
    if (bytes?.length !== length || bytes.byteLength !== length) {
      throw new WeftError(`reading the parameter '${formatParameterName(spec)}' gave no Uint8Array of ${length} bytes`);
    }
    device.write(address + offset, bytes);
    await device.read([]);
  }
}
