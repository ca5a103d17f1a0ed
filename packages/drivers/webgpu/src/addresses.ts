// Gives each allocation a buffer of its own, since WebGPU lets no dispatch both read and write one. An address is a buffer's
// number times 2³², plus a byte offset. Numbering a buffer does not make it: see `Buffers`.

import { WeftError } from '@weft/module-format';
import type { Allocator, ByteRange } from '@weft/runtime';
import { capacityOf, CLASSES_PER_DOUBLING, classOf, roundUp } from './size-classes.ts';

const SPAN = 2 ** 32;
/** Even when rounded up, a tensor never touches the next buffer's addresses. */
const LARGEST = SPAN - 256;
const MOST_BUFFERS = 2 ** 21;

/**
 * A call that is given a smaller buffer than this does not reuse it. A decoder's caches then alternate between two sets of
 * buffers, whose bind groups are soon all made, and don't wander through every pairing. For larger ones, memory matters more.
 */
const LEAST_REUSED_DONATION = 2 << 20;

/** Every empty tensor lies here. */
export const NOWHERE = 0;

export const bufferAt = (address: number): number => Math.floor(address / SPAN);
export const offsetAt = (address: number): number => address - bufferAt(address) * SPAN;

interface Entry {
  readonly capacity: number;
  /** A global has none: it keeps its contents, and its buffer is no larger than it. */
  readonly sizeClass?: number;
}

export class Addresses {
  /** By buffer. */
  readonly entries: Entry[] = [{ capacity: 16 }];
  /** For each class, its buffers. */
  readonly #pools: number[][] = [];
  readonly #spares = new Map<string, number>();

  placeGlobal(bytes: number): number {
    return bytes === 0 ? NOWHERE : this.#add({ capacity: roundUp(checked(bytes), 16) }) * SPAN;
  }

  /** A buffer that no plan uses, for the driver's own purposes. */
  spare(purpose: number, bytes: number): number {
    const sizeClass = classOf(checked(bytes));
    const key = `${purpose} ${sizeClass}`;
    const buffer = this.#spares.get(key) ?? this.#addPooled(sizeClass);
    this.#spares.set(key, buffer);
    return buffer * SPAN;
  }

  /** Reuses the smallest buffer that the call has freed, unless it is over twice as large. */
  allocatorAround(occupied: readonly ByteRange[]): Allocator {
    const taken = new Set(occupied.map(({ address }) => bufferAt(address)));
    const [freed, passed]: [number[][], number[]] = [[], []];
    return {
      peak: 0,
      allocate: (bytes) => {
        if (bytes === 0) return NOWHERE;
        const least = classOf(checked(bytes));
        for (let sizeClass = least; sizeClass <= least + CLASSES_PER_DOUBLING; sizeClass++) {
          const buffer = freed[sizeClass]?.pop();
          if (buffer !== undefined) return buffer * SPAN;
        }
        const pool = (this.#pools[least] ??= []);
        let next = passed[least] ?? 0;
        while (taken.has(pool[next])) next++;
        passed[least] = next + 1;
        return (pool[next] ??= this.#addPooled(least)) * SPAN;
      },
      free: (address) => {
        const buffer = bufferAt(address);
        const { sizeClass, capacity } = this.entries[buffer];
        if (sizeClass === undefined || (capacity < LEAST_REUSED_DONATION && taken.has(buffer))) return;
        (freed[sizeClass] ??= []).push(buffer);
      },
    };
  }

  #addPooled(sizeClass: number): number {
    return this.#add({ capacity: Math.min(capacityOf(sizeClass), LARGEST), sizeClass });
  }

  #add(entry: Entry): number {
    if (this.entries.length === MOST_BUFFERS) throw new WeftError(`a model can have only ${MOST_BUFFERS} GPU buffers`);
    return this.entries.push(entry) - 1;
  }
}

function checked(bytes: number): number {
  if (bytes <= LARGEST) return bytes;
  throw new WeftError(`a tensor has ${bytes} bytes, but on WebGPU one must be under 4 GiB`);
}
