// WebGPU reports errors later, and apart from the calls that caused them. This gathers them for the next read to throw.

import { WeftError } from '@weft/module-format';

/** Outermost first. A failed allocation makes what uses it invalid, so that is the cause to give. */
const FILTERS: readonly GPUErrorFilter[] = ['validation', 'internal', 'out-of-memory'];

/** How many milliseconds work that failed with no error waits to hear that the device was lost. */
const LOSS_DELAY = 100;

/** One watch for each device, which many models may come and go on. */
const watches = new WeakMap<GPUDevice, { loss?: GPUDeviceLostInfo }>();

function watchOn(gpu: GPUDevice): { readonly loss?: GPUDeviceLostInfo } {
  const watch = watches.get(gpu) ?? {};
  if (!watches.has(gpu)) void gpu.lost.then((loss) => (watch.loss = loss));
  watches.set(gpu, watch);
  return watch;
}

export class Faults {
  readonly #gpu: GPUDevice;
  readonly #watch: ReturnType<typeof watchOn>;
  readonly #pending: Promise<WeftError | undefined>[] = [];

  constructor(gpu: GPUDevice) {
    this.#gpu = gpu;
    this.#watch = watchOn(gpu);
  }

  /** Runs `action`, which must not wait, as others may share the device's stack of scopes. `undo` forgets what it made. */
  guard<T>(failure: string, action: () => T, undo?: () => void): T {
    for (const filter of FILTERS) this.#gpu.pushErrorScope(filter);
    try {
      return action();
    } finally {
      const errors = Promise.all(FILTERS.map(() => this.#gpu.popErrorScope().catch(() => null)));
      this.#pending.push(
        errors.then((found) => {
          const error = found.find((each) => each !== null);
          if (error) undo?.();
          return error && new WeftError(`${failure}: ${error.message.trim()}`, { cause: error });
        }),
      );
    }
  }

  /** Waits for `work`, and throws the first fault of what has been guarded so far, since that is the cause of any others. */
  async after<T>(work: Promise<T>, failure: (reason: unknown) => Error): Promise<T> {
    const [[outcome], errors] = await Promise.all([Promise.allSettled([work]), Promise.all(this.#pending.splice(0))]);
    const error = errors.find((each) => each !== undefined);
    if (outcome.status === 'rejected' && !error && !this.#watch.loss)
      await new Promise((resume) => setTimeout(resume, LOSS_DELAY));
    const { loss } = this.#watch;
    if (loss) {
      const message = `the GPU device was lost (${loss.reason}), so load the model again: ${loss.message.trim()}`;
      throw new WeftError(message, { cause: loss });
    }
    if (error) throw error;
    if (outcome.status === 'rejected') throw failure(outcome.reason);
    return outcome.value;
  }
}
