// The layout of a .weft file: a header, a JSON manifest, then aligned segments. See docs/module-format.md.

import type { TargetProgram } from './target-program.ts';

/** The first bytes of every module. The high bit and the line ending expose transfers in text mode. */
export const MAGIC = Uint8Array.of(0x89, 0x57, 0x45, 0x46, 0x54, 0x0d, 0x0a, 0x00);

/** The version of the container, the host program and the kernel ABI together. Every earlier one must stay readable. */
export const FORMAT_VERSION: number = 1;

/** Where each little-endian field of the header lies. */
export const HEADER = { version: 8, checksum: 12, manifestSize: 16, fileSize: 24, size: 32 } as const;

/** With the header. A large language model's takes a few MiB. */
export const LARGEST_MANIFEST = 256 << 20;
export const MANIFEST_TOO_LARGE = "the module's manifest exceeds the limit of 256 MiB";

/** Segments and device buffers start at multiples of this: a cache line, and the widest vector. */
const ALIGNMENT = 64;

/** Rounds up to a multiple of `ALIGNMENT`. */
export function align(offset: number): number {
  return Math.ceil(offset / ALIGNMENT) * ALIGNMENT;
}

/** A run of bytes in a module. Offsets count from the first aligned position after the manifest. */
export interface Segment {
  readonly offset: number;
  readonly size: number;
  readonly checksum: number;
}

/** A target as it is stored. */
export type StoredTarget = TargetProgram<Segment>;

/** Everything in a module but its bulk data. */
export interface Manifest {
  readonly targets: readonly StoredTarget[];
}
