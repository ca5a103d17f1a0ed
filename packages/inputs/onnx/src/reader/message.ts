// One protobuf message, split into its fields. Every field is a view of the file's bytes, and is decoded only when asked for.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { checkLimit, CompileError, InvalidInputError } from '@weft/ir-core';

const NOTHING = new Uint8Array(0);
/** A name may start with U+FEFF, which is then no byte order mark. */
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A subgraph is in an attribute of a node of a graph. */
const MESSAGES_PER_LEVEL = 3;

export function damaged(reason: string): InvalidInputError {
  return new InvalidInputError(`the file is damaged, or is not an ONNX model: ${reason}`);
}

/** The wire reader throws plain errors where bytes run out or make no sense. */
function decoding<T>(decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw error instanceof CompileError ? error : damaged('a field is malformed');
  }
}

export class Message {
  /** Where each occurrence of each field starts and ends, without its tag or length. */
  private readonly fields = new Map<number, number[]>();

  constructor(
    private readonly whole: Uint8Array,
    private readonly depth = 0,
  ) {
    checkLimit('regions', Math.floor(depth / MESSAGES_PER_LEVEL));
    const reader = new BinaryReader(whole);
    decoding(() => {
      while (reader.pos < reader.len) {
        const [field, wireType] = reader.tag();
        const length =
          wireType === WireType.LengthDelimited ? this.skipDelimited(reader) : reader.skip(wireType, field).length;
        const earlier = this.fields.get(field);
        if (earlier) checkLimit('listedItems', earlier.push(reader.pos - length, reader.pos) / 2);
        else checkLimit('listedItems', this.fields.set(field, [reader.pos - length, reader.pos]).size);
      }
    });
  }

  private skipDelimited(reader: BinaryReader): number {
    const length = Number(reader.uint64());
    const end = reader.pos + length;
    if (end > reader.len && this.depth > 0) throw damaged('a field runs past the end of its message');
    if (end > reader.len)
      throw new InvalidInputError(`the file is cut off: it has ${reader.len} bytes, of at least ${end}`);
    reader.pos = end;
    return length;
  }

  count(field: number): number {
    return (this.fields.get(field)?.length ?? 0) / 2;
  }

  has(field: number): boolean {
    return this.fields.has(field);
  }

  private all(field: number): readonly Uint8Array[] {
    const [ranges, parts] = [this.fields.get(field) ?? [], new Array<Uint8Array>()];
    for (let at = 0; at < ranges.length; at += 2) parts.push(this.whole.subarray(ranges[at], ranges[at + 1]));
    return parts;
  }

  /** Of a field that is not repeated, the last occurrence counts. */
  bytes(field: number): Uint8Array {
    return this.all(field).at(-1) ?? NOTHING;
  }

  /** The items of a repeated number, end to end, whether or not they are packed. */
  packed(field: number): Uint8Array {
    if (this.count(field) <= 1) return this.bytes(field);
    const parts = this.all(field);
    const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      whole.set(part, offset);
      offset += part.length;
    }
    return whole;
  }

  string(field: number): string {
    return utf8.decode(this.bytes(field));
  }

  strings(field: number): string[] {
    return this.all(field).map((bytes) => utf8.decode(bytes));
  }

  integers(field: number): bigint[] {
    const reader = new BinaryReader(this.packed(field));
    const values: bigint[] = [];
    while (reader.pos < reader.len) checkLimit('listedItems', values.push(decoding(() => BigInt(reader.int64()))));
    return values;
  }

  integer(field: number): number {
    return Number(this.integers(field).at(-1) ?? 0);
  }

  floats(field: number): number[] {
    const reader = new BinaryReader(this.packed(field));
    const values: number[] = [];
    while (reader.pos < reader.len) checkLimit('listedItems', values.push(decoding(() => reader.float())));
    return values;
  }

  /** Several occurrences merge, which is the same as reading them end to end. */
  message(field: number): Message | undefined {
    return this.has(field) ? new Message(this.packed(field), this.depth + 1) : undefined;
  }

  messages(field: number): Message[] {
    return this.all(field).map((bytes) => new Message(bytes, this.depth + 1));
  }
}
