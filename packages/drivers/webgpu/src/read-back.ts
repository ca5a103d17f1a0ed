// Copies bytes of the GPU's memory to the host, through staging buffers that are reused.

import type { Piece } from './buffers.ts';
import type { Faults } from './faults.ts';
import { COPY_TARGET, MAP_READ } from './flags.ts';
import { capacityOf, classOf } from './size-classes.ts';

/** `size` bytes, which start so many into the first piece. */
export interface Wanted {
  readonly pieces: readonly Piece[];
  readonly skipped: number;
  readonly size: number;
}

/** A piece's way through a staging buffer, in which it lies at `start`. */
interface Transfer {
  readonly piece: Piece;
  readonly start: number;
  readonly skipped: number;
  readonly to: Uint8Array;
}

/** What one staging buffer takes. */
interface Batch {
  readonly transfers: Transfer[];
  size: number;
}

export class ReadBack {
  /** Not in use. One is enough for most models. */
  readonly #idle: GPUBuffer[] = [];

  constructor(
    private readonly gpu: GPUDevice,
    private readonly batchBytes: number,
    private readonly faults: Faults,
  ) {}

  /** Adds copies to `encoder`. Once that is submitted, the function that this returns gets their contents. */
  encode(encoder: GPUCommandEncoder, wanted: readonly Wanted[]): () => Promise<Uint8Array[]> {
    const results = wanted.map(({ size }) => new Uint8Array(size));
    const batches = this.#batch(wanted, results);
    const stagings = batches.map(({ size, transfers }) => {
      const staging = this.#take(size);
      for (const { piece, start } of transfers)
        encoder.copyBufferToBuffer(piece.buffer, piece.offset, staging, start, piece.size);
      return staging;
    });
    return async () => {
      // Even after a failure, none may come back to the idle ones once the call has ended.
      const outcomes = await Promise.allSettled(batches.map((batch, at) => this.#deliver(batch, stagings[at])));
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      return results;
    };
  }

  dropIdle(): void {
    for (const staging of this.#idle.splice(0)) staging.destroy();
  }

  #batch(wanted: readonly Wanted[], results: readonly Uint8Array[]): Batch[] {
    const batches: Batch[] = [];
    for (const [at, { pieces, skipped: skippedFirst }] of wanted.entries()) {
      let [skipped, rest] = [skippedFirst, results[at]];
      for (const piece of pieces) {
        if ((batches.at(-1)?.size ?? Infinity) + piece.size > this.batchBytes) batches.push({ transfers: [], size: 0 });
        const [batch, to] = [batches[batches.length - 1], rest.subarray(0, piece.size - skipped)];
        batch.transfers.push({ piece, start: batch.size, skipped, to });
        batch.size += piece.size;
        [skipped, rest] = [0, rest.subarray(to.length)];
      }
    }
    return batches;
  }

  async #deliver({ size, transfers }: Batch, staging: GPUBuffer): Promise<void> {
    try {
      await staging.mapAsync(MAP_READ, 0, size);
      const mapped = staging.getMappedRange(0, size);
      for (const { start, skipped, to } of transfers) to.set(new Uint8Array(mapped, start + skipped, to.length));
    } catch (error) {
      staging.destroy();
      throw error;
    }
    staging.unmap();
    this.#idle.push(staging);
  }

  /** The smallest that is large enough. If none is, a new one replaces one of them. */
  #take(bytes: number): GPUBuffer {
    const fitting = this.#idle.sort((x, y) => x.size - y.size).findIndex(({ size }) => size >= bytes);
    if (fitting >= 0) return this.#idle.splice(fitting, 1)[0];
    this.#idle.pop()?.destroy();
    const size = Math.max(Math.min(capacityOf(classOf(bytes)), this.batchBytes), bytes);
    return this.faults.guard(`the GPU could not allocate ${size} bytes to read results through`, () =>
      this.gpu.createBuffer({ size, usage: MAP_READ | COPY_TARGET }),
    );
  }
}
