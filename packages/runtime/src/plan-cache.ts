// Remembers the plans of recent calls, within a bounded amount of memory.

import type { Completion, Situation, Submission } from './planner.ts';

/** A call that reads nothing from the device before its end, and so depends on its situation alone. */
export interface Plan {
  readonly argumentAddresses: readonly number[];
  /** The memory that the arguments need. */
  readonly memoryEnd: number;
  /** The tables that filled up before the last one. */
  readonly submissions: readonly Submission[];
  readonly completion: Completion;
}

/** Enough for a server's range of batch sizes. A decoder, whose shapes never repeat, cannot grow the cache past it. */
const CACHED_PLANS = 64;

/** The tables of all the plans together: about a million dispatches. */
export const CACHED_BYTES = 64 << 20;

/** Equal situations have equal keys. Without tensors on the device, that is a matter of shapes alone. */
export function keyOf({ callee, inputs, keep, occupied, damaged = [], isAbortable }: Situation): string {
  let key = `${keep};${damaged}${isAbortable ? '!' : ';'}`;
  for (const { shape, address, isBorrowed } of inputs) {
    key += address === undefined ? `${shape};` : `${shape}${isBorrowed ? '&' : '@'}${address};`;
  }
  for (const { address, size } of occupied) key += `${address}+${size},`;
  return `${key};${callee.name}`;
}

function sizeOf({ submissions, completion }: Plan): number {
  return submissions.reduce((size, { table }) => size + table.byteLength, completion.table.byteLength);
}

/** Drops the plans that have gone unused for longest. */
export class PlanCache {
  /** In order of last use. */
  readonly #plans = new Map<string, Plan>();
  #bytes = 0;

  get(key: string): Plan | undefined {
    const plan = this.#plans.get(key);
    if (plan && this.#plans.delete(key)) this.#plans.set(key, plan);
    return plan;
  }

  /** `key` must be new. */
  add(key: string, plan: Plan): void {
    this.#plans.set(key, plan);
    this.#bytes += sizeOf(plan);
    for (const [oldest, dropped] of this.#plans) {
      if (this.#plans.size <= CACHED_PLANS && this.#bytes <= CACHED_BYTES) return;
      this.#plans.delete(oldest);
      this.#bytes -= sizeOf(dropped);
    }
  }
}
