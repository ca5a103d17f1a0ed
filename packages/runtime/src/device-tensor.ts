// The caller's handles on tensors that stay on the device, and the rules for who may use them when.

import { WeftError } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import type { CallQueue } from './call-queue.ts';
import { explainShortage } from './device-errors.ts';
import type { Executor } from './executor.ts';
import type { Resident } from './residents.ts';

/** A tensor in the memory of one model's device, which that model's calls take without a copy. */
export interface DeviceTensor {
  readonly type: ElementType;
  readonly shape: readonly number[];
  /** A copy of what it holds once the calls already made have finished. */
  read(): Promise<Tensor>;
  /** On `webgpu`, submits a copy to the start of a `GPUBuffer` at once. So first await any call that updates it. */
  copyTo(buffer: object): void;
  /** Frees its memory once those calls have finished. A second time, or after it was donated, this does nothing. */
  dispose(): void;
}

/**
 * It serves every model, and so is never collected. In Node 20, a registry that is collected while it has a callback to make
 * stops all those of the process for good.
 */
const abandonedTensors = new FinalizationRegistry<readonly [WeakRef<TensorStore>, Resident]>(([store, resident]) =>
  store.deref()?.free(resident),
);

/** Hands out the handles of one model. */
export class TensorStore {
  readonly #queue: CallQueue;
  readonly #executor: Executor;
  /** A tensor that waits to be freed must not keep a dropped model's device. */
  readonly #weakly = new WeakRef(this);

  constructor(queue: CallQueue, executor: Executor) {
    this.#queue = queue;
    this.#executor = executor;
  }

  /** A handle that is dropped without `dispose` frees its tensor when it is collected. */
  handleOn(resident: Resident): DeviceTensor {
    const handle = new TensorHandle(this, resident);
    abandonedTensors.register(handle, [this.#weakly, resident], resident);
    return handle;
  }

  read(resident: Resident): Promise<Tensor> {
    this.#queue.checkOpen();
    return this.#queue
      .run(() => this.#executor.download(resident))
      .catch((error: unknown) => Promise.reject(explainShortage(error)));
  }

  copyOut(resident: Resident, buffer: object): void {
    this.#queue.checkOpen();
    this.#executor.copyOut(resident, buffer);
  }

  /** Throws if a call that failed has lost the tensor. */
  check(resident: Resident): void {
    this.#executor.residents.check(resident);
  }

  /** The registry lets go of what was collected only when the event loop turns, which a loop of inline calls may prevent. */
  stopWatching(resident: Resident): void {
    abandonedTensors.unregister(resident);
  }

  free(resident: Resident): void {
    this.stopWatching(resident);
    this.#queue.afterwards(() => this.#executor.residents.delete(resident));
  }
}

export class TensorHandle implements DeviceTensor {
  readonly type: ElementType;
  readonly shape: readonly number[];
  readonly #store: TensorStore;
  readonly #resident: Resident;
  /** Why it can no longer be used. */
  #fate: string | undefined;

  constructor(store: TensorStore, resident: Resident) {
    this.type = resident.type;
    this.shape = Object.freeze([...resident.shape]);
    this.#store = store;
    this.#resident = resident;
  }

  get [Symbol.toStringTag](): string {
    return 'DeviceTensor';
  }

  async read(): Promise<Tensor> {
    return this.#store.read(TensorHandle.residentOf(this, this.#store));
  }

  copyTo(buffer: object): void {
    this.#store.copyOut(TensorHandle.residentOf(this, this.#store), buffer);
  }

  dispose(): void {
    if (this.#fate) return;
    this.#fate = 'has been disposed';
    this.#store.free(this.#resident);
  }

  /** What a handle stands for, if the model with this store may use it. */
  static residentOf(handle: TensorHandle, store: TensorStore): Resident {
    if (handle.#store !== store) {
      throw new WeftError('the tensor is on the device of another model; pass what its `read` gives');
    }
    if (handle.#fate) throw new WeftError(`the tensor ${handle.#fate}`);
    store.check(handle.#resident);
    return handle.#resident;
  }

  /** From now on its memory is the call's, which frees it. */
  static donate(handle: TensorHandle, callee: string): void {
    handle.#fate = `was donated to a call of ${callee}`;
    handle.#store.stopWatching(handle.#resident);
  }
}
