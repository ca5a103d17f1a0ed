// The GPU's memory. A buffer is made when it is first used, and destroyed once enough of them have lain idle.

import type { AddressSpace, Allocator, ByteRange } from '@weft/runtime';
import { Addresses, bufferAt, offsetAt } from './addresses.ts';
import type { Faults } from './faults.ts';
import { COPY_SOURCE, COPY_TARGET, STORAGE } from './flags.ts';
import { roundUp } from './size-classes.ts';

/** A buffer is idle if so many calls in a row have not used it. */
const IDLE_CALLS = 8;

/** Idle buffers stay while they take no more than this and the busy ones together, as a server's shapes come round again. */
const IDLE_ALLOWANCE = 32 << 20;

/** One allocation. If it is larger than a binding, it has several parts. */
export interface Held {
  readonly parts: readonly GPUBuffer[];
  readonly capacity: number;
  /** Of each part but the last. */
  readonly partBytes: number;
  readonly isPooled: boolean;
  lastCall: number;
}

/** A run of bytes in one GPU buffer. */
export interface Piece {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
}

export class Buffers implements AddressSpace {
  readonly addresses = new Addresses();
  /** The most bytes that one binding can have. */
  readonly largest: number;
  /** Of the parts of anything larger. */
  readonly partBytes: number;
  /** Changes when a buffer goes, and with it whatever refers to that. */
  generation = 0;

  readonly #gpu: GPUDevice;
  readonly #faults: Faults;
  readonly #held = new Map<number, Held>();
  #call = 0;
  #poisons = false;
  #mustShrink = false;

  constructor(gpu: GPUDevice, faults: Faults) {
    this.#gpu = gpu;
    this.#faults = faults;
    this.largest = Math.min(gpu.limits.maxBufferSize, gpu.limits.maxStorageBufferBindingSize, 2 ** 31);
    this.partBytes = 2 ** Math.floor(Math.log2(this.largest));
  }

  placeGlobal(bytes: number): number {
    return this.addresses.placeGlobal(bytes);
  }

  allocatorAround(occupied: readonly ByteRange[]): Allocator {
    this.#shrinkAround(occupied);
    return this.addresses.allocatorAround(occupied);
  }

  beginCall(occupied: readonly ByteRange[], poison: boolean): void {
    this.#call++;
    this.#poisons = poison;
    for (const { address } of occupied) {
      const held = this.#held.get(bufferAt(address));
      if (held) held.lastCall = this.#call;
    }
    this.#shrinkAround(occupied);
    this.#sweep();
  }

  /** For when memory may have run out: frees every buffer that holds nothing, as soon as it is known which those are. */
  shrink(): void {
    this.#mustShrink = true;
  }

  /** The allocation that an address is in. */
  at(address: number): Held {
    const buffer = bufferAt(address);
    return this.use(this.#held.get(buffer) ?? this.#make(buffer));
  }

  /** Notes that the present call uses it. */
  use(held: Held): Held {
    if (this.#poisons && held.isPooled && held.lastCall < this.#call) {
      for (const part of held.parts) this.#gpu.queue.writeBuffer(part, 0, new Uint8Array(part.size).fill(0xff));
    }
    held.lastCall = this.#call;
    return held;
  }

  /** The whole words that hold a range, in order. */
  piecesOf({ address, size }: ByteRange): Piece[] {
    if (size === 0) return [];
    const [{ parts, partBytes }, first] = [this.at(address), offsetAt(address)];
    const pieces: Piece[] = [];
    for (let start = first - (first % 4), end = roundUp(first + size, 4); start < end;) {
      const offset = start % partBytes;
      const piece = {
        buffer: parts[Math.floor(start / partBytes)],
        offset,
        size: Math.min(end - start, partBytes - offset),
      };
      pieces.push(piece);
      start += piece.size;
    }
    return pieces;
  }

  dispose(): void {
    for (const buffer of this.#held.keys()) this.#drop(buffer);
  }

  #make(buffer: number): Held {
    const { capacity, sizeClass } = this.addresses.entries[buffer];
    const partBytes = capacity <= this.largest ? capacity : this.partBytes;
    const create = (_: unknown, part: number): GPUBuffer =>
      this.#gpu.createBuffer({
        size: Math.min(partBytes, capacity - part * partBytes),
        usage: STORAGE | COPY_SOURCE | COPY_TARGET,
      });
    const parts = this.#faults.guard(
      `the GPU could not allocate ${capacity} bytes`,
      () => Array.from({ length: Math.ceil(capacity / partBytes) }, create),
      () => this.#drop(buffer),
    );
    const held = { parts, capacity, partBytes, isPooled: sizeClass !== undefined, lastCall: -1 };
    this.#held.set(buffer, held);
    return held;
  }

  #sweep(): void {
    const isIdle = ({ isPooled, lastCall }: Held): boolean => isPooled && lastCall < this.#call - IDLE_CALLS;
    let excess = -IDLE_ALLOWANCE;
    for (const held of this.#held.values()) if (held.isPooled) excess += isIdle(held) ? held.capacity : -held.capacity;
    if (excess > 0) for (const [buffer, held] of this.#held) if (isIdle(held)) this.#drop(buffer);
  }

  #shrinkAround(occupied: readonly ByteRange[]): void {
    if (!this.#mustShrink) return;
    this.#mustShrink = false;
    const taken = new Set(occupied.map(({ address }) => bufferAt(address)));
    for (const [buffer, { isPooled }] of this.#held) if (isPooled && !taken.has(buffer)) this.#drop(buffer);
  }

  #drop(buffer: number): void {
    for (const part of this.#held.get(buffer)?.parts ?? []) part.destroy();
    this.#held.delete(buffer);
    this.generation++;
  }
}
