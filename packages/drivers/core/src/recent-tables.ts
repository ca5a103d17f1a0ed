// Keeps what a driver has made of the command tables that it replayed last.

/** A cache of recordings by their table, which drops those least recently used. */
export class RecentTables<Recording> {
  /** Least recently used first. */
  readonly #recordings = new Map<Uint32Array, Recording>();

  /** `discard` is called with each recording that is dropped. */
  constructor(
    private readonly most: number,
    private readonly discard: (recording: Recording) => void,
  ) {}

  get(table: Uint32Array): Recording | undefined {
    const recording = this.#recordings.get(table);
    if (recording === undefined) return undefined;
    this.#recordings.delete(table);
    this.#recordings.set(table, recording);
    return recording;
  }

  /** The table must have no recording. */
  add(table: Uint32Array, recording: Recording): void {
    this.#recordings.set(table, recording);
    this.#keep(this.most);
  }

  /** Whether there was one to drop. */
  dropOldest(): boolean {
    const { size } = this.#recordings;
    this.#keep(size - 1);
    return size > 0;
  }

  clear(): void {
    this.#keep(0);
  }

  #keep(count: number): void {
    for (const [table, recording] of this.#recordings) {
      if (this.#recordings.size <= count) return;
      this.#recordings.delete(table);
      this.discard(recording);
    }
  }
}
