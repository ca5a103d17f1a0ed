// A model's place on a GPU. A call's uploads, its table and the read that follows are one submit.

import { BlockSpace, type BlockMemory } from '@weft/driver-core';
import type { ByteRange, Device, DeviceLimits } from '@weft/runtime';
import { VK } from './constants.ts';
import type { Gpu } from './gpu.ts';
import { checkMessages } from './instance.ts';
import { isOutOfMemory } from './library.ts';
import { allocateLocal, free, type Block } from './memory.ts';
import type { Pipeline } from './pipelines.ts';
import { Queue } from './queue.ts';
import { Recorder } from './recorder.ts';

export class VulkanDevice implements Device {
  readonly threads = 1;
  readonly inline = false;
  readonly firstAddress = 0;
  readonly description: string;
  readonly limits: DeviceLimits;
  readonly addressSpace: BlockSpace<Block>;
  readonly timeReplay: Device['timeReplay'];

  readonly #gpu: Gpu;
  readonly #queue: Queue;
  readonly #recorder: Recorder;
  #timestamps: bigint | undefined;
  /** How many blocks have been freed, but may still be in use. */
  #dying = 0;
  #disposal: Promise<void> | undefined;

  /** It takes over the GPU. */
  constructor(
    gpu: Gpu,
    pipelines: readonly Pipeline[],
    readonly notes: readonly string[],
  ) {
    const { description, bindingAlignment, largestBinding, largestBlock, timestampBits } = gpu.adapter;
    this.description = description;
    this.limits = { bindingAlignment, largestBuffer: largestBinding, needsExtents: true };
    this.addressSpace = new BlockSpace(this.#memory(), { alignment: Math.max(64, bindingAlignment), largestBlock });
    this.timeReplay = timestampBits > 0 ? (table) => this.#time(table) : undefined;
    this.#gpu = gpu;
    this.#queue = new Queue(gpu);
    this.#recorder = new Recorder(gpu, this.#queue, this.addressSpace, pipelines);
  }

  reserve(end: number): void {
    this.addressSpace.reserve(end);
  }

  write(address: number, bytes: Uint8Array): void {
    if (bytes.length > 0) this.#queue.write(this.addressSpace.locate(address, bytes.length), bytes);
  }

  replay(table: Uint32Array): void {
    this.#recorder.replay(table);
  }

  async read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    const results = ranges.map(({ size }) => new Uint8Array(size));
    await this.#queue.read(
      ranges.flatMap(({ address, size }, at) =>
        size > 0 ? [{ ...this.addressSpace.locate(address, size), target: results[at] }] : [],
      ),
    );
    checkMessages(this.#gpu.instance);
    return results;
  }

  dispose(): Promise<void> {
    return (this.#disposal ??= this.#queue.close().then(() => {
      this.#gpu.dispose();
      checkMessages(this.#gpu.instance);
    }));
  }

  #memory(): BlockMemory<Block> {
    return {
      allocate: (bytes) => {
        try {
          return allocateLocal(this.#gpu, bytes);
        } catch (error) {
          if (this.#dying === 0 || !isOutOfMemory(error)) throw error;
          this.#queue.finish();
          return allocateLocal(this.#gpu, bytes);
        }
      },
      free: (block) => {
        this.#recorder.forgetAll();
        this.#dying++;
        this.#queue.afterwards(() => (this.#dying--, free(this.#gpu, block)));
      },
      copy: (target, source, bytes) =>
        this.#queue.encode((encoder) =>
          encoder.copy({ block: target, offset: 0 }, { block: source, offset: 0 }, bytes),
        ),
      fill: (block, offset, bytes, byte) =>
        this.#queue.encode((encoder) => encoder.fill({ block, offset }, bytes, byte)),
    };
  }

  async #time(table: Uint32Array): Promise<number> {
    const { vk, handle, adapter } = this.#gpu;
    const pool = (this.#timestamps ??= this.#gpu.create('QueryPool', {
      queryType: VK.QUERY_TYPE_TIMESTAMP,
      queryCount: 2,
    }).handle);
    this.#queue.encode((_, { commandBuffer }) => {
      vk.vkCmdResetQueryPool(commandBuffer, pool, 0, 2);
      vk.vkCmdWriteTimestamp(commandBuffer, VK.PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, 0);
    });
    this.replay(table);
    this.#queue.encode((_, { commandBuffer }) =>
      vk.vkCmdWriteTimestamp(commandBuffer, VK.PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, 1),
    );
    await this.read([]);
    const ticks = new BigUint64Array(2);
    const flags = VK.QUERY_RESULT_64_BIT | VK.QUERY_RESULT_WAIT_BIT;
    vk.vkGetQueryPoolResults(handle, pool, 0, 2, ticks.byteLength, ticks, ticks.BYTES_PER_ELEMENT, flags);
    return (Number(BigInt.asUintN(adapter.timestampBits, ticks[1] - ticks[0])) * adapter.nanosecondsPerTick) / 1e6;
  }
}
