// A model's memory on a GPU: one block for the arena, which is replaced when it must grow, and as many as the globals need.
// An address is a block's number times 2⁴⁰, plus a byte offset. The arena is block 0.

import { WeftError } from '@weft/module-format';
import { Arena, type AddressSpace, type Allocator, type ByteRange } from '@weft/runtime';

const SPAN = 2 ** 40;
const POISON = 0xff;

/** Sizes in a command table have 32 bits. */
const LARGEST_TENSOR = 2 ** 32 - 256;

/** Globals share blocks up to this size. Drivers allow few allocations, and fail a huge one sooner than several. */
const SHARED_BLOCK = 256 << 20;

const LEAST_ARENA = 1 << 20;

/** A decoder's needs grow with each token, and each move makes its recordings stale. */
const GROWTH = 1.5;

/** Operations take effect in order. Offsets and sizes are multiples of the alignment. */
export interface BlockMemory<Block> {
  /** Throws if there is no room. */
  allocate(bytes: number): Block;
  /** Earlier operations may still be using it. Whatever has been recorded with it is stale. */
  free(block: Block): void;
  /** From the start of one to the start of the other. */
  copy(target: Block, source: Block, bytes: number): void;
  fill(block: Block, offset: number, bytes: number, byte: number): void;
}

interface BlockLimits {
  /** Of every tensor: a power of two, and at least 64. */
  readonly alignment: number;
  /** In bytes. */
  readonly largestBlock: number;
}

/** A block, and a byte offset into it. */
export interface Place<Block> {
  readonly block: Block;
  readonly offset: number;
}

/** An address space over blocks that a driver makes and frees. */
export class BlockSpace<Block> implements AddressSpace {
  /** By number. A block of globals has a size before it is made. */
  readonly #sizes = [0];
  readonly #blocks: (Block | undefined)[] = [undefined];
  #poisons = false;

  constructor(
    private readonly memory: BlockMemory<Block>,
    private readonly limits: BlockLimits,
  ) {}

  /** All are placed before the first `reserve`. */
  placeGlobal(bytes: number): number {
    const [sizes, size] = [this.#sizes, this.#checked(Math.max(bytes, 1))];
    const isFull =
      sizes.length === 1 || sizes[sizes.length - 1] + size > Math.min(SHARED_BLOCK, this.limits.largestBlock);
    const last = isFull ? sizes.push(0) - 1 : sizes.length - 1;
    sizes[last] += size;
    return last * SPAN + sizes[last] - size;
  }

  allocatorAround(occupied: readonly ByteRange[]): Allocator {
    const arena = new Arena(0, this.#widened(occupied));
    return {
      get peak() {
        return arena.peak;
      },
      allocate: (bytes) => arena.allocate(this.#checked(bytes)),
      free: (address, bytes) => arena.free(address, this.#rounded(bytes)),
    };
  }

  beginCall(occupied: readonly ByteRange[], poison: boolean): void {
    const [arena] = this.#blocks;
    this.#poisons = poison;
    if (!poison || arena === undefined) return;
    let start = 0;
    for (const { address, size } of [...this.#widened(occupied), { address: this.#sizes[0], size: 0 }]) {
      if (address > start) this.memory.fill(arena, start, address - start, POISON);
      start = address + size;
    }
  }

  /** Makes the globals' blocks, and the arena up to `end`. If there is no room, all that was there stays. */
  reserve(end: number): void {
    for (let number = this.#blocks.length; number < this.#sizes.length; number++) {
      const block = this.memory.allocate(this.#sizes[number]);
      this.#blocks.push(block);
      this.memory.fill(block, 0, this.#sizes[number], 0);
    }
    if (end > this.#sizes[0]) this.#grow(this.#rounded(end));
  }

  /** Throws unless all `size` bytes are there. */
  locate(address: number, size: number): Place<Block> {
    const number = Math.floor(address / SPAN);
    const [block, offset] = [this.#blocks[number], address - number * SPAN];
    if (block !== undefined && offset + size <= this.#sizes[number]) return { block, offset };
    throw new WeftError(`${size} bytes at ${offset} in block ${number} lie outside the model's memory`);
  }

  #grow(needed: number): void {
    const [{ memory }, { largestBlock }, [old], [oldSize]] = [this, this.limits, this.#blocks, this.#sizes];
    if (needed > largestBlock)
      throw new WeftError(`a call needs ${needed} bytes at once, but this GPU allocates at most ${largestBlock}`);
    let size = Math.max(needed, LEAST_ARENA, this.#rounded(oldSize * GROWTH));
    if (size > largestBlock) size = needed;
    let block: Block;
    try {
      block = memory.allocate(size);
    } catch (error) {
      if (size === needed) throw error;
      block = memory.allocate((size = needed));
    }
    [this.#blocks[0], this.#sizes[0]] = [block, size];
    if (this.#poisons) memory.fill(block, oldSize, size - oldSize, POISON);
    if (old === undefined) return;
    memory.copy(block, old, oldSize);
    memory.free(old);
  }

  #widened(ranges: readonly ByteRange[]): ByteRange[] {
    return ranges.map(({ address, size }) => ({ address, size: this.#rounded(size) }));
  }

  #rounded(bytes: number): number {
    return Math.ceil(bytes / this.limits.alignment) * this.limits.alignment;
  }

  #checked(bytes: number): number {
    const most = Math.min(LARGEST_TENSOR, this.limits.largestBlock);
    if (bytes <= most) return this.#rounded(bytes);
    throw new WeftError(`a tensor has ${bytes} bytes, but on this GPU one can have only ${most}`);
  }
}
