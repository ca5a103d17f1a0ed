// Turns globals that never change back into constants, and drops those that nothing reads.
import { arith, func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { ancestorIn, attributeText, Builder, isPublic, type Operation, type Pass } from '@weft/ir-core';
import { callablesOf, hostOps } from '../host-blocks.ts';
import { globalOf } from './initializers.ts';

interface Accesses {
  readonly loads: Operation[];
  stores: Operation[];
  /** The first that an initializer makes. */
  atLoad?: Operation;
}

export const foldGlobals: Pass = {
  name: 'iree-util-fold-globals',
  summary: 'Inlines globals that never change, merges equal ones, and erases those that are never loaded.',
  isModuleWide: true,
  run(module) {
    const globals = module.body.operations.filter((op) => util.global.is(op));
    if (globals.length === 0) return;
    const accesses = findAccesses(module);
    const parameters = new Map<string, string>();
    for (const global of globals) {
      const own = accesses.get(util.global.read(global).sym_name) ?? { loads: [], stores: [] };
      absorbConstantStores(global, own);
      const { loads, stores } = own;
      const isSetOnlyAtLoad = stores.every((store) => !func.func.is(ancestorIn(module.body, store)));
      if (isSetOnlyAtLoad && !isPublic(global)) util.global.update(global, { is_mutable: false });

      const { sym_name: name, initial_value: initial, type } = util.global.read(global);
      if (initial?.kind === 'dense' && stores.length === 0) {
        const value = type.kind === 'tensor' ? initial : initial.attributeAt(0);
        for (const load of loads) load.replaceWith(arith.constant.build(Builder.before(load), { value }).results);
      } else if (initial?.kind === 'parameter' && stores.length === 0 && loads.length > 0) {
        const key = attributeText(global.attributes.initial_value);
        const twin = parameters.get(key);
        if (twin === undefined) {
          parameters.set(key, name);
          continue;
        }
        for (const load of loads) util.load.update(load, { global: twin });
      } else if (loads.length > 0) continue;
      if (!isPublic(global)) for (const op of [...stores, global]) op.erase();
    }
  },
};

function findAccesses(module: Operation): Map<string, Accesses> {
  const accesses = new Map<string, Accesses>();
  // After an initializer with calls or control flow, no access is known to be the first.
  let isOrderUnknown = false;
  for (const callable of callablesOf(module)) {
    const isInitializer = util.initializer.is(callable);
    const ops = hostOps(callable);
    isOrderUnknown ||= isInitializer && ops.some((op) => op.parent !== callable || func.call.is(op));
    for (const op of ops) {
      const name = globalOf(op);
      if (name === undefined) continue;
      if (util.load.is(op) && !op.result.isUsed) {
        op.erase();
        continue;
      }
      const own = accesses.get(name) ?? { loads: [], stores: [] };
      accesses.set(name, own);
      (util.load.is(op) ? own.loads : own.stores).push(op);
      if (isInitializer && !isOrderUnknown) own.atLoad ??= op;
    }
  }
  return accesses;
}

/** A constant that is stored before anything else is the initial value. If every store writes that, none is needed. */
function absorbConstantStores(global: Operation, accesses: Accesses): void {
  const constantOf = (op: Operation | undefined) => arith.constant.match(util.store.match(op)?.value)?.value;
  const { atLoad } = accesses;
  const first = constantOf(atLoad);
  if (atLoad && first) {
    global.attributes = { ...global.attributes, initial_value: first };
    accesses.stores = accesses.stores.filter((store) => store !== atLoad);
    atLoad.erase();
  }
  const initial = global.attributes.initial_value;
  const isInitial = (store: Operation): boolean => {
    const stored = constantOf(store);
    const isBrief = stored?.kind !== 'dense' || (stored.isSplat && initial?.kind === 'dense' && initial.isSplat);
    return (
      stored !== undefined &&
      initial !== undefined &&
      (stored === initial || (isBrief && attributeText(stored) === attributeText(initial)))
    );
  };
  if (accesses.stores.every(isInitial)) for (const store of accesses.stores.splice(0)) store.erase();
}
