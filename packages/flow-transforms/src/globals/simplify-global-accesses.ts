// Leaves each block at most one load and one store of a global, between the ops that could see or change it.
import { cfAssert, func, isControlFlow, weftAssert } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { SymbolTable, walk, type Block, type Operation, type Pass, type Value } from '@weft/ir-core';
import { callablesOf, hostBlocks, hostOps } from '../host-blocks.ts';
import { globalOf } from './initializers.ts';

export const simplifyGlobalAccesses: Pass = {
  name: 'iree-util-simplify-global-accesses',
  summary: 'Loads constant globals once, forwards stores to loads, and erases stores that are overwritten.',
  run(module) {
    if (!module.body.operations.some((op) => util.global.is(op))) return;
    const symbols = new SymbolTable(module);
    for (const callable of callablesOf(module)) {
      // An initializer may yet store to a global that is not mutable.
      if (func.func.is(callable)) hoistConstantLoads(callable, symbols);
      hostBlocks(callable).forEach(forwardAccesses);
    }
  },
};

function hoistConstantLoads(callable: Operation, symbols: SymbolTable): void {
  const loads = new Map<string, Operation>();
  for (const op of hostOps(callable)) {
    const name = util.load.match(op)?.global;
    if (name === undefined || util.global.read(symbols.get(name)).is_mutable) continue;
    const first = loads.get(name);
    if (first) op.replaceWith(first.results);
    else loads.set(name, op);
  }
  for (const load of [...loads.values()].reverse())
    if (load !== callable.body.first) callable.body.insert(load, callable.body.first);
}

function forwardAccesses(block: Block): void {
  /** What each global is known to hold. */
  const contents = new Map<string, Value>();
  /** The stores that nothing can have seen yet. */
  const unseen = new Map<string, Operation>();
  const allowFor = (op: Operation): void => {
    const name = globalOf(op);
    // A call that fails at an assertion leaves the globals as they are then.
    if (func.call.is(op) || cfAssert.is(op) || weftAssert.is(op)) unseen.clear();
    if (func.call.is(op)) contents.clear();
    if (name !== undefined) unseen.delete(name);
    if (name !== undefined && util.store.is(op)) contents.delete(name);
  };
  for (const op of block.operations) {
    const [load, store] = [util.load.match(op), util.store.match(op)];
    if (load) {
      const known = contents.get(load.global);
      if (known) op.replaceWith([known]);
      else contents.set(load.global, op.result);
    } else if (store && contents.get(store.global) === store.value) op.erase();
    else if (store) {
      unseen.get(store.global)?.erase();
      unseen.set(store.global, op);
      contents.set(store.global, store.value);
    } else if (isControlFlow(op)) walk(op, allowFor);
    else allowFor(op);
  }
}
