// A growable byte buffer that writes the primitive encodings of the WebAssembly binary format.

const utf8 = new TextEncoder();

export class ByteWriter {
  private buffer = new Uint8Array(256);
  length = 0;

  /** The bytes written so far, as a view that the next write may invalidate. */
  view(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  byte(value: number): this {
    if (this.length === this.buffer.length) this.grow(1);
    this.buffer[this.length++] = value;
    return this;
  }

  bytes(values: ArrayLike<number>): this {
    if (this.length + values.length > this.buffer.length) this.grow(values.length);
    this.buffer.set(values, this.length);
    this.length += values.length;
    return this;
  }

  /** Unsigned LEB128, up to 32 bits. */
  unsigned(value: number): this {
    for (value >>>= 0; value > 0x7f; value >>>= 7) this.byte((value & 0x7f) | 0x80);
    return this.byte(value);
  }

  /** Signed LEB128, of the low 32 bits. */
  signed(value: number): this {
    for (value |= 0; value < -0x40 || value >= 0x40; value >>= 7) this.byte((value & 0x7f) | 0x80);
    return this.byte(value & 0x7f);
  }

  /** Signed LEB128, of the low 64 bits. */
  signed64(value: bigint): this {
    for (value = BigInt.asIntN(64, value); value < -0x40n || value >= 0x40n; value >>= 7n) {
      this.byte(Number(value & 0x7fn) | 0x80);
    }
    return this.byte(Number(value & 0x7fn));
  }

  /** Bytes preceded by their count. */
  sized(values: ArrayLike<number>): this {
    return this.unsigned(values.length).bytes(values);
  }

  name(text: string): this {
    return this.sized(utf8.encode(text));
  }

  /** Items preceded by their count. */
  list<T>(items: readonly T[], write: (item: T) => void): this {
    this.unsigned(items.length);
    for (const item of items) write(item);
    return this;
  }

  private grow(extra: number): void {
    const larger = new Uint8Array(2 * (this.length + extra));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
