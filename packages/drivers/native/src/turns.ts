// Decides which tables the calling thread runs itself. Handing one to another thread frees the event loop, but waking
// that thread and being woken by it cost about 0.05 ms.
//
// A multiply-add takes from 0.01 ns in a matrix product to 10 ns in scalar code, so work alone says little about time.
// A table stays on the calling thread only if it is tiny, or its kernels have been seen to do about as much work quickly.

import type { Effort } from '@weft/runtime';

/** The event loop barely notices a table of this many milliseconds, and a longer one barely notices being handed over. */
const LONGEST_INLINE = 8;

/** For how many milliseconds short tables, one after another, may keep the event loop waiting. */
const LONGEST_TURN = 50;

/** This many multiply-adds are short in any kernel. */
export const TINY_WORK = 100_000;

/** A short table vouches for at most this multiple of its work, since time need not grow in step with it. */
const MOST_GROWTH = 2;

/** Stands for the kernels of a table that only copies. */
const COPIES = [-1];

export class Turns {
  readonly #inline: boolean | undefined;
  /** For each kernel, the most work that a table with it should finish in time. */
  readonly #allowances = new Map<number, number>();
  /** When the first table ran since the event loop last turned. */
  #turnStart: number | undefined;

  /** `inline` is the user's choice, if there is one. */
  constructor(inline: boolean | undefined) {
    this.#inline = inline;
  }

  /** Whether the calling thread should run such a table now. It can't stop one, so even if it is told to, it takes no long one that `isAbortable`. */
  take(effort: Effort, isAbortable = false): boolean {
    if (this.#inline === false || (this.#inline && !isAbortable)) return this.#inline;
    for (const kernel of kernelsOf(effort)) if (effort.work > this.#allowance(kernel)) return false;
    if (this.#turnStart === undefined) {
      this.#turnStart = performance.now();
      setImmediate(() => (this.#turnStart = undefined));
    }
    return performance.now() - this.#turnStart < LONGEST_TURN;
  }

  /** Learns from how long a table took, on whichever thread. One slow run on a busy machine is undone by the next. */
  record(effort: Effort, milliseconds: number): void {
    const fitting = effort.work * Math.min(LONGEST_INLINE / milliseconds, MOST_GROWTH);
    const choose = milliseconds > LONGEST_INLINE ? Math.min : Math.max;
    for (const kernel of kernelsOf(effort)) this.#allowances.set(kernel, choose(this.#allowance(kernel), fitting));
  }

  #allowance(kernel: number): number {
    return this.#allowances.get(kernel) ?? TINY_WORK;
  }
}

function kernelsOf({ kernels }: Effort): Iterable<number> {
  return kernels.size > 0 ? kernels : COPIES;
}
