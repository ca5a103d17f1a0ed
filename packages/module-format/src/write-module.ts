// Serialises target programs into one .weft file.

import { checksum } from './checksum.ts';
import { WeftError } from './error.ts';
import { describeFault } from './json-form.ts';
import { align, FORMAT_VERSION, HEADER, LARGEST_MANIFEST, MAGIC, MANIFEST_TOO_LARGE } from './layout.ts';
import type { Manifest, Segment, StoredTarget } from './layout.ts';
import { manifestForm } from './manifest-form.ts';
import type { TargetProgram } from './target-program.ts';

/** The bytes of a module. Equal input gives equal output, and equal data is stored once. */
export function writeModule(targets: readonly TargetProgram[]): Uint8Array<ArrayBuffer> {
  const segments = new SegmentTable();
  const manifest: Manifest = { targets: targets.map((target) => storeTarget(target, segments)) };
  const fault = describeFault(manifest, manifestForm(segments.size));
  if (fault) throw new WeftError(`the module could not be read back: its manifest ${fault}`);
  const text = new TextEncoder().encode(JSON.stringify(manifest));
  const manifestEnd = HEADER.size + text.length;
  if (manifestEnd > LARGEST_MANIFEST) throw new WeftError(MANIFEST_TOO_LARGE);
  const dataStart = align(manifestEnd);

  const file = new Uint8Array(dataStart + segments.size);
  const header = new DataView(file.buffer);
  file.set(MAGIC);
  header.setUint32(HEADER.version, FORMAT_VERSION, true);
  header.setBigUint64(HEADER.manifestSize, BigInt(text.length), true);
  header.setBigUint64(HEADER.fileSize, BigInt(file.length), true);
  file.set(text, HEADER.size);
  header.setUint32(HEADER.checksum, checksum(file.subarray(HEADER.manifestSize, manifestEnd)), true);
  for (const { segment, bytes } of segments.entries()) file.set(bytes, dataStart + segment.offset);
  return file;
}

function storeTarget(target: TargetProgram, segments: SegmentTable): StoredTarget {
  return {
    name: target.name,
    code: target.code.map(({ features, bytes }) => ({ features, bytes: segments.add(bytes) })),
    kernels: target.kernels.map(({ name, executable }) => ({ name, executable })),
    globals: target.globals.map(({ name, size, contents, parameter }) => {
      if (contents && contents.length !== size) {
        throw new Error(`global ${name} takes ${size} bytes, but its contents have ${contents.length}`);
      }
      return { name, size, contents: contents && segments.add(contents), parameter };
    }),
    parameters: target.parameters,
    initializer: target.initializer,
    functions: target.functions,
  };
}

interface Entry {
  readonly segment: Segment;
  readonly bytes: Uint8Array;
}

class SegmentTable {
  size = 0;
  readonly #byChecksum = new Map<number, Entry[]>();

  add(bytes: Uint8Array): Segment {
    const sum = checksum(bytes);
    const candidates = this.#byChecksum.get(sum) ?? [];
    const equal = candidates.find((entry) => areEqual(entry.bytes, bytes));
    if (equal) return equal.segment;
    const segment = { offset: align(this.size), size: bytes.length, checksum: sum };
    this.size = segment.offset + segment.size;
    this.#byChecksum.set(sum, [...candidates, { segment, bytes }]);
    return segment;
  }

  entries(): Entry[] {
    return [...this.#byChecksum.values()].flat();
  }
}

function areEqual(left: Uint8Array, right: Uint8Array): boolean {
  if (left === right) return true;
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}
