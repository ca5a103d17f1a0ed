// Where things lie in a device's memory. In a flat one the globals come first, then the arena that every call reuses.

import { align } from '@weft/module-format';
import { Arena } from './arena.ts';
import type { AddressSpace, ByteRange, Device } from './device.ts';

/** Valid memory after the last buffer, so that a kernel may load a whole vector at any element. */
export const SLACK = 64;

export interface MemoryLayout extends Pick<AddressSpace, 'allocatorAround'> {
  readonly globals: readonly ByteRange[];
  /** Of the globals. */
  readonly names: readonly string[];
  readonly arenaStart: number;
  /** Whether an address takes two words in a command table. */
  readonly isWide: boolean;
}

export function layOutMemory(
  globals: readonly { name: string; size: number }[],
  { firstAddress, addressSpace: space }: Pick<Device, 'firstAddress' | 'addressSpace'>,
): MemoryLayout {
  let arenaStart = firstAddress;
  const ranges = globals.map(({ size }) => {
    if (space) return { address: space.placeGlobal(size), size };
    const address = arenaStart;
    arenaStart += align(size);
    return { address, size };
  });
  return {
    globals: ranges,
    names: globals.map(({ name }) => name),
    arenaStart,
    isWide: space !== undefined,
    allocatorAround: (occupied) => space?.allocatorAround(occupied) ?? new Arena(arenaStart, occupied),
  };
}
