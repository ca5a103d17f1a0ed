// Random access to bytes, wherever they are kept.

/** Bytes that can be read by range, so that a large module never has to be in memory whole. */
export interface ByteSource {
  /** The total number of bytes. */
  readonly size: number;
  /** What to call the source in messages, such as its path. */
  readonly name?: string;
  /** The bytes in a range that lies within the source. The caller does not modify them. */
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array>;
}

/** Anything that a module can be read from. */
export type ModuleSource = Uint8Array | ArrayBuffer | Blob | ByteSource;

/** Gives any module source the same interface. */
export function toByteSource(source: ModuleSource): ByteSource {
  if ('read' in source) return source;
  if ('arrayBuffer' in source) {
    return {
      size: source.size,
      name: 'name' in source ? String(source.name) : undefined,
      read: async (offset, length) => new Uint8Array(await source.slice(offset, offset + length).arrayBuffer()),
    };
  }
  const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}
