// The forms of ops that upstream allows, but that waist 1 does not. Input conversion normalises them.
import type { Operation } from '@weft/ir-core';
import { scalarValueOf, tensor } from '@weft/dialect-standard';
import { sort } from './linalg-ext.ts';
import { fill, generic } from './linalg.ts';

/** Says how `op` is outside waist 1, if it is, as words that follow its name. */
export function irregularityOf(op: Operation): string | undefined {
  if (tensor.dim.is(op)) return scalarValueOf(op.operands[1]) === undefined ? 'needs a constant axis' : undefined;
  if (sort.is(op)) return op.operands.length > op.results.length ? 'must take only what it sorts' : undefined;
  if (fill.is(op)) {
    const isPlain = op.operands[0].type === op.result.tensorType.element && op.regions.length === 0;
    return isPlain ? undefined : "must have no body, and a value of its output's element type";
  }
  const fields = generic.match(op);
  if (!fields) return undefined;
  const { inputs, indexing_maps: maps, iterator_types: iterators } = fields;
  if (inputs.some(({ type }) => type.kind !== 'tensor')) return 'must take only tensors';
  const isRegular = maps.slice(inputs.length).every((map) => {
    return map.isProjectedPermutation && iterators.every((kind, at) => map.usedLoops.has(at) === (kind === 'parallel'));
  });
  if (!isRegular) return 'must index each output by its parallel loops, once each';
  return new Set(maps.slice(inputs.length)).size > 1 ? 'must index all its outputs alike' : undefined;
}
