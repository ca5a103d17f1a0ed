// Tensors as plain objects, and conversion between them, raw bytes and JavaScript numbers.

import { arrayConstructor, componentCount, elementSize, elementWidth, integerRange } from './element-type.ts';
import type { ElementType, TensorData } from './element-type.ts';
import { WeftError } from './error.ts';
import { decodeNarrowFloat, encodeNarrowFloat, isNarrowFloat } from './narrow-float.ts';

/** A dense, row-major tensor. */
export interface Tensor<T extends ElementType = ElementType> {
  readonly type: T;
  readonly shape: readonly number[];
  readonly data: TensorData<T>;
}

/** A JavaScript value that can be a tensor's element. */
export type Scalar = number | bigint | boolean;

/** The number of elements in a shape. */
export function elementCount(shape: readonly number[]): number {
  return shape.reduce((count, size) => count * size, 1);
}

/** A type as the command line spells it: `2x?xf32`. A null dim is dynamic. */
export function formatTensorType(
  type: ElementType,
  shape: readonly (number | null)[],
  dimNames: readonly string[] = [],
): string {
  return [...shape.map((size, axis) => size ?? (dimNames[axis] ? `<${dimNames[axis]}>` : '?')), type].join('x');
}

/** A tensor of zeros. */
export function zeroTensor<T extends ElementType>(type: T, shape: readonly number[]): Tensor<T> {
  return { type, shape, data: new (arrayConstructor(type))(elementCount(shape) * componentCount(type)) };
}

/** A tensor over little-endian bytes, which are shared if they are aligned and copied if not. */
export function tensorFromBytes<T extends ElementType>(
  type: T,
  shape: readonly number[],
  bytes: Uint8Array,
): Tensor<T> {
  const expected = elementCount(shape) * elementSize(type);
  if (bytes.length !== expected) {
    throw new WeftError(`${formatTensorType(type, shape)} takes ${expected} bytes, but got ${bytes.length}`);
  }
  const Data = arrayConstructor(type);
  const { buffer, byteOffset } = bytes.byteOffset % Data.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  return { type, shape, data: new Data(buffer, byteOffset, expected / Data.BYTES_PER_ELEMENT) };
}

/** A view of a tensor's bytes. */
export function tensorBytes({ data }: Tensor): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/**
 * A tensor of the given row-major values, with complex parts interleaved. Floats are rounded to the type; a value
 * that an integer type cannot hold is an error.
 */
export function tensorFromValues<T extends ElementType>(
  type: T,
  shape: readonly number[],
  values: ArrayLike<Scalar>,
): Tensor<T> {
  const expected = elementCount(shape) * componentCount(type);
  if (values.length !== expected) {
    throw new WeftError(`${formatTensorType(type, shape)} takes ${expected} values, but got ${values.length}`);
  }
  const tensor = zeroTensor(type, shape);
  const data: Record<number, number | bigint> = tensor.data;
  const encode = encoderFor(type);
  for (let index = 0; index < expected; index++) {
    const value = values[index];
    const encoded = isScalar(value) ? encode(value) : undefined;
    if (encoded === undefined) {
      const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
      throw new WeftError(`element ${index} is ${shown}, which ${type} cannot hold`);
    }
    data[index] = encoded;
  }
  return tensor;
}

/** A tensor's values in row-major order, with complex parts interleaved. 64-bit integers round beyond 2^53. */
export function tensorToNumbers({ type, data }: Tensor): number[] {
  const decode = elementDecoder(type);
  return Array.from<number | bigint, number>(data, (entry) => Number(decode(entry)));
}

/** Gives the value for which an entry of a tensor's data stands. */
export function elementDecoder(type: ElementType): (entry: number | bigint) => number | bigint {
  if (isNarrowFloat(type)) return (bits) => decodeNarrowFloat(type, Number(bits));
  const spare = 32 - elementWidth(type);
  return type === 'i2' || type === 'i4' ? (bits) => (Number(bits) << spare) >> spare : (entry) => entry;
}

/** Whether `value` is a number, a bigint or a boolean. */
export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean';
}

function encoderFor(type: ElementType): (value: Scalar) => number | bigint | undefined {
  if (isNarrowFloat(type)) return (value) => encodeNarrowFloat(type, Number(value));
  const range = integerRange(type);
  if (!range) return Number;
  const [least, greatest] = range;
  const width = elementWidth(type);
  const convert = width === 64 ? BigInt : width < 8 ? (value: Scalar) => Number(value) & ((1 << width) - 1) : Number;
  return (value) => {
    if (typeof value === 'boolean') return convert(value);
    const isWhole = typeof value === 'bigint' || Number.isInteger(value);
    return isWhole && value >= least && value <= greatest ? convert(value) : undefined;
  };
}
