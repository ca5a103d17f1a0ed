// Writes command buffers, with a barrier before each command that depends on an earlier one.

import { handleFrom, type Place } from '@weft/driver-core';
import { VK } from './constants.ts';
import type { Gpu } from './gpu.ts';
import { Hazards, type Access } from './hazards.ts';
import type { Block } from './memory.ts';
import { pack } from './structs.ts';

const STAGES = VK.PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK.PIPELINE_STAGE_TRANSFER_BIT;
const WRITES = VK.ACCESS_SHADER_WRITE_BIT | VK.ACCESS_TRANSFER_WRITE_BIT;
const READS = VK.ACCESS_SHADER_READ_BIT | VK.ACCESS_TRANSFER_READ_BIT;

/** Its command buffers are all used again after a reset. */
export class CommandPool {
  readonly #handle: bigint;
  readonly #buffers: bigint[] = [];
  #used = 0;

  constructor(private readonly gpu: Gpu) {
    this.#handle = gpu.create('CommandPool', { queueFamilyIndex: gpu.adapter.queueFamily }).handle;
  }

  begin(flags = 0): bigint {
    const { vk, handle } = this.gpu;
    if (this.#used === this.#buffers.length) {
      const info = pack('CommandBufferAllocateInfo', { commandPool: this.#handle, commandBufferCount: 1 });
      this.#buffers.push(handleFrom(vk.vkAllocateCommandBuffers, handle, info));
    }
    const buffer = this.#buffers[this.#used++];
    vk.vkBeginCommandBuffer(buffer, pack('CommandBufferBeginInfo', { flags }));
    return buffer;
  }

  reset(): void {
    if (this.#used > 0) this.gpu.vk.vkResetCommandPool(this.gpu.handle, this.#handle, 0);
    this.#used = 0;
  }
}

export class Encoder {
  readonly hazards = new Hazards<Block>();
  readonly #barrier = pack('MemoryBarrier', { srcAccessMask: WRITES, dstAccessMask: READS | WRITES });
  readonly #hostBarrier = pack('MemoryBarrier', {
    srcAccessMask: VK.ACCESS_TRANSFER_WRITE_BIT,
    dstAccessMask: VK.ACCESS_HOST_READ_BIT,
  });

  /** `buffer` gives the command buffer that is being written. */
  constructor(
    private readonly gpu: Gpu,
    private readonly buffer: () => bigint,
  ) {}

  /** Goes before a command. Without `accesses`, that may touch anything. */
  prepareFor(accesses?: readonly Access<Block>[]): void {
    if (!this.hazards.needsBarrier(accesses)) return;
    this.gpu.vk.vkCmdPipelineBarrier(this.buffer(), STAGES, STAGES, 0, 1, this.#barrier, 0, null, 0, null);
  }

  copy(target: Place<Block>, source: Place<Block>, size: number): void {
    this.prepareFor([
      { block: source.block, offset: source.offset, size, isWritten: false },
      { block: target.block, offset: target.offset, size, isWritten: true },
    ]);
    const region = pack('BufferCopy', { srcOffset: source.offset, dstOffset: target.offset, size });
    this.gpu.vk.vkCmdCopyBuffer(this.buffer(), source.block.buffer.handle, target.block.buffer.handle, 1, region);
  }

  /** Of whole words. */
  fill({ block, offset }: Place<Block>, size: number, byte: number): void {
    this.prepareFor([{ block, offset, size, isWritten: true }]);
    this.gpu.vk.vkCmdFillBuffer(this.buffer(), block.buffer.handle, offset, size, byte * 0x01010101);
  }

  /** A fence alone does not let the host see what copies have written. */
  showToHost(): void {
    const [source, target] = [VK.PIPELINE_STAGE_TRANSFER_BIT, VK.PIPELINE_STAGE_HOST_BIT];
    this.gpu.vk.vkCmdPipelineBarrier(this.buffer(), source, target, 0, 1, this.#hostBarrier, 0, null, 0, null);
  }
}
