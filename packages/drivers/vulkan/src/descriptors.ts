// The descriptor sets of one recording. They are all made in one call, and all filled in another.

import { VK } from './constants.ts';
import type { Gpu, Owned } from './gpu.ts';
import type { Access } from './hazards.ts';
import { LAYOUTS } from './layouts.ts';
import { koffi } from './koffi.ts';
import type { Block } from './memory.ts';
import { pack } from './structs.ts';

const { WriteDescriptorSet: WRITE, DescriptorBufferInfo: INFO } = LAYOUTS;

export interface SetContents {
  readonly setLayout: bigint;
  readonly buffers: readonly Access<Block>[];
}

/** A power of two, so that tables of about one size fit the same pool. */
export const capacityFor = (count: number): number => 2 ** Math.ceil(Math.log2(Math.max(count, 16)));

export class DescriptorPool {
  #pool: Owned | undefined;
  #isEmpty = true;
  #mostSets = 0;
  #mostBuffers = 0;

  constructor(private readonly gpu: Gpu) {}

  clear(): void {
    if (this.#pool && !this.#isEmpty) this.gpu.vk.vkResetDescriptorPool(this.gpu.handle, this.#pool.handle, 0);
    this.#isEmpty = true;
  }

  /** Replaces the sets that it held. */
  allocate(contents: readonly SetContents[]): BigUint64Array {
    this.clear();
    const sets = new BigUint64Array(contents.length);
    if (sets.length === 0) return sets;
    const count = contents.reduce((sum, { buffers }) => sum + buffers.length, 0);
    const info = pack('DescriptorSetAllocateInfo', {
      descriptorPool: this.#poolFor(sets.length, count),
      descriptorSetCount: sets.length,
      pSetLayouts: BigUint64Array.from(contents, ({ setLayout }) => setLayout),
    });
    const { vk, handle } = this.gpu;
    this.#isEmpty = false;
    vk.vkAllocateDescriptorSets(handle, info, sets);
    if (count > 0) vk.vkUpdateDescriptorSets(handle, count, writesOf(sets, contents, count), 0, null);
    return sets;
  }

  #poolFor(sets: number, buffers: number): bigint {
    const { gpu } = this;
    if (this.#pool && sets <= this.#mostSets && buffers <= this.#mostBuffers) return this.#pool.handle;
    const maxSets = Math.max(this.#mostSets, capacityFor(sets));
    const descriptorCount = Math.max(this.#mostBuffers, capacityFor(buffers));
    const pPoolSizes = pack('DescriptorPoolSize', { type: VK.DESCRIPTOR_TYPE_STORAGE_BUFFER, descriptorCount });
    const pool = gpu.create('DescriptorPool', { maxSets, poolSizeCount: 1, pPoolSizes });
    gpu.destroy(this.#pool);
    [this.#pool, this.#mostSets, this.#mostBuffers] = [pool, maxSets, descriptorCount];
    return pool.handle;
  }
}

/** `count` writes, and after them the buffers that they point to. A decoder has thousands for each token, so `pack` won't do. */
function writesOf(sets: BigUint64Array, contents: readonly SetContents[], count: number): Uint8Array {
  const bytes = new Uint8Array(count * (WRITE.bytes + INFO.bytes));
  const [view, base] = [new DataView(bytes.buffer), koffi().address(bytes)];
  let [write, info] = [0, count * WRITE.bytes];
  contents.forEach(({ buffers }, at) =>
    buffers.forEach(({ block, offset, size }, binding) => {
      view.setUint32(write, WRITE.sType, true);
      view.setBigUint64(write + WRITE.longs.dstSet, sets[at], true);
      view.setUint32(write + WRITE.words.dstBinding, binding, true);
      view.setUint32(write + WRITE.words.descriptorCount, 1, true);
      view.setUint32(write + WRITE.words.descriptorType, VK.DESCRIPTOR_TYPE_STORAGE_BUFFER, true);
      view.setBigUint64(write + WRITE.longs.pBufferInfo, base + BigInt(info), true);
      view.setBigUint64(info + INFO.longs.buffer, block.buffer.handle, true);
      view.setBigUint64(info + INFO.longs.offset, BigInt(offset), true);
      view.setBigUint64(info + INFO.longs.range, BigInt(size), true);
      write += WRITE.bytes;
      info += INFO.bytes;
    }),
  );
  return bytes;
}
