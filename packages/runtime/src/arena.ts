// Gives addresses to a call's buffers while it is planned.

import { align } from '@weft/module-format';
import type { Allocator, ByteRange } from './device.ts';

interface Gap {
  address: number;
  size: number;
}

/** A best-fit allocator. Neighbouring gaps merge, so there are never more gaps than live buffers. */
export class Arena implements Allocator {
  /** In order of address. None touches another, or the top. */
  readonly #gaps: Gap[] = [];
  #top: number;
  #peak: number;

  /** The `occupied` ranges are aligned, in order and apart. They count as allocated, and any part may be freed. */
  constructor(start: number, occupied: readonly ByteRange[] = []) {
    this.#top = start;
    for (const { address, size } of occupied) {
      if (address > this.#top) this.#gaps.push({ address: this.#top, size: address - this.#top });
      this.#top = address + size;
    }
    this.#peak = this.#top;
  }

  get peak(): number {
    return this.#peak;
  }

  allocate(bytes: number): number {
    const size = align(bytes);
    if (size === 0) return this.#top;
    let best: Gap | undefined;
    for (const gap of this.#gaps) if (gap.size >= size && (!best || gap.size < best.size)) best = gap;
    if (!best) {
      this.#top += size;
      this.#peak = Math.max(this.#peak, this.#top);
      return this.#top - size;
    }
    best.address += size;
    best.size -= size;
    if (best.size === 0) this.#gaps.splice(this.#gaps.indexOf(best), 1);
    return best.address - size;
  }

  free(address: number, bytes: number): void {
    if (bytes === 0) return;
    const gaps = this.#gaps;
    let start = address;
    let end = address + align(bytes);
    let first = gaps.length;
    while (first > 0 && gaps[first - 1].address >= address) first--;
    let last = first;
    if (first > 0 && gaps[first - 1].address + gaps[first - 1].size === start) start = gaps[--first].address;
    if (last < gaps.length && gaps[last].address === end) end += gaps[last++].size;
    if (end === this.#top) {
      gaps.length = first;
      this.#top = start;
    } else {
      gaps.splice(first, last - first, { address: start, size: end - start });
    }
  }
}
