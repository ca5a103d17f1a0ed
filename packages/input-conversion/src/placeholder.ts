// A value for where any will do: poison, and what a branch that is not taken passes on.
import { indexConstant, scalarConstant, standardInput, tensor } from '@weft/dialect-standard';
import { DYNAMIC, isScalar, UnsupportedError, type Builder, type Type, type Value } from '@weft/ir-core';

/** A number is zero, and so a flag is false. A tensor is undefined, and its dynamic sizes are 0. */
export function placeholder(builder: Builder, type: Type): Value {
  if (isScalar(type)) return scalarConstant(builder, type, 0);
  const parts = { resultTypes: [type] };
  if (type.kind === 'complex') {
    const zero = placeholder(builder, type.element);
    return standardInput.complex.create.build(builder, { operands: [zero, zero] }, parts).result;
  }
  if (type.kind !== 'tensor') throw new UnsupportedError(`a branch can't pass a ${type.text}`, builder.location);
  const sizes = type.shape.filter((size) => size === DYNAMIC).map(() => indexConstant(builder, 0));
  return tensor.empty.build(builder, { sizes }, parts).result;
}
