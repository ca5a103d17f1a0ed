// One protobuf message, split into its fields. Every field is a view of the file's bytes, and is decoded only when asked for.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { InvalidInputError } from '@weft/ir-core';

const NOTHING = new Uint8Array(0);
/** A name may start with U+FEFF, which is then no byte order mark. */
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** As protobuf's own parsers have it. It keeps the recursion over subgraphs and types within the stack. */
const MAX_DEPTH = 100;

export function damaged(reason: string): InvalidInputError {
  return new InvalidInputError(`the file is damaged, or is not an ONNX model: ${reason}`);
}

/** The wire reader throws plain errors where bytes run out or make no sense. */
function decoding<T>(decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw error instanceof InvalidInputError ? error : damaged('a field is malformed');
  }
}

export class Message {
  /** The contents of each occurrence of each field, without its tag or length. */
  private readonly fields = new Map<number, Uint8Array[]>();

  constructor(
    bytes: Uint8Array,
    private readonly depth = 0,
  ) {
    if (depth > MAX_DEPTH) throw damaged(`its messages are nested more than ${MAX_DEPTH} deep`);
    const reader = new BinaryReader(bytes);
    decoding(() => {
      while (reader.pos < reader.len) {
        const [field, wireType] = reader.tag();
        const contents =
          wireType === WireType.LengthDelimited ? this.delimited(reader, bytes) : reader.skip(wireType, field);
        const earlier = this.fields.get(field);
        if (earlier) earlier.push(contents);
        else this.fields.set(field, [contents]);
      }
    });
  }

  private delimited(reader: BinaryReader, bytes: Uint8Array): Uint8Array {
    const length = Number(reader.uint64());
    const end = reader.pos + length;
    if (end > bytes.length && this.depth > 0) throw damaged('a field runs past the end of its message');
    if (end > bytes.length)
      throw new InvalidInputError(`the file is cut off: it has ${bytes.length} bytes, of at least ${end}`);
    reader.pos = end;
    return bytes.subarray(end - length, end);
  }

  has(field: number): boolean {
    return this.fields.has(field);
  }

  private all(field: number): readonly Uint8Array[] {
    return this.fields.get(field) ?? [];
  }

  /** Of a field that is not repeated, the last occurrence counts. */
  bytes(field: number): Uint8Array {
    return this.all(field).at(-1) ?? NOTHING;
  }

  /** The items of a repeated number, end to end, whether or not they are packed. */
  packed(field: number): Uint8Array {
    const parts = this.all(field);
    if (parts.length <= 1) return this.bytes(field);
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
    while (reader.pos < reader.len) values.push(decoding(() => BigInt(reader.int64())));
    return values;
  }

  integer(field: number): number {
    return Number(this.integers(field).at(-1) ?? 0);
  }

  floats(field: number): number[] {
    const reader = new BinaryReader(this.packed(field));
    const values: number[] = [];
    while (reader.pos < reader.len) values.push(decoding(() => reader.float()));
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
