// Where things lie in a device's memory: the globals first, then the arena that every call reuses.

import { align } from '@weft/module-format';
import type { ByteRange } from './device.ts';

/** Valid memory after the last buffer, so that a kernel may load a whole vector at any element. */
export const SLACK = 64;

export interface MemoryLayout {
  readonly globals: readonly ByteRange[];
  readonly arenaStart: number;
}

export function layOutMemory(globals: readonly { size: number }[], firstAddress: number): MemoryLayout {
  let arenaStart = firstAddress;
  const ranges = globals.map(({ size }) => {
    const address = arenaStart;
    arenaStart += align(size);
    return { address, size };
  });
  return { globals: ranges, arenaStart };
}
