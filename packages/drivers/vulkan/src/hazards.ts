// Finds the commands that depend on one since the last barrier.

export interface Access<Block> {
  readonly block: Block;
  readonly offset: number;
  /** More than 0. */
  readonly size: number;
  readonly isWritten: boolean;
}

/** The starts and ends of runs of bytes that don't touch, in order. */
type Runs = number[];

export class Hazards<Block> {
  readonly #touched = new Map<Block, { readonly read: Runs; readonly written: Runs }>();
  #touchesAll = false;

  /** Notes a command's accesses, and says whether a barrier must go before it. Without any, it may touch anything. */
  needsBarrier(accesses?: readonly Access<Block>[]): boolean {
    const depends = this.#touchesAll || (accesses?.some((each) => this.#conflicts(each)) ?? this.#touched.size > 0);
    if (depends) this.clear();
    this.#touchesAll = accesses === undefined;
    for (const { block, offset, size, isWritten } of accesses ?? []) {
      let runs = this.#touched.get(block);
      if (!runs) this.#touched.set(block, (runs = { read: [], written: [] }));
      add(isWritten ? runs.written : runs.read, offset, offset + size);
    }
    return depends;
  }

  /** Says that all the commands so far have finished. */
  clear(): void {
    this.#touched.clear();
    this.#touchesAll = false;
  }

  #conflicts({ block, offset, size, isWritten }: Access<Block>): boolean {
    const [runs, end] = [this.#touched.get(block), offset + size];
    return !!runs && (overlaps(runs.written, offset, end) || (isWritten && overlaps(runs.read, offset, end)));
  }
}

/** How many bounds are at most `value`. That is odd inside a run. */
function rank(runs: Runs, value: number): number {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (runs[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function overlaps(runs: Runs, start: number, end: number): boolean {
  const at = rank(runs, start);
  return at % 2 === 1 || (at < runs.length && runs[at] < end);
}

function add(runs: Runs, start: number, end: number): void {
  const [first, last] = [rank(runs, start - 1), rank(runs, end)];
  runs.splice(first, last - first, ...(first % 2 === 0 ? [start] : []), ...(last % 2 === 0 ? [end] : []));
}
