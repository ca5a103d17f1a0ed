// Finds the definition of an op by its name.
import { torch } from '@weft/dialect-torch';
import type { Operation } from '@weft/ir-core';
import { composites } from './composites/index.ts';
import type { Definition } from './lowering.ts';
import { lowerings } from './lowerings/index.ts';

function byName(definitions: readonly Definition[]): ReadonlyMap<string, Definition> {
  return new Map(definitions.flatMap((definition) => definition.schema.names.map((name) => [name, definition])));
}

export const loweringsByName = byName(lowerings);
export const decompositionsByName = byName(composites);

/** As PyTorch has it: `aten.add.Tensor`. Exporters write an op that the dialect lacks as a `torch.operator`. */
export function nameOf(op: Operation): string {
  return (torch.operator.match(op)?.name ?? op.name).replace(/^torch\./, '');
}

/** The op that computes what an in-place op stores: `aten.add.Tensor` for `aten.add_.Tensor`. */
export function functionalTwinOf(name: string): string | undefined {
  const twin = name.replace(/^(aten\.\w*[a-z\d])_(?=\.|$)/, '$1').replace(/^aten\.__i(\w+__)/, 'aten.__$1');
  return twin === name ? undefined : twin;
}

/** The name under which an op is defined. Tensors are values here, so `view_copy` and its like are the views themselves. */
export function definedNameOf(name: string): string | undefined {
  const candidates = [name, functionalTwinOf(name), name.replace(/_copy(?=\.|$)/, '')];
  return candidates.find((each) => each !== undefined && (loweringsByName.has(each) || decompositionsByName.has(each)));
}
