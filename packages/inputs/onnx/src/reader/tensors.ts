// Turns a file's tensors into constants. Where the file has the bytes as Weft does, the constant is a view of them.
import { torchElement } from '@weft/dialect-torch';
import {
  byteWidth,
  checkLimit,
  DenseElements,
  elementCount,
  i1,
  i64,
  InvalidInputError,
  tensorType,
} from '@weft/ir-core';
import type { TensorType } from '@weft/ir-core';
import { elementTypeOf } from '../data-types.ts';
import { damaged, type Message } from './message.ts';

/** Where a tensor's bytes are in another file. */
export interface ExternalRange {
  readonly location: string;
  readonly offset: number;
  readonly length: number;
}

export interface StoredTensor {
  readonly kind: 'stored';
  readonly name: string;
  /** The dense tensors that hold its data: itself, or the values and indices of a sparse one. */
  readonly parts: readonly DenseTensor[];
  decode(): DenseElements;
}

const [DIMS, DATA_TYPE, FLOATS, INT32S, INT64S, NAME, RAW, DOUBLES, UINT64S] = [1, 2, 4, 5, 7, 8, 9, 10, 11];
const [EXTERNAL_DATA, DATA_LOCATION] = [13, 14];

export class DenseTensor implements StoredTensor {
  readonly kind = 'stored';
  readonly name: string;
  readonly parts = [this];
  /** The bytes of `externalRange`, once they are read. */
  externalBytes: Uint8Array | undefined;
  private decoded: DenseElements | undefined;

  constructor(private readonly message: Message) {
    this.name = message.string(NAME);
  }

  private get type(): TensorType {
    const element = torchElement(elementTypeOf(this.message.integer(DATA_TYPE)));
    return tensorType(shapeOf(this.name, this.message.integers(DIMS)), element);
  }

  get externalRange(): ExternalRange | undefined {
    if (this.message.integer(DATA_LOCATION) !== 1) return undefined;
    const entries = new Map(this.message.messages(EXTERNAL_DATA).map((entry) => [entry.string(1), entry.string(2)]));
    const number = (key: string): number => {
      const text = entries.get(key) ?? '0';
      if (/^\d{1,15}$/.test(text)) return Number(text);
      throw new InvalidInputError(`${describe(this.name)} has '${text}' for the ${key} of its external data`);
    };
    // Some writers give a length of 0 for one that is left to the shape.
    const length = number('length') || storedLength(this.type);
    this.checkLength(this.type, length);
    return { location: entries.get('location') ?? '', offset: number('offset'), length };
  }

  decode(): DenseElements {
    if (this.decoded) return this.decoded;
    const { type } = this;
    const raw = this.externalBytes ?? this.message.bytes(RAW);
    const stored = raw.length > 0 ? raw : this.typedBytes(type);
    // Outside the raw data, each element of six bits has a byte to itself.
    const bits = bitsPerElement(type) === 6 && stored !== raw ? 8 : bitsPerElement(type);
    this.checkLength(type, stored.length, bits);
    const bytes = bits < 8 ? unpack(stored, bits, elementCount(type)) : type.element === i1 ? asFlags(stored) : stored;
    return (this.decoded = DenseElements.fromBytes(type, bytes));
  }

  private typedBytes(type: TensorType): Uint8Array {
    const { message } = this;
    const scalar = type.element.kind === 'complex' ? type.element.element : type.element;
    if (scalar.text === 'f32' || scalar.text === 'f64') return message.packed(scalar.text === 'f32' ? FLOATS : DOUBLES);
    const field = scalar.text === 'si64' ? INT64S : scalar.text === 'ui64' || scalar.text === 'ui32' ? UINT64S : INT32S;
    return narrowVarints(message.packed(field), byteWidth(scalar));
  }

  private checkLength(type: TensorType, length: number, bits?: number): void {
    if (length === storedLength(type, bits)) return;
    const needs = `is a ${type.text}, which takes ${storedLength(type, bits)} bytes`;
    throw new InvalidInputError(`${describe(this.name)} ${needs}, but its data has ${length}`);
  }
}

export function readTensor(message: Message): StoredTensor {
  return new DenseTensor(message);
}

