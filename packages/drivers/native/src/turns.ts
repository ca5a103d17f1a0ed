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

type Task = Pick<Workload, 'work' | 'bytes'>;

export class Turns {
  readonly #threads: number;
  readonly #inline: boolean | undefined;
  /** Scalar code, as in a sort, is far slower than its estimate. This is the least estimate that has turned out long. */
  #longFrom = LONGEST_INLINE;
  /** When the first table ran since the event loop last turned. */
  #turnStart: number | undefined;

  /** `inline` is the user's choice, if there is one. */
  constructor(threads: number, inline: boolean | undefined) {
    this.#threads = threads;
    this.#inline = inline;
  }

  /** Whether this much work, in a memory of this size, belongs on the calling thread. */
  isInline(task: Task): boolean {
    return this.#inline ?? this.#estimate(task) < this.#longFrom;
  }

  /** Whether the calling thread should run such a table now. */
  take(task: Task): boolean {
    if (this.#inline !== undefined) return this.#inline;
    if (!this.isInline(task)) return false;
    if (this.#turnStart === undefined) {
      this.#turnStart = performance.now();
      setImmediate(() => (this.#turnStart = undefined));
    }
    return performance.now() - this.#turnStart < LONGEST_TURN;
  }

  /** Learns from how long a table took, on whichever thread. One slow run on a busy machine is soon forgotten. */
  record(task: Task, milliseconds: number): void {
    const estimate = this.#estimate(task);
    if (milliseconds > LONGEST_INLINE) this.#longFrom = Math.min(this.#longFrom, estimate);
    else if (estimate >= this.#longFrom) this.#longFrom = LONGEST_INLINE;
  }

  #estimate({ work, bytes }: Task): number {
    // At worst, each multiply-add fetches a weight of its own.
    const fetched = Math.min(bytes, work * Float32Array.BYTES_PER_ELEMENT);
    return work / MULTIPLY_ADDS_PER_MS / this.#threads + fetched / BYTES_PER_MS;
  }
}
