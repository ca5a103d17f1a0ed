// Turns onnxruntime's tensors into Weft's and back. Data is shared wherever the two lay it out alike.
import { elementCount, elementSize, tensorBytes, tensorFromBytes, type ElementType } from '@weft/module-format';
import type { Tensor as WeftTensor } from '@weft/module-format';
import { Tensor } from 'onnxruntime-common';

const TYPES: readonly (readonly [Tensor.Type, ElementType])[] = [
  ['float16', 'f16'],
  ['float32', 'f32'],
  ['float64', 'f64'],
  ['bool', 'i1'],
  ['int4', 'i4'],
  ['int8', 'i8'],
  ['int16', 'i16'],
  ['int32', 'i32'],
  ['int64', 'i64'],
  ['uint4', 'ui4'],
  ['uint8', 'ui8'],
  ['uint16', 'ui16'],
  ['uint32', 'ui32'],
  ['uint64', 'ui64'],
];

const ELEMENT_TYPES = new Map(TYPES);
const TENSOR_TYPES = new Map<string | undefined, Tensor.Type>(TYPES.map(([theirs, ours]) => [ours, theirs]));

export function tensorTypeOf(type: string | undefined): Tensor.Type | undefined {
  return TENSOR_TYPES.get(type);
}

export function elementTypeOf(type: Tensor.Type): ElementType {
  const found = ELEMENT_TYPES.get(type);
  if (!found) throw new TypeError(`tensors of ${type} are not supported`);
  return found;
}

/** onnxruntime packs these two to a byte, low half first. Weft gives each a byte. */
export function isPacked(type: Tensor.Type): boolean {
  return type === 'int4' || type === 'uint4';
}

export function byteLengthOf(type: Tensor.Type, dims: readonly number[]): number {
  return Math.ceil(elementCount(dims) * (isPacked(type) ? 0.5 : elementSize(elementTypeOf(type))));
}

export function bytesOf(data: Tensor.DataType): Uint8Array {
  const { buffer, byteOffset, byteLength } = data as ArrayBufferView;
  return byteLength === 0 ? new Uint8Array() : new Uint8Array(buffer, byteOffset, byteLength);
}

/** `name` is for messages. Callers may have changed a tensor's `dims`, or transferred its data, since they made it. */
export function toWeft(name: string, type: Tensor.Type, dims: readonly number[], bytes: Uint8Array): WeftTensor {
  const expected = byteLengthOf(type, dims);
  if (bytes.length !== expected)
    throw new Error(
      `input '${name}' has ${bytes.length} bytes of data, but its dims [${dims.join(', ')}] need ${expected}`,
    );
  const unpacked = () =>
    Uint8Array.from({ length: elementCount(dims) }, (_, at) => (bytes[at >> 1] >> (at % 2 ? 4 : 0)) & 15);
  const isUnusualTruth = type === 'bool' && bytes.some((byte) => byte > 1);
  const plain = isPacked(type) ? unpacked() : isUnusualTruth ? bytes.map(Math.sign) : bytes;
  return tensorFromBytes(elementTypeOf(type), [...dims], plain);
}

/** The bytes as onnxruntime lays them out, in a buffer that holds nothing else, since callers take `data.buffer`. */
export function bytesFromWeft(type: Tensor.Type, tensor: WeftTensor): Uint8Array {
  const bytes = tensorBytes(tensor);
  if (!isPacked(type)) return bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice();
  const pair = (_: unknown, at: number) => (bytes[2 * at] & 15) | ((bytes[2 * at + 1] ?? 0) << 4);
  return Uint8Array.from({ length: Math.ceil(bytes.length / 2) }, pair);
}

export function tensorOf(type: Tensor.Type, dims: readonly number[], bytes: Uint8Array): Tensor {
  // onnxruntime makes a Float16Array itself, where there is one.
  const element = elementTypeOf(type);
  const { data } = tensorFromBytes(element, [bytes.length / elementSize(element)], bytes);
  return new Tensor(type, data as Tensor.DataType, [...dims]);
}
