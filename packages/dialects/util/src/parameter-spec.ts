// A global's external parameter, in the terms of the module format.
import { UnsupportedError, type Operation } from '@weft/ir-core';
import { isElementType, type ParameterSpec } from '@weft/module-format';
import { global } from './util.ts';

/** Undefined unless `op` is a global that starts as a parameter. */
export function parameterSpecOf(op: Operation): ParameterSpec | undefined {
  const value = global.match(op)?.initial_value;
  if (value?.kind !== 'parameter') return undefined;
  const { scope, key, type: tensor } = value;
  const type = tensor.kind === 'tensor' ? tensor.element.text.replace(/^si/, 'i') : '';
  if (tensor.kind === 'tensor' && isElementType(type)) return { scope, key, type, shape: tensor.shape };
  throw new UnsupportedError(`a parameter of type ${tensor.text} is not supported`, op.location);
}
