// A model's memory on the GPU.

import { BlockSpace, type BlockMemory } from '@weft/driver-core';
import type { Context, Held } from './context.ts';
import { CudaError, STATUS, type Handle } from './library.ts';

/** What `cuMemAlloc` gives, and a multiple of a cache line. */
const ALIGNMENT = 256;

export class Memory {
  readonly space: BlockSpace<Held>;

  /** `onMove` is called when pointers that `pointerTo` has given go stale. */
  constructor(context: Context, onMove: () => void) {
    const { cuda, stream } = context;
    const blocks: BlockMemory<Held> = {
      allocate: (bytes) =>
        context.use(() => allocate(context, 'the GPU', bytes, cuda.cuMemAlloc_v2, cuda.cuMemFree_v2)),
      // A move of the arena that stopped halfway would lose tensors, or leave graphs that point to the old one.
      free: (block) =>
        context.useOrEnd(() => {
          // Freeing is not ordered with the stream.
          context.finish();
          onMove();
          block.release();
        }),
      copy: (target, source, bytes) =>
        context.useOrEnd(() => cuda.cuMemcpyDtoDAsync_v2(target.handle, source.handle, bytes, stream)),
      fill: ({ handle }, offset, bytes, byte) =>
        context.useOrEnd(() => cuda.cuMemsetD8Async(handle + BigInt(offset), byte, bytes, stream)),
    };
    this.space = new BlockSpace(blocks, { alignment: ALIGNMENT, largestBlock: context.gpu.memoryBytes });
  }

  /** Throws unless all `size` bytes are there. */
  pointerTo(address: number, size: number): Handle {
    const { block, offset } = this.space.locate(address, size);
    return block.handle + BigInt(offset);
  }
}

/** `place` is where the memory is, for messages. */
export function allocate(
  context: Context,
  place: string,
  bytes: number,
  make: (result: BigUint64Array, bytes: number) => void,
  free: (address: Handle) => void,
): Held {
  try {
    return context.hold((result) => make(result, bytes), free);
  } catch (error) {
    if (!(error instanceof CudaError) || error.status !== STATUS.outOfMemory) throw error;
    throw new CudaError(error.status, `${place} has no room for ${bytes} more bytes: ${error.message}`);
  }
}
