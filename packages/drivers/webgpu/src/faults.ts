// WebGPU reports errors later, and apart from the calls that caused them. This gathers them for the next read to throw.

import { WeftError } from '@weft/module-format';

export class Faults {
  readonly #gpu: GPUDevice;
  #pending: Promise<WeftError | undefined>[] = [];
  #loss: WeftError | undefined;

  constructor(gpu: GPUDevice) {
    this.#gpu = gpu;
    // The promise lives as long as the device, which may be shared, so it must not keep a disposed model.
    const self = new WeakRef(this);
    void gpu.lost.then(noteLossIn(self));
  }

  noteLoss({ reason, message }: GPUDeviceLostInfo): void {
    this.#loss = new WeftError(`the GPU device was lost (${reason}): ${message.trim()} Load the model again.`);
  }

  /** Runs `action`, which must not wait, as others may share the device's stack of scopes. `undo` forgets what it made. */
  guard<T>(failure: string, filters: readonly GPUErrorFilter[], action: () => T, undo?: () => void): T {
    for (const filter of filters) this.#gpu.pushErrorScope(filter);
    try {
      return action();
    } finally {
      const errors = Promise.all(filters.map(() => this.#gpu.popErrorScope().catch(() => null)));
      this.#pending.push(
        errors.then((found) => {
          const error = found.find((each) => each !== null);
          if (error) undo?.();
          return error && new WeftError(`${failure}: ${error.message.trim()}`);
        }),
      );
    }
  }

  /** Waits for `work`, and throws the first fault of what has been guarded so far, since that is the cause of any others. */
  async after<T>(work: Promise<T>, failure: (reason: unknown) => Error): Promise<T> {
    const [[outcome], errors] = await Promise.all([Promise.allSettled([work]), Promise.all(this.#pending.splice(0))]);
    // Work that a loss cuts short may end just before the loss is announced.
    if (outcome.status === 'rejected') await new Promise((resume) => setTimeout(resume));
    const error = this.#loss ?? errors.find((each) => each !== undefined);
    if (error) throw error;
    if (outcome.status === 'rejected') throw failure(outcome.reason);
    return outcome.value;
  }
}

function noteLossIn(faults: WeakRef<Faults>): (info: GPUDeviceLostInfo) => void {
  return (info) => faults.deref()?.noteLoss(info);
}
