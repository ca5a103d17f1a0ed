// Random access to bytes, wherever they are kept.

import { WeftError } from './error.ts';
import { piecesOfStream } from './pieces.ts';

/** Bytes that can be read by range, so that a large module never has to be in memory whole. */
export interface ByteSource {
  /** The total number of bytes. */
  readonly size: number;
  /** What to call the source in messages, such as its path. */
  readonly name?: string;
  /** The bytes in a range that lies within the source. The caller does not modify them. */
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array>;
  /**
   * A long range in pieces, for a source that can read them all into one buffer and so leave no garbage. Each but the
   * last is a multiple of 64 bytes, and is valid only until the next is asked for.
   */
  pieces?(offset: number, length: number): AsyncIterable<Uint8Array>;
}

/** Anything that a module can be read from. */
export type ModuleSource = Uint8Array | ArrayBuffer | Blob | ByteSource;

/** Gives any module source the same interface. */
export function toByteSource(source: ModuleSource): ByteSource {
  if (ArrayBuffer.isView(source)) return fromBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  if (typeof source === 'object' && source !== null) {
    if ('byteLength' in source) return fromBytes(new Uint8Array(source));
    if ('read' in source && Number.isSafeInteger(source.size)) return source;
    if ('slice' in source && 'size' in source) return fromBlob(source);
  }
  throw new WeftError('a file must be given as bytes, a Blob, or an object with a number `size` and `read`');
}

function fromBytes(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

function fromBlob(blob: Blob): ByteSource {
  return {
    size: blob.size,
    name: 'name' in blob ? String(blob.name) : undefined,
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
    pieces: (offset, length) => piecesOfStream(blob.slice(offset, offset + length).stream()),
  };
}
