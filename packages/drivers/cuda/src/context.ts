// A model's share of a GPU's primary context, which other models and libraries use too, and the stream that its work goes to.

import { handleFrom } from '@weft/driver-core';
import { messageOf, WeftError } from '@weft/module-format';
import type { Gpu } from './gpus.ts';
import { CudaError, type Cuda, type Handle } from './library.ts';

/** The stream neither waits for nor holds up the default one, on which others may work. */
const NON_BLOCKING = 1;

/** After one of these, cuda.h says, all further work in the process fails: from faults of memory to a kernel's timeout. */
const FATAL = new Set([226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911]);

/** Something that CUDA has made. */
export interface Held {
  readonly handle: Handle;
  readonly release: () => void;
}

export class Context {
  readonly stream: Handle;
  readonly #context: Handle;
  /** Oldest first. */
  readonly #held = new Set<Held>();
  /** Why nothing more can be done. */
  #ending: WeftError | undefined;
  #isDisposed = false;

  constructor(
    readonly cuda: Cuda,
    readonly gpu: Gpu,
  ) {
    this.#context = handleFrom((context) => cuda.cuDevicePrimaryCtxRetain(context, gpu.device));
    try {
      const create = (stream: BigUint64Array) => cuda.cuStreamCreate(stream, NON_BLOCKING);
      this.stream = this.use(() => this.hold(create, cuda.cuStreamDestroy_v2)).handle;
    } catch (error) {
      attempt(() => cuda.cuDevicePrimaryCtxRelease_v2(gpu.device));
      throw error;
    }
  }

  /** Every call on the context goes in an `action`, which must not await. The thread is left with the context that it had. */
  use<Result>(action: () => Result): Result {
    if (this.#ending) throw this.#ending;
    try {
      return this.#whileCurrent(action);
    } catch (cause) {
      if (!(cause instanceof CudaError && FATAL.has(cause.status))) throw cause;
      const message = `the GPU has failed, and CUDA stays unusable until this process ends: ${cause.message}`;
      throw (this.#ending = new WeftError(message, { cause }));
    }
  }

  /** Like `use`, for a step that can't be left half done. If it fails, so does everything after it. */
  useOrEnd(action: () => void): void {
    try {
      this.use(action);
    } catch (cause) {
      throw (this.#ending ??= new WeftError(`the model must be loaded again: ${messageOf(cause)}`, { cause }));
    }
  }

  /** Makes something that `dispose` will free, unless it has been released. */
  hold(make: (result: BigUint64Array) => void, free: (handle: Handle) => void): Held {
    const held: Held = { handle: handleFrom(make), release: () => this.#held.delete(held) && free(held.handle) };
    this.#held.add(held);
    return held;
  }

  /** Blocks until the stream is idle. */
  finish(): void {
    this.cuda.cuStreamSynchronize(this.stream);
  }

  /** Frees all that can be freed. It throws nothing, since after a fault every call fails. */
  dispose(): void {
    if (this.#isDisposed) return;
    [this.#isDisposed, this.#ending] = [true, new WeftError('the model has been disposed')];
    attempt(() =>
      this.#whileCurrent(() => {
        attempt(() => this.finish());
        for (const { release } of [...this.#held].reverse()) attempt(release);
      }),
    );
    attempt(() => this.cuda.cuDevicePrimaryCtxRelease_v2(this.gpu.device));
  }

  #whileCurrent<Result>(action: () => Result): Result {
    this.cuda.cuCtxPushCurrent_v2(this.#context);
    try {
      return action();
    } finally {
      attempt(() => handleFrom(this.cuda.cuCtxPopCurrent_v2));
    }
  }
}

/** For cleaning up, where CUDA's refusal would only hide the error that matters. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof CudaError)) throw error;
  }
}
