// Merges the initializers that compute weights. What one made only for the next, such as a transposed weight that is then
// packed, stops being a global, and weights that are computed alike become one.
import { util } from '@weft/dialect-util';
import { eliminateCommonSubexpressions, isPublic, SymbolTable } from '@weft/ir-core';
import type { Block, Operation, Pass, Value } from '@weft/ir-core';
import { dependenciesOf, hostOps } from '../host-blocks.ts';
import { accessesOf, globalOf, isDataflow } from './initializers.ts';

export const combineInitializers: Pass = {
  name: 'iree-util-combine-initializers',
  summary: 'Merges initializers, and drops the globals that only carry values between them.',
  isModuleWide: true,
  run(module) {
    const symbols = new SymbolTable(module);
    const initializers = mergeableInitializers(module, symbols);
    if (initializers.length === 0) return;
    const combined = merge(initializers);
    eliminateCommonSubexpressions(combined);

    for (const op of hostOps(module)) if (util.load.is(op) && !op.result.isUsed) op.erase();
    const loads = byGlobal(hostOps(module).filter((op) => util.load.is(op)));
    const holders = new Map<Value, string>();
    for (const store of combined.body.operations.filter((op) => util.store.is(op))) {
      const { global, value } = util.store.read(store);
      const source = util.load.match(value)?.global;
      const isConstant = source !== undefined && !util.global.read(symbols.get(source)).is_mutable;
      const holder = isConstant ? source : holders.get(value);
      if (holder === undefined && loads.has(global)) {
        holders.set(value, global);
        continue;
      }
      for (const load of loads.get(global) ?? []) util.load.update(load, { global: holder });
      store.erase();
      symbols.get(global).erase();
    }
    computeOneByOne(combined.body);
    if (combined.body.first === combined.body.last) combined.erase();
  },
};

function byGlobal(accesses: readonly Operation[]): Map<string | undefined, Operation[]> {
  const groups = new Map<string | undefined, Operation[]>();
  for (const op of accesses) {
    const group = groups.get(globalOf(op));
    if (group) group.push(op);
    else groups.set(globalOf(op), [op]);
  }
  return groups;
}

/** The last initializers, as far back as they only give private constants their one value, before anything reads them. */
function mergeableInitializers(module: Operation, symbols: SymbolTable): Operation[] {
  const initializers = module.body.operations.filter((op) => util.initializer.is(op));
  const accesses = byGlobal(initializers.flatMap((initializer) => accessesOf(initializer, symbols)));
  const defines = (op: Operation): boolean => {
    const global = symbols.get(util.store.read(op).global);
    const { is_mutable, initial_value, sym_name } = util.global.read(global);
    const isFirstAndOnly = (each: Operation, at: number): boolean => (at === 0 ? each === op : util.load.is(each));
    return !is_mutable && !initial_value && !isPublic(global) && !!accesses.get(sym_name)?.every(isFirstAndOnly);
  };
  const isMergeable = (initializer: Operation): boolean =>
    isDataflow(initializer) && initializer.body.operations.every((op) => !util.store.is(op) || defines(op));
  return initializers.slice(initializers.findLastIndex((initializer) => !isMergeable(initializer)) + 1);
}

/** Moves all the ops into the first initializer. A global is loaded once at most, and not after it has been stored. */
function merge(initializers: readonly Operation[]): Operation {
  const [first, ...others] = initializers;
  const values = new Map<string, Value>();
  for (const op of initializers.flatMap(({ body }) => body.operations.slice(0, -1))) {
    first.body.insert(op, first.body.last);
    const [load, store] = [util.load.match(op), util.store.match(op)];
    const known = load && values.get(load.global);
    if (known) op.replaceWith([known]);
    else if (load) values.set(load.global, op.result);
    else if (store) values.set(store.global, store.value);
  }
  for (const initializer of others) initializer.erase();
  return first;
}

/** Puts each store right after what it needs, so that few temporaries are alive at once. Ops that none needs go. */
function computeOneByOne(block: Block): void {
  const ops = block.operations.slice(0, -1);
  const placed = new Set<Operation>();
  const pending = ops.filter((op) => util.store.is(op)).reverse();
  for (let op = pending.at(-1); op; op = pending.at(-1)) {
    const sources = dependenciesOf(op).map((value) => value.definingOp as Operation);
    const missing = sources.find((source) => !placed.has(source));
    if (missing) pending.push(missing);
    else {
      block.insert(op, block.last);
      placed.add(op);
      pending.pop();
    }
  }
  for (const op of ops.reverse()) if (!placed.has(op)) op.erase();
}
