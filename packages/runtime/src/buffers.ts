// The host program's instructions on buffers. They run while planning: they count references, choose addresses and
// record commands, but touch no data.

import { align, WeftError } from '@weft/module-format';
import type { BufferInstruction, DispatchInstruction } from '@weft/module-format';
import { chunkItems } from './chunking.ts';
import type { Chunking } from './chunking.ts';
import { appendCommand } from './command-table.ts';
import type { Command } from './command-table.ts';
import { outOfMemory } from './device-errors.ts';
import type { Allocator, ByteRange, Effort } from './device.ts';
import { SLACK } from './memory-layout.ts';
import type { MemoryLayout } from './memory-layout.ts';

interface Allocation {
  address: number;
  readonly size: number;
  references: number;
  /** The call's own: neither a global, nor a tensor that it only borrows. */
  temporary: boolean;
}

/** What a buffer register holds. */
export interface Reference {
  readonly allocation: Allocation;
  readonly offset: number;
}

const INT32_LIMIT = 2 ** 31;

const noEffort = () => ({ work: 0, kernels: new Set<number>() });

/** The buffers of one call, and the commands recorded since the last flush. */
export class BufferPlanner {
  readonly registers: Reference[] = [];
  /** Multiply-adds recorded so far. */
  work = 0;
  /** Whether any dispatch so far has more than one chunk. */
  parallel = false;

  readonly #numbers: readonly bigint[];
  readonly #layout: MemoryLayout;
  readonly #chunking: Chunking;
  readonly #arena: Allocator;
  readonly #globals: (Allocation | undefined)[];
  #words: number[] = [];
  #effort = noEffort();

  constructor(numbers: readonly bigint[], layout: MemoryLayout, chunking: Chunking, occupied: readonly ByteRange[]) {
    this.#numbers = numbers;
    this.#layout = layout;
    this.#chunking = chunking;
    this.#globals = Array<undefined>(layout.globals.length);
    this.#arena = layout.allocatorAround(occupied);
  }

  /** How much memory the commands so far need. */
  get memoryEnd(): number {
    return this.#arena.peak + SLACK;
  }

  /** In bytes. */
  get tableSize(): number {
    return this.#words.length * Uint32Array.BYTES_PER_ELEMENT;
  }

  /** In multiply-adds. */
  get tableWork(): number {
    return this.#effort.work;
  }

  takeTable(): { table: Uint32Array; effort: Effort } {
    const taken = { table: new Uint32Array(this.#words), effort: this.#effort };
    this.#words = [];
    this.#effort = noEffort();
    return taken;
  }

  /** Puts a new temporary in a register, and returns its address. */
  allocate(register: number, size: number): number {
    const address = this.#arena.allocate(size);
    this.registers[register] = { allocation: { address, size, references: 1, temporary: true }, offset: 0 };
    return address;
  }

  /** Puts a tensor that is in the arena already in a register. Only a `temporary` is overwritten or freed. */
  adopt(register: number, { address, size }: ByteRange, temporary: boolean): void {
    this.registers[register] = { allocation: { address, size, references: 1, temporary }, offset: 0 };
  }

  /** Makes the first `size` bytes of a buffer a whole temporary that nothing else refers to, so that it can outlast the call. */
  isolate(register: number, size: number): number {
    const { allocation, offset } = this.registers[register];
    if (offset === 0 && allocation.size === size) this.#own(register, size);
    else this.#moveToCopy(register, size);
    return this.registers[register].allocation.address;
  }

  /** The first `size` bytes of a buffer. */
  range(register: number, size: number): ByteRange {
    const { allocation, offset } = this.registers[register];
    if (size === 0) return { address: allocation.address, size };
    if (!(size > 0 && offset >= 0 && offset + size <= allocation.size)) {
      throw new WeftError(`bytes ${offset} to ${offset + size} lie outside a tensor of ${allocation.size} bytes`);
    }
    return { address: allocation.address + offset, size };
  }

  /** All of a buffer, to the end of its memory. */
  rest(register: number): ByteRange {
    return this.range(register, this.#extentOf(register));
  }

  execute(instruction: BufferInstruction): void {
    switch (instruction.op) {
      case 'alloc':
        this.allocate(instruction.result, this.#size(instruction.size));
        return;
      case 'view': {
        const [{ result, source, size }, { bindingAlignment = 1 }] = [instruction, this.#chunking];
        const offset = this.registers[source].offset + Number(this.#numbers[instruction.offset]);
        this.#refer(result, this.registers[source].allocation, offset);
        if (size !== undefined && offset % bindingAlignment !== 0) this.#moveToCopy(result, this.#size(size));
        return;
      }
      case 'release':
        return this.#release(this.registers[instruction.buffer].allocation);
      case 'own':
        return this.#own(instruction.buffer, this.#size(instruction.size));
      case 'load':
        return this.#refer(instruction.result, this.#global(instruction.global), 0);
      case 'store':
        return this.#store(instruction.global, instruction.source);
      case 'dispatch':
        return this.#dispatch(instruction);
    }
  }

  #addressOf(register: number): number {
    const { allocation, offset } = this.registers[register];
    return allocation.address + offset;
  }

  #extentOf(register: number): number {
    const { allocation, offset } = this.registers[register];
    return Math.max(allocation.size - offset, 0);
  }

  #size(register: number): number {
    const size = Number(this.#numbers[register]);
    if (size < 0) throw new WeftError('these inputs give a tensor a negative size');
    if (size > Number.MAX_SAFE_INTEGER) throw outOfMemory(size, 'no device can address them');
    return size;
  }

  #checkSize(size: number): void {
    const { largestBuffer = Infinity } = this.#chunking;
    if (size <= largestBuffer) return;
    throw new WeftError(`a buffer has ${size} bytes, but this device's kernels can address only ${largestBuffer}`);
  }

  #refer(register: number, allocation: Allocation, offset: number): void {
    allocation.references++;
    this.registers[register] = { allocation, offset };
  }

  #release(allocation: Allocation): void {
    if (--allocation.references === 0 && allocation.temporary) this.#arena.free(allocation.address, allocation.size);
  }

  #own(register: number, size: number): void {
    const { allocation } = this.registers[register];
    if (!allocation.temporary || allocation.references > 1) this.#moveToCopy(register, size);
  }

