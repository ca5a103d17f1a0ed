// Tensor constants. Weights may be hundreds of megabytes, so they stay bytes, are decoded on first use, and are never copied.
import { scalarAttribute, type ScalarAttribute } from './attributes.ts';
import { checkLimit } from './limits.ts';
import { readBits, readScalar, writeScalar, type ScalarValue } from './scalar-storage.ts';
import { byteWidth, elementCount, isScalar, type ScalarType, type TensorType } from './types.ts';
import { UnsupportedError } from './diagnostics.ts';

/** The attribute that holds a tensor's elements. */
export class DenseElements {
  readonly kind = 'dense';

  /** `contents` is little-endian and row-major, with one element for a splat. A function is called on first use. */
  constructor(
    readonly type: TensorType,
    readonly isSplat: boolean,
    private contents: Uint8Array | (() => Uint8Array),
  ) {}

  /** From one value for a splat, or all of them. A complex element takes two values. */
  static of(type: TensorType, values: readonly ScalarValue[]): DenseElements {
    const scalar = storedScalar(type);
    const width = byteWidth(scalar);
    const view = new DataView(new ArrayBuffer(values.length * width));
    values.forEach((value, position) => writeScalar(view, position * width, scalar, value));
    return new DenseElements(type, view.byteLength === byteWidth(type.element), new Uint8Array(view.buffer));
  }

  /** From all the elements' bytes. If they are all alike, the result is a splat. */
  static fromBytes(type: TensorType, bytes: Uint8Array): DenseElements {
    const width = byteWidth(type.element);
    let same = width;
    while (same < bytes.length && bytes[same] === bytes[same - width]) same++;
    const isSplat = same === bytes.length;
    return new DenseElements(type, isSplat, isSplat ? bytes.slice(0, width) : bytes);
  }

  /** What is stored: one element for a splat. It may be unaligned, and must not be modified. */
  get bytes(): Uint8Array {
    if (typeof this.contents === 'function') this.contents = this.contents();
    return this.contents;
  }

  /** The bytes of every element, even for a splat. */
  expand(): Uint8Array {
    if (!this.isSplat) return this.bytes;
    checkLimit('expandedBytes', elementCount(this.type) * this.bytes.length, () => this.type.text);
    const all = new Uint8Array(elementCount(this.type) * this.bytes.length);
    if (all.length > 0) all.set(this.bytes);
    for (let filled = this.bytes.length; filled < all.length; filled *= 2) all.copyWithin(filled, 0, filled);
    return all;
  }

  /** The element at a row-major position. `part` is 1 for the imaginary part of a complex element. */
  at(position: number, part: 0 | 1 = 0): ScalarValue {
    const scalar = storedScalar(this.type);
    const offset = (this.isSplat ? 0 : position * byteWidth(this.type.element)) + part * byteWidth(scalar);
    return readScalar(new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length), offset, scalar);
  }

  /** A real element as an attribute, which keeps a NaN's bits. */
  attributeAt(position: number): ScalarAttribute {
    const type = storedScalar(this.type);
    if (type.kind !== 'float') return scalarAttribute(type, this.at(position));
    const offset = this.bytes.byteOffset + (this.isSplat ? 0 : position * byteWidth(type));
    const bits = readBits(new DataView(this.bytes.buffer, offset), 0, type);
    return { kind: 'float', type, value: Number(this.at(position)), bits };
  }

  /** Every element, for a small constant of real numbers. */
  toArray(): ScalarValue[] {
    checkLimit('unrolledItems', elementCount(this.type), () => this.type.text);
    return Array.from({ length: elementCount(this.type) }, (_, position) => this.at(position));
  }

  /** The same bytes under another shape or element type. */
  reinterpret(type: TensorType): DenseElements {
    return new DenseElements(type, this.isSplat, () => this.bytes);
  }
}

/** The type of the numbers that a tensor stores: its element type, or that of a complex element's parts. */
export function storedScalar({ element }: TensorType): ScalarType {
  const scalar = element.kind === 'complex' ? element.element : element;
  if (!isScalar(scalar)) throw new UnsupportedError(`constants of type ${element.text} are not supported`);
  return scalar;
}
