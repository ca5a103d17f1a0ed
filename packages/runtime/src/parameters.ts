// Streams external parameters into a device's memory.

import { formatParameterName, piecesOf, WeftError } from '@weft/module-format';
import type { ParameterEntry, ParameterProvider, ParameterSpec } from '@weft/module-format';
import { untilAborted } from './abort.ts';
import type { ByteRange, Device } from './device.ts';

export function checkProviders(providers: readonly ParameterProvider[] = []): readonly ParameterProvider[] {
  if (Array.isArray(providers) && providers.every((provider) => provider?.entries?.has)) return providers;
  throw new WeftError('`parameters` must be a list of providers; @weft/api also takes paths, URLs, bytes and tensors');
}

export async function writeParameter(
  device: Device,
  { address, size }: ByteRange,
  spec: ParameterSpec,
  entry: ParameterEntry,
  onWritten?: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  if (entry.size > size) {
    throw new WeftError(`the module is damaged: it has no room for the parameter '${formatParameterName(spec)}'`);
  }
  let offset = 0;
  for await (const bytes of untilAborted(piecesOf(entry, 0, entry.size), signal)) {
    if (bytes.byteLength !== bytes.length || offset + bytes.length > entry.size) break;
    device.write(address + offset, bytes);
    offset += bytes.length;
    onWritten?.(bytes.length);
    await device.read([]);
  }
  if (offset < entry.size) {
    throw new WeftError(
      `reading the parameter '${formatParameterName(spec)}' gave no Uint8Array of ${entry.size} bytes`,
    );
  }
}
