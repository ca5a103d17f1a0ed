// Copies ranges of the GPU's memory to the host, through staging buffers that are reused.

import type { ByteRange } from '@weft/runtime';
import type { Buffers } from './buffers.ts';
import type { Faults } from './faults.ts';
import { COPY_TARGET, MAP_READ } from './flags.ts';
import { capacityOf, classOf } from './size-classes.ts';

/** Bytes of a range that lie in a staging buffer. */
interface Delivery {
  readonly from: number;
  readonly to: Uint8Array;
}

interface Batch {
  readonly copies: ((encoder: GPUCommandEncoder, staging: GPUBuffer) => void)[];
  readonly deliveries: Delivery[];
  size: number;
}

export class ReadBack {
  /** Not in use. One is enough for most models. */
  #idle: GPUBuffer[] = [];

  constructor(
    private readonly gpu: GPUDevice,
    private readonly buffers: Buffers,
    private readonly faults: Faults,
  ) {}

  /** Adds copies to `encoder`. Once that is submitted, the function that this returns gets their contents. */
  encode(encoder: GPUCommandEncoder, ranges: readonly ByteRange[]): () => Promise<Uint8Array[]> {
    const results = ranges.map(({ size }) => new Uint8Array(size));
    const batches: Batch[] = [];
    ranges.forEach((range, at) => {
      let [skipped, done] = [range.address % 4, 0];
      for (const { buffer, offset, size } of this.buffers.piecesOf(range)) {
        const last = batches.at(-1);
        const batch =
          last && last.size + size <= this.buffers.partBytes ? last : { copies: [], deliveries: [], size: 0 };
        if (batch !== last) batches.push(batch);
        const [start, to] = [batch.size, results[at].subarray(done, done + size - skipped)];
        batch.copies.push((into, staging) => into.copyBufferToBuffer(buffer, offset, staging, start, size));
        batch.deliveries.push({ from: start + skipped, to });
        batch.size += size;
        [skipped, done] = [0, done + to.length];
      }
    });
    const stagings = batches.map(({ size }) => this.#take(size));
    batches.forEach(({ copies }, at) => copies.forEach((copy) => copy(encoder, stagings[at])));
    return async () => {
      await Promise.all(batches.map((batch, at) => this.#deliver(batch, stagings[at])));
      return results;
    };
  }

  dispose(): void {
    for (const staging of this.#idle.splice(0)) staging.destroy();
  }

  async #deliver({ size, deliveries }: Batch, staging: GPUBuffer): Promise<void> {
    try {
      await staging.mapAsync(MAP_READ, 0, size);
    } catch (error) {
      staging.destroy();
      throw error;
    }
    const bytes = new Uint8Array(staging.getMappedRange(0, size));
    for (const { from, to } of deliveries) to.set(bytes.subarray(from, from + to.length));
    staging.unmap();
    this.#idle.push(staging);
  }

  /** A larger buffer replaces one that is too small. */
  #take(bytes: number): GPUBuffer {
    const [taken] = this.#idle.splice(
      this.#idle.findIndex(({ size }) => size >= bytes),
      1,
    );
    if (taken?.size >= bytes) return taken;
    taken?.destroy();
    const size = Math.max(Math.min(capacityOf(classOf(bytes)), this.buffers.partBytes), bytes);
    return this.faults.guard(
      `the GPU could not allocate ${size} bytes to read results through`,
      ['validation', 'out-of-memory'],
      () => this.gpu.createBuffer({ size, usage: MAP_READ | COPY_TARGET }),
    );
  }
}
