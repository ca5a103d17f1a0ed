// What the passes on initializers ask of them.
import { util } from '@weft/dialect-util';
import { isPure, type Operation, type Value } from '@weft/ir-core';
import { dependenciesOf } from '../host-blocks.ts';

/** Whether an initializer's only effects are the loads and stores at its top level. */
export function isDataflow({ body }: Operation): boolean {
  return body.operations.every((op) => op === body.last || util.load.is(op) || util.store.is(op) || isPure(op));
}

/** The ops that `values` are computed by. */
export function backwardSlice(values: readonly Value[]): Set<Operation | undefined> {
  const slice = new Set(values.map((value) => value.definingOp));
  for (const op of slice) if (op) for (const value of dependenciesOf(op)) slice.add(value.definingOp);
  return slice;
}
