// Each launch's scalars lie in a page of uniforms. Pages never move, so bind groups outlast recordings.

import { COPY_TARGET, UNIFORM } from './flags.ts';

const PAGE_BYTES = 1 << 18;

/** What each page must hold while a recording runs. */
export type PageContents = readonly Int32Array<ArrayBuffer>[];

export class Uniforms {
  readonly #pages: GPUBuffer[] = [];
  /** What the pages hold now. */
  #loaded: PageContents | undefined;

  /** For the recording in hand: its full pages, and the words of the next as far as `#end`. */
  #full: Int32Array<ArrayBuffer>[] = [];
  readonly #words = new Int32Array(PAGE_BYTES / 4);
  #end = 0;
  /** By their hash, where runs of those words start. A model's layers, and a loop's turns, mostly have equal ones. */
  readonly #starts = new Map<number, number>();

  constructor(private readonly gpu: GPUDevice) {}

  begin(): void {
    this.#full = [];
    this.#clearPage();
  }

  /** Gives a byte offset in `page`, which this may change. `bytes` is a multiple of the alignment that offsets need. */
  place(words: readonly number[], bytes: number): number {
    let hash = words.length;
    for (const word of words) hash = (Math.imul(hash, 0x9e3779b1) + word) >> 1;
    const known = this.#starts.get(hash);
    if (known !== undefined && known + bytes / 4 <= this.#end && this.#holds(known, words)) return 4 * known;
    if (4 * this.#end + bytes > PAGE_BYTES) this.#turnPage();
    const start = this.#end;
    this.#words.set(words, start);
    this.#starts.set(hash, start);
    this.#end += bytes / 4;
    return 4 * start;
  }

  /** The one that holds the words last placed. */
  get page(): GPUBuffer {
    const descriptor = { size: PAGE_BYTES, usage: UNIFORM | COPY_TARGET };
    return (this.#pages[this.#full.length] ??= this.gpu.createBuffer(descriptor));
  }

  finish(): PageContents {
    if (this.#end > 0) this.#turnPage();
    return this.#full;
  }

  load(contents: PageContents): void {
    if (contents === this.#loaded || contents.length === 0) return;
    contents.forEach((words, page) => this.gpu.queue.writeBuffer(this.#pages[page], 0, words));
    this.#loaded = contents;
  }

  /** No earlier contents may be loaded afterwards. */
  dropPages(): void {
    for (const page of this.#pages.splice(0)) page.destroy();
  }

  #holds(start: number, words: readonly number[]): boolean {
    for (let at = 0; at < words.length; at++) if (this.#words[start + at] !== (words[at] | 0)) return false;
    return true;
  }

  #turnPage(): void {
    this.#full.push(this.#words.slice(0, this.#end));
    this.#clearPage();
  }

  #clearPage(): void {
    this.#end = 0;
    this.#starts.clear();
  }
}
