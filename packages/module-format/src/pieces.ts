// Reads a long range of bytes a piece at a time, where it can through one reused buffer.

import type { ByteSource } from './byte-source.ts';

/** The most that `read` is asked for at once: enough to hide a request's latency, and little beside a large model. */
const WINDOW_SIZE = 8 << 20;

/** The size of a reused buffer. It stays in the processor's cache from being filled to being copied out. */
export const PIECE_SIZE = 1 << 20;

/** A range of any source, as its `pieces` would give it. They stop early if the source does. */
export async function* piecesOf(source: ByteSource, offset: number, length: number): AsyncGenerator<Uint8Array> {
  if (source.pieces) return yield* source.pieces(offset, length);
  for (let done = 0; done < length; done += WINDOW_SIZE) {
    const size = Math.min(WINDOW_SIZE, length - done);
    const bytes = await source.read(offset + done, size);
    if (bytes?.length !== size) return;
    yield bytes;
  }
}

/** The contents of a stream, as a source's `pieces` should give them. */
export async function* piecesOfStream(stream: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<Uint8Array> {
  const reader = fillingReader(stream);
  try {
    for (let buffer = new ArrayBuffer(PIECE_SIZE), filled = PIECE_SIZE; filled === PIECE_SIZE;) {
      for (filled = 0; filled < PIECE_SIZE;) {
        const { value } = await reader.read(new Uint8Array(buffer, filled));
        if (value) buffer = value.buffer;
        if (!value?.length) break;
        filled += value.length;
      }
      if (filled > 0) yield new Uint8Array(buffer, 0, filled);
    }
  } finally {
    // A stream that has failed has already thrown its error.
    await reader.cancel().catch(() => {});
  }
}

interface FillingReader {
  /** Fills the start of `target`, whose buffer it may replace. At the end it gives no bytes. */
  read(target: Uint8Array<ArrayBuffer>): Promise<{ value?: Uint8Array<ArrayBuffer> }>;
  cancel(): Promise<void>;
}

function fillingReader(stream: ReadableStream<Uint8Array<ArrayBuffer>>): FillingReader {
  try {
    return stream.getReader({ mode: 'byob' });
  } catch {
    // Not every browser's streams can fill a caller's buffer.
  }
  const reader = stream.getReader();
  let rest: Uint8Array = new Uint8Array();
  return {
    async read(target) {
      while (rest.length === 0) {
        const { value } = await reader.read();
        if (!value) return {};
        rest = value;
      }
      const part = rest.subarray(0, target.length);
      rest = rest.subarray(part.length);
      target.set(part);
      return { value: target.subarray(0, part.length) };
    },
    cancel: () => reader.cancel(),
  };
}
