// Chooses the Wasm code that this engine can run, and fits it to shared or unshared memory.

import { messageOf, WeftError } from '@weft/module-format';
import { IncompatibleCodeError } from '../device-errors.ts';
import type { DeviceProgram } from '../device.ts';

const PREAMBLE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const IMPORT_SECTION = 2;
const SHARED_FLAG = 2;

/** For each feature, an instruction of it that turns one vector into another. */
const PROBES: Readonly<Record<string, readonly number[] | undefined>> = {
  simd: [0xfd, 0x4d],
  'relaxed-simd': [0xfd, 0x81, 0x02],
};

function isSupported(feature: string): boolean {
  const instruction = PROBES[feature];
  if (!instruction) return false;
  const vectorToVector = [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b];
  const oneFunction = [3, 2, 1, 0];
  const body = [0, 0x20, 0, ...instruction, 0x0b];
  const code = [10, body.length + 2, 1, body.length, ...body];
  return WebAssembly.validate(Uint8Array.from([...PREAMBLE, ...vectorToVector, ...oneFunction, ...code]));
}

/** The best variant that may run here. */
export function chooseCode(variants: DeviceProgram['code'], relaxedSimd: boolean): Uint8Array<ArrayBuffer> {
  const isUsable = (feature: string) => (relaxedSimd || feature !== 'relaxed-simd') && isSupported(feature);
  const chosen = variants.find(({ features }) => features.every(isUsable));
  if (chosen) return chosen.bytes;
  const missing = variants.at(-1)?.features.filter((feature) => !isUsable(feature)) ?? [];
  throw new IncompatibleCodeError(
    `the module needs WebAssembly features that are missing or turned off: ${missing.join(', ')}`,
  );
}

/** Compiles code, whose only import is its memory, to take that memory shared or not. */
export async function compileCode(code: Uint8Array<ArrayBuffer>, shared: boolean): Promise<WebAssembly.Module> {
  const bytes = shared ? code.slice() : code;
  if (shared) bytes[findMemoryFlags(bytes)] |= SHARED_FLAG;
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new WeftError(`this engine cannot compile the module's WebAssembly: ${messageOf(cause)}`, { cause });
  }
}

function findMemoryFlags(bytes: Uint8Array): number {
  let position = PREAMBLE.length;
  const readLength = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[position++];
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value;
    }
  };
  const skipSized = () => {
    const size = readLength();
    position += size;
  };
  while (position < bytes.length && bytes[position++] !== IMPORT_SECTION) skipSized();
  readLength(); // The section's size.
  readLength(); // The number of imports.
  skipSized(); // "env"
  skipSized(); // "memory"
  return position + 1;
}
