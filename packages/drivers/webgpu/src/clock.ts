// Two timestamps of the GPU's own, for profiles.

import { COPY_SOURCE, QUERY_RESOLVE } from './flags.ts';
import type { Piece } from './buffers.ts';

const BYTES = 16;

export class Clock {
  readonly querySet: GPUQuerySet;
  /** Where `resolve` leaves them. */
  readonly stamps: Piece;

  constructor(gpu: GPUDevice) {
    this.querySet = gpu.createQuerySet({ type: 'timestamp', count: 2 });
    const buffer = gpu.createBuffer({ size: BYTES, usage: QUERY_RESOLVE | COPY_SOURCE });
    this.stamps = { buffer, offset: 0, size: BYTES };
  }

  resolve(encoder: GPUCommandEncoder): void {
    encoder.resolveQuerySet(this.querySet, 0, 2, this.stamps.buffer, 0);
  }

  dispose(): void {
    this.querySet.destroy();
    this.stamps.buffer.destroy();
  }
}

/** A GPU may reset its counter between the two. */
export function millisecondsBetween(stamps: Uint8Array): number {
  const [start, end] = new BigUint64Array(stamps.buffer, stamps.byteOffset, 2);
  return Math.max(Number(end - start), 0) / 1e6;
}
