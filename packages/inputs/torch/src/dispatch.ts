// Converts one op by name, by its lowering or else by its decomposition.
import type { TorchTensorType } from '@weft/dialect-torch';
import type { TensorBuilder } from '@weft/tensor-builder';
import type { Context, Definition } from './lowering.ts';
import { decompositionsByName, loweringsByName } from './registry.ts';
import { qualified, type Given } from './schema.ts';
import type { TorchValue } from './values.ts';

export function definitionOf(name: string): Definition {
  const definition = loweringsByName.get(name) ?? decompositionsByName.get(name);
  if (!definition) throw new Error(`${name} is called, but has no definition`);
  return definition;
}

export function dispatch(
  builder: TensorBuilder,
  name: string,
  args: readonly Given[],
  declared: readonly TorchTensorType[] = [],
  layout?: Context['layout'],
): readonly TorchValue[] {
  const definition = definitionOf(name);
  const call: Context['call'] = (callee, ...given) => dispatch(builder, qualified(callee), given);
  return definition.convert(definition.schema.complete(builder, name, args), { builder, name, declared, layout, call });
}
