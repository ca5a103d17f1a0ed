// Copies to and from the GPU through pinned memory, which alone CUDA copies in the stream's order and without blocking.

import { loadKoffi } from '@weft/driver-core';
import type { ByteRange } from '@weft/runtime';
import type { Context, Held } from './context.ts';
import type { Events } from './events.ts';
import { allocate, type Memory } from './memory.ts';

/** Larger writes go in pieces, each of which waits for the one before. */
const UPLOAD_BYTES = 8 << 20;

/** Pinning is slow, so a buffer for reads is kept; but pinned pages can't be swapped, so not a huge one. */
const DOWNLOAD_BYTES = { least: 64 << 10, mostKept: 256 << 20 };

interface Pinned extends Held {
  readonly bytes: Uint8Array;
}

export class Transfers {
  #upload: Pinned | undefined;
  /** How much of that the stream may still have to copy. */
  #uploading = 0;
  #writeCount = 0;
  /** Kept from an earlier read. */
  #download: Pinned | undefined;

  constructor(
    private readonly context: Context,
    private readonly memory: Memory,
    private readonly events: Events,
  ) {}

  write(address: number, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const [{ context }, { cuda, stream }] = [this, this.context];
    const target = this.memory.pointerTo(address, bytes.length);
    this.#writeCount++;
    context.use(() => {
      const upload = (this.#upload ??= this.#pin(UPLOAD_BYTES));
      for (let done = 0; done < bytes.length; done += UPLOAD_BYTES) {
        const piece = bytes.subarray(done, done + UPLOAD_BYTES);
        if (this.#uploading + piece.length > UPLOAD_BYTES) {
          context.finish();
          this.#uploading = 0;
        }
        upload.bytes.set(piece, this.#uploading);
        cuda.cuMemcpyHtoDAsync_v2(target + BigInt(done), upload.handle + BigInt(this.#uploading), piece.length, stream);
        this.#uploading += spaceFor(piece.length);
      }
    });
  }

  async read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    const [{ context }, { cuda, stream }] = [this, this.context];
    let total = 0;
    const copies = ranges.map(({ address, size }) => {
      const start = total;
      total += spaceFor(size);
      return { source: size > 0 ? this.memory.pointerTo(address, size) : 0n, start, size };
    });
    if (total === 0) return this.#passed().then(() => ranges.map(() => new Uint8Array()));

    const download = context.use(() => this.#takeDownload(total));
    try {
      context.use(() => {
        for (const { source, start, size } of copies)
          if (size > 0) cuda.cuMemcpyDtoHAsync_v2(download.handle + BigInt(start), source, size, stream);
      });
      await this.#passed();
    } catch (error) {
      context.use(() => {
        context.finish();
        download.release();
      });
      throw error;
    }
    return context.use(() => {
      const results = copies.map(({ start, size }) => download.bytes.slice(start, start + size));
      this.#keepDownload(download);
      return results;
    });
  }

  async #passed(): Promise<void> {
    const writeCount = this.#writeCount;
    await this.events.passed();
    if (this.#writeCount === writeCount) this.#uploading = 0;
  }

  #takeDownload(bytes: number): Pinned {
    const kept = this.#download;
    if (kept && kept.bytes.length >= bytes) {
      this.#download = undefined;
      return kept;
    }
    const roomy = Math.max(2 ** Math.ceil(Math.log2(bytes)), DOWNLOAD_BYTES.least);
    return this.#pin(roomy <= DOWNLOAD_BYTES.mostKept ? roomy : bytes);
  }

  /** Unpinning may block until the GPU is idle, so it is left until a read has ended. */
  #keepDownload(download: Pinned): void {
    const [kept, { length }] = [this.#download, download.bytes];
    if (length > DOWNLOAD_BYTES.mostKept || (kept && kept.bytes.length >= length)) return download.release();
    this.#download = download;
    kept?.release();
  }

  #pin(bytes: number): Pinned {
    const { cuda } = this.context;
    const held = allocate(this.context, "the host's pinned memory", bytes, cuda.cuMemAllocHost_v2, cuda.cuMemFreeHost);
    return { ...held, bytes: new Uint8Array(loadKoffi('CUDA').view(held.handle, bytes)) };
  }
}

/** Aligned copies are the quick ones. */
function spaceFor(bytes: number): number {
  return Math.ceil(bytes / 256) * 256;
}
