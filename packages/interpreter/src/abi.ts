// Conversion between the tensors that callers see and those that a function works on, in which integers are signless
// and a complex number is a trailing axis of 2.
import type { Attributes, Type } from '@weft/ir-core';
import { abiDescription } from '@weft/dialect-standard';
import { componentCount, tensorBytes, tensorFromBytes, type ElementType, type Tensor } from '@weft/module-format';
import { storedType } from './storage.ts';

export function declaredType(type: Type, attributes: Attributes | undefined): ElementType {
  return storedType(abiDescription(attributes).elementType ?? type);
}

export function toStored(tensor: Tensor, stored: ElementType): Tensor {
  const shape = componentCount(tensor.type) === 2 ? [...tensor.shape, 2] : tensor.shape;
  return tensorFromBytes(stored, shape, tensorBytes(tensor));
}

/** A copy, since a result may share its elements with an argument, a constant or a global. */
export function toDeclared(tensor: Tensor, declared: ElementType): Tensor {
  const shape = componentCount(declared) === 2 ? tensor.shape.slice(0, -1) : tensor.shape;
  return tensorFromBytes(declared, shape, new Uint8Array(tensorBytes(tensor)));
}
