// Buffers, each with an allocation of its own: on the device, or mapped for staging.

import { handleFrom } from '@weft/driver-core';
import { VK } from './constants.ts';
import type { Gpu, Owned } from './gpu.ts';
import { koffi } from './koffi.ts';
import { isOutOfMemory, VulkanError } from './library.ts';
import { pack, unpack } from './structs.ts';

const LOCAL = VK.MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
const VISIBLE = VK.MEMORY_PROPERTY_HOST_VISIBLE_BIT;
const COHERENT = VK.MEMORY_PROPERTY_HOST_COHERENT_BIT;
const CACHED = VK.MEMORY_PROPERTY_HOST_CACHED_BIT;

/** A type with any other property needs a feature, or is for images. */
const PLAIN = LOCAL | VISIBLE | COHERENT | CACHED;

export interface Block {
  readonly buffer: Owned;
  readonly memory: Owned;
  readonly size: number;
  readonly isCoherent: boolean;
}

export interface Staging extends Block {
  readonly bytes: Uint8Array;
}

export type Direction = 'upload' | 'download';

/** A discrete GPU's kernels would crawl in the host's memory, but an integrated one's local heap may be a small part of it. */
export function allocateLocal(gpu: Gpu, size: number): Block {
  const usage =
    VK.BUFFER_USAGE_STORAGE_BUFFER_BIT | VK.BUFFER_USAGE_TRANSFER_SRC_BIT | VK.BUFFER_USAGE_TRANSFER_DST_BIT;
  return allocate(gpu, size, usage, gpu.adapter.isDiscrete ? [LOCAL] : [LOCAL, 0]);
}

/** Every device has coherent memory, so uploads need no flush. Reading memory that is not cached is very slow. */
export function allocateStaging(gpu: Gpu, size: number, direction: Direction): Staging {
  const block =
    direction === 'upload'
      ? allocate(gpu, size, VK.BUFFER_USAGE_TRANSFER_SRC_BIT, [VISIBLE | COHERENT])
      : allocate(gpu, size, VK.BUFFER_USAGE_TRANSFER_DST_BIT, [VISIBLE | CACHED, VISIBLE]);
  try {
    const address = handleFrom(gpu.vk.vkMapMemory, gpu.handle, block.memory.handle, 0, VK.WHOLE_SIZE, 0);
    return { ...block, bytes: new Uint8Array(koffi().view(address, size)) };
  } catch (error) {
    free(gpu, block);
    throw error;
  }
}

/** Lets the host see what the device has written. */
export function invalidate({ vk, handle }: Gpu, { memory, isCoherent }: Staging): void {
  if (isCoherent) return;
  const range = pack('MappedMemoryRange', { memory: memory.handle, size: VK.WHOLE_SIZE });
  vk.vkInvalidateMappedMemoryRanges(handle, 1, range);
}

export function free(gpu: Gpu, block: Partial<Block> | undefined): void {
  gpu.destroy(block?.buffer);
  gpu.destroy(block?.memory);
}

/** Tries the types that have the first of the `wishes`, then the next. Vulkan lists plainer and faster types first. */
function allocate(gpu: Gpu, size: number, usage: number, wishes: readonly number[]): Block {
  const { vk, handle, adapter } = gpu;
  const [buffer, struct] = [gpu.create('Buffer', { size, usage }), pack('MemoryRequirements', {})];
  vk.vkGetBufferMemoryRequirements(handle, buffer.handle, struct);
  const { size: allocationSize, memoryTypeBits } = unpack('MemoryRequirements', struct);
  const types = [...adapter.memoryTypes.entries()].filter(
    ([at, { flags, heapSize }]) => (memoryTypeBits >>> at) & 1 && !(flags & ~PLAIN) && allocationSize <= heapSize,
  );
  const candidates = new Set(wishes.flatMap((wish) => types.filter(([, { flags }]) => (flags & wish) === wish)));
  let failure: unknown = new VulkanError('vkAllocateMemory', VK.ERROR_OUT_OF_DEVICE_MEMORY);
  for (const [memoryTypeIndex, { flags }] of candidates) {
    let memory: Owned | undefined;
    try {
      const info = pack('MemoryAllocateInfo', { allocationSize, memoryTypeIndex });
      memory = gpu.own('vkFreeMemory', handleFrom(vk.vkAllocateMemory, handle, info, null));
      vk.vkBindBufferMemory(handle, buffer.handle, memory.handle, 0);
      return { buffer, memory, size, isCoherent: (flags & COHERENT) !== 0 };
    } catch (error) {
      failure = error;
      gpu.destroy(memory);
      if (memory || !isOutOfMemory(error)) break;
    }
  }
  gpu.destroy(buffer);
  if (isOutOfMemory(failure)) failure.message = `cannot allocate ${size} bytes: ${failure.message}`;
  throw failure;
}
