// Gathers operations into batches, submits them, and waits for them in order.

import { handleFrom, type Place } from '@weft/driver-core';
import { messageOf, WeftError } from '@weft/module-format';
import { Batch } from './batch.ts';
import { Encoder } from './commands.ts';
import type { Gpu } from './gpu.ts';
import { isOutOfMemory } from './library.ts';
import type { Block } from './memory.ts';

/** The host fills one batch while the GPU empties another. */
const MOST_IN_FLIGHT = 2;

/** In nanoseconds. Waking another thread, and being woken by it, would add much to a call that is shorter than this. */
const SHORT_WAIT = 250_000;

/** For how many milliseconds short waits, one after another, may keep the event loop waiting. */
const LONGEST_TURN = 50;

export interface Wanted extends Place<Block> {
  readonly target: Uint8Array;
}

export class Queue {
  readonly #handle: bigint;
  readonly #encoder: Encoder;
  readonly #idle: Batch[] = [];
  readonly #inFlight: Batch[] = [];
  #open: Batch | undefined;
  #finished = 0;
  /** Enqueues the rest of a read that is larger than the staging memory. */
  #finishReading: (() => void) | undefined;
  #turnStart = performance.now();
  /** Once commands have been lost, nothing on the device can be trusted. */
  #failure: Error | undefined;

  constructor(private readonly gpu: Gpu) {
    this.#handle = handleFrom(gpu.vk.vkGetDeviceQueue, gpu.handle, gpu.adapter.queueFamily, 0);
    this.#encoder = new Encoder(gpu, () => this.#batch().commandBuffer);
  }

  /** Adds commands. */
  encode(action: (encoder: Encoder, batch: Batch) => void): void {
    this.#finishReading?.();
    this.#vital(() => action(this.#encoder, this.#batch()));
  }

  /** Does something once all the operations so far have finished. */
  afterwards(action: () => void): void {
    this.#finishReading?.();
    const last = this.#open ?? this.#inFlight.at(-1);
    if (last) last.afterwards(action);
    else action();
  }

  write({ block, offset }: Place<Block>, bytes: Uint8Array): void {
    this.#finishReading?.();
    for (let done = 0; done < bytes.length;) {
      if (this.#batch().room('upload') === 0) this.#submit();
      const size = Math.min(bytes.length - done, this.#batch().room('upload'));
      const staged = this.#batch().stage('upload', size);
      staged.block.bytes.set(bytes.subarray(done, done + size), staged.offset);
      this.#vital(() => this.#encoder.copy({ block, offset: offset + done }, staged, size));
      done += size;
    }
  }

  /** Submits all that is waiting, with copies to the targets. Later operations need not wait for this. */
  async read(wanted: readonly Wanted[]): Promise<void> {
    this.#finishReading?.();
    const submits = this.#copyOut(wanted);
    let [last, failure]: [number, unknown] = [0, undefined];
    const advance = (): boolean => {
      try {
        const { done, value } = submits.next();
        last = value ?? last;
        if (!done) return true;
      } catch (error) {
        failure = error;
      }
      if (this.#finishReading === finish) this.#finishReading = undefined;
      return false;
    };
    const finish = (): void => {
      while (advance());
    };
    this.#finishReading = finish;
    // One batch stays in flight, and the next needs no blocking wait.
    while (advance()) await this.#until(last - MOST_IN_FLIGHT + 1);
    if (failure) throw failure;
    await this.#until(last);
  }

  /** Blocks until all the operations so far have finished. */
  finish(): void {
    this.#finishReading?.();
    this.#submit();
    this.#blockUntil(0);
  }

  /** Waits for what is in flight, and drops the rest. */
  async close(): Promise<void> {
    await this.#until(this.#finished + this.#inFlight.length).catch(() => {});
    this.#failure ??= new WeftError('the model has been disposed');
    await Promise.allSettled([...this.#idle, ...this.#inFlight].map(({ watch }) => watch));
    try {
      this.gpu.vk.vkDeviceWaitIdle(this.gpu.handle);
    } catch {
      // A lost device's objects must be destroyed all the same.
    }
  }

  /** Gives the count of batches so far after each submit. */
  *#copyOut(wanted: readonly Wanted[]): Generator<number, number | undefined> {
    for (const { block, offset, target } of wanted) {
      for (let done = 0; done < target.length;) {
        if (this.#batch().room('download') === 0) yield this.#submit();
        const piece = target.subarray(done, done + this.#batch().room('download'));
        const staged = this.#batch().stage('download', piece.length);
        this.#vital(() => this.#encoder.copy(staged, { block, offset: offset + done }, piece.length));
        const source = staged.block.bytes.subarray(staged.offset, staged.offset + piece.length);
        this.#batch().afterwards(() => piece.set(source));
        done += piece.length;
      }
    }
    return this.#submit();
  }

  #batch(): Batch {
    if (this.#failure) throw this.#failure;
    if (this.#open) return this.#open;
    this.#blockUntil(MOST_IN_FLIGHT - 1);
    const at = this.#idle.findLastIndex(({ watch }) => !watch);
    const batch = at < 0 ? new Batch(this.gpu) : this.#idle.splice(at, 1)[0];
    this.#vital(() => batch.reset());
    return (this.#open = batch);
  }

  /** Gives the count of batches so far. */
  #submit(): number {
    const batch = this.#open;
    this.#vital(() => {
      if (batch?.downloads) this.#encoder.showToHost();
      batch?.seal();
    });
    if (batch) {
      // A submit that lacks memory changes nothing, and the next one tries again.
      this.#vital(() => batch.submit(this.#handle), isOutOfMemory);
      this.#inFlight.push(batch);
      this.#open = undefined;
    }
    return this.#finished + this.#inFlight.length;
  }

  /** Waits until `count` batches have finished. */
  async #until(count: number): Promise<void> {
    for (let isFirst = true; this.#finished < count; isFirst = false) {
      const mayBlock = !isFirst || performance.now() - this.#turnStart < LONGEST_TURN;
      if (mayBlock && this.#retire(isFirst ? SHORT_WAIT : 0)) continue;
      if (this.#failure) throw this.#failure;
      // The next look at the fence meets the same failure.
      await this.#inFlight[0].pause().catch(() => {});
      this.#turnStart = performance.now();
    }
  }

  #blockUntil(inFlight: number): void {
    while (this.#inFlight.length > inFlight) this.#retire();
  }

  /** Whether the oldest batch finished within so many nanoseconds. */
  #retire(nanoseconds?: number): boolean {
    return this.#vital(() => {
      const [batch] = this.#inFlight;
      if (!batch.wait(nanoseconds)) return false;
      this.#idle.push(batch);
      this.#inFlight.shift();
      this.#finished++;
      // A fence and a later submit order memory as a barrier does.
      if (this.#inFlight.length === 0 && !this.#open) this.#encoder.hazards.clear();
      batch.retire();
      return true;
    });
  }

  /** If `action` fails, so does every later operation. */
  #vital<T>(action: () => T, isHarmless?: (error: unknown) => boolean): T {
    if (this.#failure) throw this.#failure;
    try {
      return action();
    } catch (cause) {
      if (isHarmless?.(cause)) throw cause;
      throw (this.#failure ??= new WeftError(`${messageOf(cause)}; the model must be loaded again`, { cause }));
    }
  }
}