  #moveToCopy(register: number, size: number): void {
    const { allocation } = this.registers[register];
    const source = this.range(register, size);
    this.#copy(this.allocate(register, size), source);
    this.#release(allocation);
  }

  #global(index: number): Allocation {
    const { address, size } = this.#layout.globals[index];
    return (this.#globals[index] ??= { address, size, references: 0, temporary: false });
  }

  #store(index: number, source: number): void {
    const old = this.#global(index);
    if (this.registers[source].allocation === old) return;
    const home = this.#layout.globals[index];
    if (old.references > 0) {
      // An earlier load is still in use, so its value moves to the arena.
      old.address = this.#arena.allocate(old.size);
      old.temporary = true;
      this.#copy(old.address, home);
      this.#globals[index] = undefined;
    }
    this.#copy(home.address, this.range(source, home.size));
  }

  #append(command: Command): void {
    appendCommand(this.#words, command, this.#layout.isWide);
  }

  #copy(target: number, { address, size }: ByteRange): void {
    if (size > 0) this.#append({ kind: 'copy', target, source: address, size });
    this.#effort.work += size / Uint32Array.BYTES_PER_ELEMENT;
  }

  #dispatch(instruction: DispatchInstruction): void {
    const items = Number(this.#numbers[instruction.items]);
    if (items <= 0) return;
    const scalars = instruction.scalars.map((register) => Number(this.#numbers[register]));
    const tooWide =
      items >= INT32_LIMIT ? items : scalars.find((value) => value >= INT32_LIMIT || value < -INT32_LIMIT);
    if (tooWide !== undefined) throw new WeftError(`the size or index ${tooWide} does not fit in 32 bits`);

    for (const register of instruction.bindings) this.#checkSize(this.registers[register].allocation.size);

    const itemCost = Number(this.#numbers[instruction.itemCost]);
    const chunk = chunkItems(items, itemCost, this.#chunking);
    const scratchSize = align(this.#size(instruction.scratch));
    this.#checkSize(scratchSize);
    const allScratch = scratchSize * (chunk < items ? this.#chunking.threads : 1);
    const scratch = this.#arena.allocate(allScratch);
    this.#arena.free(scratch, allScratch);
    this.#append({
      kind: 'dispatch',
      kernel: instruction.kernel,
      items,
      chunkItems: chunk,
      scratch,
      scratchSize,
      bindings: instruction.bindings.map((register) => this.#addressOf(register)),
      scalars: this.#chunking.needsExtents
        ? [...scalars, ...instruction.bindings.map((register) => this.#extentOf(register))]
        : scalars,
    });
    this.#effort.work += items * Math.max(itemCost, 1);
    this.#effort.kernels.add(instruction.kernel);
    this.work += items * itemCost;
    this.parallel ||= chunk < items;
  }
}
