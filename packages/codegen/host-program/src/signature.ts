// A function's signature as its callers see it.

import { abiDescription, func } from '@weft/dialect-standard';
import { DYNAMIC, UnsupportedError } from '@weft/ir-core';
import type { Attributes, Operation, Type } from '@weft/ir-core';
import { componentCount, isElementType } from '@weft/module-format';
import type { Signature, TensorSpec } from '@weft/module-format';

export function signatureOf(op: Operation): Signature {
  const { sym_name, function_type, arg_attrs, res_attrs } = func.func.read(op);
  const describe = (role: string, types: readonly Type[], attributes: readonly Attributes[]) =>
    types.map((type, position) => {
      const spec = specOf(type, attributes[position]);
      if (spec) return spec;
      const message = `${role} ${position} of @${sym_name} has the type ${type.text}, which can't be passed at run time`;
      throw new UnsupportedError(message, op.location);
    });
  return {
    inputs: describe('argument', function_type.inputs, arg_attrs),
    outputs: describe('result', function_type.results, res_attrs),
  };
}

function specOf(stored: Type, attributes: Attributes | undefined): TensorSpec | undefined {
  if (stored.kind !== 'tensor') return undefined;
  const { name, elementType = stored.element } = abiDescription(attributes);
  const type = elementType.text.replace(/^si/, 'i');
  if (!isElementType(type)) return undefined;
  const hasPartsAxis = componentCount(type) === 2 && stored.element.kind !== 'complex';
  const shape = (hasPartsAxis ? stored.shape.slice(0, -1) : stored.shape).map((size) =>
    size === DYNAMIC ? null : size,
  );
  return { name, type, shape };
}
