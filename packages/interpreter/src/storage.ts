// How the interpreter holds values. Each is a `Tensor` that never changes once made; a scalar is one of rank 0.
import { DenseElements, elementOf, tensorType, UnsupportedError } from '@weft/ir-core';
import type { ScalarAttribute, TensorType, Type } from '@weft/ir-core';
import { elementSize, isElementType, tensorBytes, tensorFromBytes, zeroTensor } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';

/** The element type of the tensor that holds a value of `type`. An `index` is held as an `i64`. */
export function storedType(type: Type): ElementType {
  const { kind, text } = elementOf(type);
  if (kind === 'index') return 'i64';
  if (!isElementType(text)) throw new UnsupportedError(`values of type ${text} are not supported`);
  return text;
}

/** A constant's elements. Their bytes are shared where possible, so the tensor must not be modified. */
export function tensorFromDense(elements: DenseElements): Tensor {
  return tensorFromBytes(storedType(elements.type), elements.type.shape, elements.expand());
}

/** A constant that shares `tensor`'s bytes. It has the element type of `type`, and the tensor's own shape. */
export function denseFromTensor(tensor: Tensor, type: TensorType): DenseElements {
  return DenseElements.fromBytes(tensorType(tensor.shape, type.element), tensorBytes(tensor));
}

export function tensorFromScalar(attribute: ScalarAttribute): Tensor {
  const type = storedType(attribute.type);
  const bits = BigInt64Array.of(
    attribute.kind === 'float' ? attribute.bits : BigInt.asUintN(attribute.type.width, attribute.value),
  );
  return tensorFromBytes(type, [], new Uint8Array(bits.buffer, 0, elementSize(type)));
}

/** Every bit is set, which makes a float NaN: so a program that reads undefined contents shows it. */
export function poisonedTensor(type: ElementType, shape: readonly number[]): Tensor {
  const tensor = zeroTensor(type, shape);
  tensorBytes(tensor).fill(0xff);
  return tensor;
}

export function copyOf(tensor: Tensor): Tensor {
  return { ...tensor, data: tensor.data.slice() };
}

/** Elements as integers of their own width. Moving a float through a JavaScript number could change a NaN. */
export type Bits = Uint8Array | Uint16Array | Int32Array | BigInt64Array;

export function bitsOf({ type, data: { buffer, byteOffset, length } }: Tensor): Bits {
  const size = elementSize(type);
  if (size === 1) return new Uint8Array(buffer, byteOffset, length);
  if (size === 2) return new Uint16Array(buffer, byteOffset, length);
  return size === 4 ? new Int32Array(buffer, byteOffset, length) : new BigInt64Array(buffer, byteOffset, length);
}

/** The distance between neighbours along each axis, in elements. */
export function stridesOf(shape: readonly number[]): number[] {
  const strides = shape.map(() => 1);
  for (let axis = shape.length - 2; axis >= 0; axis--) strides[axis] = strides[axis + 1] * shape[axis + 1];
  return strides;
}

export function shapeText(shape: readonly number[]): string {
  return `[${shape.join(', ')}]`;
}
