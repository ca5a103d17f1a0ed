// Memory that remembers who touched each element, and so finds what a GPU would leave to chance.
import { bitWidth, type LaneType, type Literal } from '@weft/kernel-ir';

/** A fault of the kernel's. The simulator adds its place. */
export class Fault extends Error {}

/** When things happen, for one kind of memory. An epoch is a workgroup's time between two barriers for that kind. */
export class Clock {
  epoch = 0;
  /** The first epochs of the present workgroup, and of the present launch. */
  group = 0;
  launch = 0;

  beginLaunch(): void {
    this.launch = this.epoch + 1;
  }

  beginGroup(): void {
    this.group = ++this.epoch;
  }
}

/** An access is noted as `epoch * THREADS + thread`. The last number stands for several threads. */
const THREADS = 2048;
const SEVERAL = THREADS - 1;

const ARRAYS = {
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  f32: Float32Array,
  f64: Float64Array,
};

export interface Elements {
  readonly length: number;
  [index: number]: Literal;
}

/** Shared memory is each workgroup's own, and starts empty. */
type Kind = 'constant' | 'filled' | 'empty' | 'shared';

export class Memory {
  readonly #views: Partial<Record<LaneType, Elements>> = {};
  #history: { width: number; reads: Float64Array; writes: Float64Array } | undefined;

  constructor(
    readonly name: string,
    readonly bytes: Uint8Array<ArrayBuffer>,
    private readonly kind: Kind,
    private readonly clock: Clock,
  ) {}

  /** Each of `threads` reads the element at its own index. */
  load(type: LaneType, threads: readonly number[], indices: Elements, results: Elements): void {
    const elements = this.#elements(type, threads, indices);
    for (const thread of threads) results[thread] = elements[indices[thread] as number];
    if (this.kind === 'constant') return;
    const { reads, writes } = this.#historyOf(type);
    const [now, group, launch] = this.#times();
    const earliest = this.kind === 'filled' ? 0 : this.kind === 'shared' ? group : 1;
    for (const thread of threads) {
      const index = indices[thread] as number;
      const [read, write] = [reads[index], writes[index]];
      if (write < earliest) this.#fail(thread, 'reads', index, 'which nothing has written');
      if (isUnordered(write, now + thread, now, group, launch)) this.#race(thread, 'reads', index, write, 'writes');
      // A read by an earlier workgroup stays noted, since no barrier can order it.
      if (read >= now) reads[index] = read === now + thread ? read : now + SEVERAL;
      else if (read >= group || read < launch) reads[index] = now + thread;
    }
  }

  store(type: LaneType, threads: readonly number[], indices: Elements, values: Elements): void {
    const [elements, { reads, writes }] = [this.#elements(type, threads, indices), this.#historyOf(type)];
    const [now, group, launch] = this.#times();
    for (const thread of threads) {
      const index = indices[thread] as number;
      const [read, write] = [reads[index], writes[index]];
      if (this.kind === 'constant') this.#fail(thread, 'writes', index, 'which is an input');
      if (isUnordered(write, now + thread, now, group, launch)) this.#race(thread, 'writes', index, write, 'writes');
      if (isUnordered(read, now + thread, now, group, launch)) this.#race(thread, 'writes', index, read, 'reads');
      writes[index] = now + thread;
      elements[index] = values[thread];
    }
  }

  #times(): number[] {
    const { epoch, group, launch } = this.clock;
    return [epoch * THREADS, group * THREADS, (this.kind === 'shared' ? group : launch) * THREADS];
  }

  #elements(type: LaneType, threads: readonly number[], indices: Elements): Elements {
    const Typed = ARRAYS[type as keyof typeof ARRAYS];
    const { buffer, byteOffset, length } = this.bytes;
    const elements = (this.#views[type] ??= new Typed(buffer, byteOffset, length / Typed.BYTES_PER_ELEMENT));
    const count = elements.length;
    for (const thread of threads) {
      const index = indices[thread] as number;
      if (!(index >= 0 && index < count)) this.#fail(thread, 'touches', index, `which has only ${count}`);
    }
    return elements;
  }

  #historyOf(type: LaneType) {
    const width = bitWidth(type) / 8;
    const count = this.bytes.length / width;
    this.#history ??= { width, reads: new Float64Array(count), writes: new Float64Array(count) };
    if (this.#history.width !== width) throw new Fault(`${this.name} is used with elements of two sizes`);
    return this.#history;
  }

  #race(thread: number, verb: string, index: number, other: number, otherVerb: string): never {
    const who = other < this.clock.group * THREADS ? 'another workgroup' : 'another thread';
    return this.#fail(thread, verb, index, `which ${who} ${otherVerb} with no barrier between`);
  }

  #fail(thread: number, verb: string, index: number, reason: string): never {
    throw new Fault(`thread ${thread} ${verb} element ${index} of ${this.name}, ${reason}`);
  }
}

/** Whether an earlier access is by another thread in this epoch, or by another workgroup of this launch. */
function isUnordered(earlier: number, own: number, now: number, group: number, launch: number): boolean {
  return earlier >= now ? earlier !== own : earlier < group && earlier >= launch;
}
