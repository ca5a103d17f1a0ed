// One submit: its command buffers, its staging memory and its fence. It is used again once it has finished.

import type { Place } from '@weft/driver-core';
import { align } from '@weft/module-format';
import { CommandPool } from './commands.ts';
import { VK } from './constants.ts';
import type { Gpu } from './gpu.ts';
import { allocateStaging, free, invalidate, type Direction, type Staging } from './memory.ts';
import { pack } from './structs.ts';

/** In each direction. Copying this much takes milliseconds, beside which a submit costs little. */
const MOST_STAGED = 16 << 20;
const LEAST_STAGED = 64 << 10;

/** In nanoseconds. Node can't end a thread during a wait, and other work may want libuv's. */
const LONGEST_WAIT = 20e6;

export class Batch {
  /** A wait in the background, during which the fence must be left alone. */
  watch: Promise<unknown> | undefined;
  readonly #pool: CommandPool;
  readonly #fence: BigUint64Array;
  readonly #staging: Partial<Record<Direction, Staging>> = {};
  #staged = { upload: 0, download: 0 };
  #buffers: bigint[] = [];
  #open: bigint | undefined;
  #sequels: (() => void)[] = [];

  constructor(private readonly gpu: Gpu) {
    this.#pool = new CommandPool(gpu);
    this.#fence = BigUint64Array.of(gpu.create('Fence', {}).handle);
  }

  get downloads(): boolean {
    return this.#staged.download > 0;
  }

  /** Where its next command goes. */
  get commandBuffer(): bigint {
    if (this.#open !== undefined) return this.#open;
    this.#buffers.push((this.#open = this.#pool.begin(VK.COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT)));
    return this.#open;
  }

  /** Ends its own command buffer, and adds one that has been recorded, if there is one. */
  seal(recorded?: bigint): void {
    if (this.#open !== undefined) this.gpu.vk.vkEndCommandBuffer(this.#open);
    this.#open = undefined;
    if (recorded !== undefined) this.#buffers.push(recorded);
  }

  afterwards(action: () => void): void {
    this.#sequels.push(action);
  }

  room(direction: Direction): number {
    return MOST_STAGED - this.#staged[direction];
  }

  /** Sets aside at most `room` bytes. A buffer that is replaced by a larger one lasts until the batch has finished. */
  stage(direction: Direction, size: number): Place<Staging> {
    const [old, offset] = [this.#staging[direction], this.#staged[direction]];
    let block = old;
    if (!block || offset + size > block.size) {
      const capacity = Math.max(LEAST_STAGED, 2 ** Math.ceil(Math.log2(offset + size)));
      block = this.#staging[direction] = allocateStaging(this.gpu, capacity, direction);
      this.afterwards(() => free(this.gpu, old));
    }
    if (direction === 'download' && (offset === 0 || block !== old)) this.afterwards(() => invalidate(this.gpu, block));
    this.#staged[direction] = align(offset + size);
    return { block, offset };
  }

  /** It must be sealed. If there is no memory for this, nothing has changed. */
  submit(queue: bigint): void {
    const pCommandBuffers = BigUint64Array.from(this.#buffers);
    const info = pack('SubmitInfo', { commandBufferCount: pCommandBuffers.length, pCommandBuffers });
    this.gpu.vk.vkQueueSubmit(queue, 1, info, this.#fence[0]);
  }

  /** Blocks for up to so many nanoseconds, and says whether it has finished. */
  wait(nanoseconds = LONGEST_WAIT): boolean {
    return this.gpu.vk.vkWaitForFences(this.gpu.handle, 1, this.#fence, 1, nanoseconds) === VK.SUCCESS;
  }

  /** Lets the event loop turn until it has finished, or for a while. */
  pause(): Promise<unknown> {
    const { vk, handle, instance } = this.gpu;
    // The layer's message from another thread would wait for this one, which may be waiting for the layer.
    const start = instance.validates
      ? () => new Promise((resume) => (this.wait(1e6), setImmediate(resume)))
      : () => vk.waitInBackground(handle, 1, this.#fence, 1, LONGEST_WAIT);
    return (this.watch ??= start().finally(() => (this.watch = undefined)));
  }

  /** It must have finished. */
  retire(): void {
    for (const action of this.#sequels.splice(0)) action();
  }

  reset(): void {
    this.gpu.vk.vkResetFences(this.gpu.handle, 1, this.#fence);
    this.#pool.reset();
    this.#buffers = [];
    this.#staged = { upload: 0, download: 0 };
  }
}
