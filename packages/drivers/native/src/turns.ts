// Decides which tables the calling thread runs itself. Handing one to another thread frees the event loop, but waking
// that thread and being woken by it cost about 0.05 ms.

import type { Workload } from '@weft/runtime';

/** What a recent core does in a millisecond. */
const MULTIPLY_ADDS_PER_MS = 50e6;
const BYTES_PER_MS = 20e6;

/** The event loop barely notices a table of this many milliseconds, and a longer one barely notices being handed over. */
const LONGEST_INLINE = 8;

/** For how many milliseconds short tables, one after another, may keep the event loop waiting. */
const LONGEST_TURN = 50;

export class Turns {
  readonly #threads: number;
  readonly #inline: boolean | undefined;
  /** When the first table ran since the event loop last turned. */
  #turnStart: number | undefined;

  /** `inline` is the user's choice, if there is one. */
  constructor(threads: number, inline: boolean | undefined) {
    this.#threads = threads;
    this.#inline = inline;
  }

  /** Whether this much work, in a memory of this size, belongs on the calling thread. */
  isInline({ work, bytes }: Pick<Workload, 'work' | 'bytes'>): boolean {
    // At worst, each multiply-add fetches a weight of its own.
    const fetched = Math.min(bytes, work * Float32Array.BYTES_PER_ELEMENT);
    return this.#inline ?? work / MULTIPLY_ADDS_PER_MS / this.#threads + fetched / BYTES_PER_MS <= LONGEST_INLINE;
  }

  /** Whether the calling thread should run such a table now. */
  take(table: Pick<Workload, 'work' | 'bytes'>): boolean {
    if (this.#inline !== undefined) return this.#inline;
    if (!this.isInline(table)) return false;
    if (this.#turnStart === undefined) {
      this.#turnStart = performance.now();
      setImmediate(() => (this.#turnStart = undefined));
    }
    return performance.now() - this.#turnStart < LONGEST_TURN;
  }
}