/** Its indices are either row-major positions, or a row of coordinates for each value. */
export function readSparseTensor(message: Message): StoredTensor {
  const [valuesMessage, indicesMessage] = [message.message(1), message.message(2)];
  if (!valuesMessage) throw damaged('a sparse tensor has no values');
  const [values, indices] = [new DenseTensor(valuesMessage), indicesMessage && new DenseTensor(indicesMessage)];
  const { name } = values;
  const decode = (): DenseElements => {
    const [given, places] = [values.decode(), indices?.decode() ?? DenseElements.of(tensorType([0], i64), [])];
    const type = tensorType(shapeOf(name, message.integers(3)), given.type.element);
    const [count, width] = [elementCount(given.type), byteWidth(type.element)];
    const bounds = places.type.shape.length === 2 ? type.shape : [elementCount(type)];
    if (elementCount(places.type) !== count * bounds.length)
      throw new InvalidInputError(`${describe(name)} has ${count} values, but its indices are a ${places.type.text}`);
    checkLimit('expandedBytes', elementCount(type) * width, () => describe(name));
    const [source, bytes] = [given.expand(), new Uint8Array(elementCount(type) * width)];
    for (let at = 0; at < count; at++) {
      const position = bounds.reduce((outer, bound, axis) => {
        const index = Number(places.at(at * bounds.length + axis));
        if (index >= 0 && index < bound) return outer * bound + index;
        throw new InvalidInputError(`${describe(name)} is a ${type.text}, but has a value at index ${index}`);
      }, 0);
      bytes.set(source.subarray(at * width, (at + 1) * width), position * width);
    }
    return DenseElements.fromBytes(type, bytes);
  };
  return { kind: 'stored', name, parts: indices ? [values, indices] : [values], decode };
}

export function describe(tensorName: string): string {
  return tensorName === '' ? 'a tensor' : `the tensor '${tensorName}'`;
}

function shapeOf(name: string, dims: readonly bigint[]): number[] {
  const shape = dims.map(Number);
  if (shape.every((size) => size >= 0 && Number.isSafeInteger(size))) return shape;
  throw new InvalidInputError(`${describe(name)} has the impossible shape [${dims.join(', ')}]`);
}

/** In the file, where types narrower than a byte share one. A bool has a byte to itself. */
function bitsPerElement({ element }: TensorType): number {
  return element !== i1 && 'width' in element && element.width < 8 ? element.width : 8 * byteWidth(element);
}

function storedLength(type: TensorType, bits = bitsPerElement(type)): number {
  return Math.ceil((elementCount(type) * bits) / 8);
}

/** The first element is in the lowest bits. */
function unpack(packed: Uint8Array, bits: number, count: number): Uint8Array {
  const [bytes, mask] = [new Uint8Array(count), (1 << bits) - 1];
  for (let from = 0, to = 0, pending = 0, pendingBits = 0; to < count; to++) {
    if (pendingBits < bits) {
      pending |= packed[from++] << pendingBits;
      pendingBits += 8;
    }
    bytes[to] = pending & mask;
    pending >>= bits;
    pendingBits -= bits;
  }
  return bytes;
}

/** Any byte but 0 is true in a file, and kernels expect a 1. */
function asFlags(bytes: Uint8Array): Uint8Array {
  return bytes.some((byte) => byte > 1) ? bytes.map((byte) => Math.min(byte, 1)) : bytes;
}

/** The low `width` bytes of each varint. Half-precision weights may come this way, so it makes no bigints. */
function narrowVarints(varints: Uint8Array, width: number): Uint8Array {
  let count = 0;
  for (let at = 0; at < varints.length; at++) if (varints[at] < 0x80) count++;
  const bytes = new Uint8Array(count * width);
  for (let from = 0, start = 0; start < bytes.length; start += width) {
    let [to, pending, pendingBits, more] = [start, 0, 0, true];
    while (more) {
      more = varints[from] >= 0x80;
      pending |= (varints[from++] & 0x7f) << pendingBits;
      pendingBits += 7;
      if (pendingBits < 8) continue;
      if (to < start + width) bytes[to++] = pending;
      pending >>= 8;
      pendingBits -= 8;
    }
    if (to < start + width) bytes[to] = pending;
  }
  return bytes;
}
