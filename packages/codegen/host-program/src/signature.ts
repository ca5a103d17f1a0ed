// A function's signature as its callers see it.

import { abiDescription, func } from '@weft/dialect-standard';
import { areCompatibleShapes, DYNAMIC, InvalidInputError, UnsupportedError } from '@weft/ir-core';
import type { Attributes, Operation, Type } from '@weft/ir-core';
import { componentCount, isElementType } from '@weft/module-format';
import type { Signature, TensorSpec } from '@weft/module-format';

/** How JAX marks an argument whose memory a result may take. */
const DONATION = 'tf.aliasing_output';

export function signatureOf(op: Operation): Signature {
  const { sym_name, function_type, arg_attrs, res_attrs } = func.func.read(op);
  const describe = (role: string, types: readonly Type[], attributes: readonly Attributes[]) =>
    types.map((type, position) => {
      const spec = specOf(type, attributes[position]);
      if (spec) return spec;
      const message = `${role} ${position} of @${sym_name} has the type ${type.text}, which can't be passed at run time`;
      throw new UnsupportedError(message, op.location);
    });
  const updates = updatesOf(op);
  return {
    inputs: describe('argument', function_type.inputs, arg_attrs).map((spec, position) => {
      if (updates[position] !== undefined) return { ...spec, mutable: true };
      return DONATION in (arg_attrs.at(position) ?? {}) ? { ...spec, donated: true } : spec;
    }),
    outputs: describe('result', function_type.results, res_attrs).filter((_, position) => !updates.includes(position)),
  };
}

/** For each argument, the position of the result that is its new value, if it is mutable. */
export function updatesOf(op: Operation): (number | undefined)[] {
  const { sym_name, function_type, res_attrs } = func.func.read(op);
  const updates = function_type.inputs.map((): number | undefined => undefined);
  function_type.results.forEach((result, position) => {
    const { mutates } = abiDescription(res_attrs[position]);
    if (mutates === undefined) return;
    const refuse = (cause: string): never => {
      const message = `result ${position} of @${sym_name} is the new value of argument ${mutates}, ${cause}`;
      throw new InvalidInputError(message, op.location);
    };
    const argument = function_type.inputs[mutates] ?? refuse('which does not exist');
    if (updates[mutates] !== undefined) refuse(`as is result ${updates[mutates]}`);
    const fits =
      argument.kind === 'tensor' &&
      result.kind === 'tensor' &&
      argument.element === result.element &&
      areCompatibleShapes(argument.shape, result.shape);
    if (!fits) refuse(`but ${result.text} does not fit ${argument.text}`);
    updates[mutates] = position;
  });
  return updates;
}

function specOf(stored: Type, attributes: Attributes | undefined): TensorSpec | undefined {
  if (stored.kind !== 'tensor') return undefined;
  const { name, elementType = stored.element, dimNames } = abiDescription(attributes);
  const type = elementType.text.replace(/^si/, 'i');
  if (!isElementType(type)) return undefined;
  const hasPartsAxis = componentCount(type) === 2 && stored.element.kind !== 'complex';
  const shape = (hasPartsAxis ? stored.shape.slice(0, -1) : stored.shape).map((size) =>
    size === DYNAMIC ? null : size,
  );
  const names = shape.map((size, axis) => (size === null ? (dimNames?.at(axis) ?? '') : ''));
  return { name, type, shape, ...(names.some(Boolean) && { dimNames: names }) };
}
