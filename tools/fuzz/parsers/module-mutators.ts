// Mutators of a .weft file's manifest and code. Each leaves every checksum right.
import { align, checksum, type Segment } from '@weft/module-format';
import type { Mutator } from './format.ts';

const HEADER = { checksum: 12, manifestSize: 16, fileSize: 24, size: 32 } as const;

function split(file: Uint8Array): { manifest: Buffer; data: Buffer } {
  const bytes = Buffer.from(file);
  const end = bytes.length < HEADER.size ? 0 : HEADER.size + bytes.readUInt32LE(HEADER.manifestSize);
  return { manifest: bytes.subarray(HEADER.size, end), data: bytes.subarray(align(end)) };
}

function joined(original: Uint8Array, manifest: Uint8Array, data: Uint8Array): Uint8Array {
  const end = HEADER.size + manifest.length;
  const file = Buffer.alloc(align(end) + data.length);
  file.set(original.subarray(0, HEADER.checksum));
  file.writeUInt32LE(manifest.length, HEADER.manifestSize);
  file.writeUInt32LE(file.length, HEADER.fileSize);
  file.set(manifest, HEADER.size);
  file.set(data, align(end));
  file.writeUInt32LE(checksum(file.subarray(HEADER.manifestSize, end)), HEADER.checksum);
  return file;
}

export function inManifest(mutator: Mutator): Mutator {
  return (input, random, other) => {
    const { manifest, data } = split(input);
    return joined(input, mutator(manifest, random, split(other).manifest), data);
  };
}

/** It is found in the text, since the manifest may be JSON no longer. */
const FIRST_CODE = /(?<="bytes":)\{"offset":\d+,"size":\d+,"checksum":\d+\}/;

function codeOf(file: Uint8Array): Uint8Array {
  const { manifest, data } = split(file);
  const [offset = 0, size = 0] = FIRST_CODE.exec(manifest.toString())?.[0].match(/\d+/g)?.map(Number) ?? [];
  return data.subarray(offset, offset + size);
}

/** The changed code is added as a last segment. */
export function inCode(mutator: Mutator): Mutator {
  return (input, random, other) => {
    const { manifest, data } = split(input);
    const code = mutator(codeOf(input), random, codeOf(other));
    const segment: Segment = { offset: align(data.length), size: code.length, checksum: checksum(code) };
    const text = manifest.toString().replace(FIRST_CODE, JSON.stringify(segment));
    return joined(input, Buffer.from(text), Buffer.concat([Buffer.concat([data], segment.offset), code]));
  };
}
