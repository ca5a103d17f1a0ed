// What the passes on initializers ask of them.
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { isPure, walk, type Operation, type SymbolTable, type Value } from '@weft/ir-core';
import { dependenciesOf } from '../host-blocks.ts';

/** The global that `op` loads or stores. */
export function globalOf(op: Operation): string | undefined {
  return (util.load.match(op) ?? util.store.match(op))?.global;
}

/** The loads and stores of an initializer, in order, and then those of the functions that it calls. */
export function accessesOf(initializer: Operation, symbols: SymbolTable): Operation[] {
  const [callables, accesses] = [new Set([initializer]), [] as Operation[]];
  for (const callable of callables) {
    walk(callable, (op) => {
      const callee = func.call.match(op)?.callee;
      if (callee !== undefined) callables.add(symbols.get(callee));
      else if (globalOf(op) !== undefined) accesses.push(op);
    });
  }
  return accesses;
}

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
