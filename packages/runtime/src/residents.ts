// The tensors that stay in a device's memory between calls. They lie in the arena, and calls are planned around them.

import { align, WeftError } from '@weft/module-format';
import type { ElementType } from '@weft/module-format';
import type { ByteRange } from './device.ts';

export interface Resident extends ByteRange {
  readonly type: ElementType;
  readonly shape: readonly number[];
  /** A call that updates the tensor leaves the new value wherever it computed it. */
  address: number;
}

export class Residents {
  readonly #all = new Set<Resident>();

  add(resident: Resident): Resident {
    this.#all.add(resident);
    return resident;
  }

  delete(resident: Resident): void {
    this.#all.delete(resident);
  }

  /** Handles refuse what is disposed or donated, so one that is missing here went with a call that failed. */
  check(resident: Resident): void {
    if (!this.#all.has(resident)) throw new WeftError('the tensor was lost when a call that was updating it failed');
  }

  /** The memory that they take, in order of address, with neighbours joined. */
  occupied(): ByteRange[] {
    const ranges: { address: number; size: number }[] = [];
    for (const { address, size } of [...this.#all].sort((a, b) => a.address - b.address)) {
      const last = ranges.at(-1);
      if (last && last.address + last.size === address) last.size += align(size);
      else if (size > 0) ranges.push({ address, size: align(size) });
    }
    return ranges;
  }
}
