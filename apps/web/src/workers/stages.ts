// Keeps the IR after each pass. Texts are Blobs, which reach the page without a copy and stay out of its heap.

/** Weights are elided, so only flags that print them, or a vast graph, come near these. Both are in characters. */
const LIMITS = { one: 16 << 20, all: 256 << 20 };

export interface Stage {
  readonly kind: 'source' | 'phase' | 'pass';
  readonly name: string;
  /** Absent if there was too much to keep. */
  readonly before?: Blob;
  readonly after?: Blob;
  readonly isChanged: boolean;
}

export class StageRecorder {
  /** Each phase comes before its passes. */
  readonly stages: Stage[] = [];
  #phaseAt = -1;
  #text: string | undefined;
  #blob: Blob | undefined;
  #room: number;
  /** Whether the pass that ends next has run no others. One that has is a mere container, unless it changes the IR too. */
  #isLeaf = false;

  constructor(limit = LIMITS.all) {
    this.#room = limit;
  }

  beginPhase(name: string): void {
    this.#phaseAt =
      this.stages.push({ kind: 'phase', name, before: this.#blob, after: this.#blob, isChanged: false }) - 1;
  }

  beforePass(print: () => string): void {
    this.#isLeaf = true;
    if (this.stages[0]?.kind === 'source') return;
    this.#take(print);
    const phases = this.stages.splice(0);
    this.stages.push({ kind: 'source', name: 'as read', before: this.#blob, after: this.#blob, isChanged: true });
    for (const { name } of phases) this.beginPhase(name);
  }

  afterPass(name: string, print: () => string): void {
    const [before, isLeaf] = [this.#blob, this.#isLeaf];
    const isChanged = this.#take(print);
    this.#isLeaf = false;
    if (isLeaf || isChanged) this.stages.push({ kind: 'pass', name, before, after: this.#blob, isChanged });
    if (isChanged && this.#phaseAt >= 0)
      this.stages[this.#phaseAt] = { ...this.stages[this.#phaseAt], after: this.#blob, isChanged };
  }

  /** Whether the IR differs from the last. Once there is no room it is no longer printed, and is presumed to differ. */
  #take(print: () => string): boolean {
    const text = this.#room > 0 ? print() : undefined;
    if (text !== undefined && text === this.#text) return false;
    this.#room = text === undefined || text.length > LIMITS.one ? 0 : this.#room - text.length;
    this.#text = this.#room > 0 ? text : undefined;
    this.#blob = this.#text === undefined ? undefined : new Blob([this.#text]);
    return true;
  }
}
