// Turns globals that never change back into constants, and drops those that nothing reads.
import { arith, func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { ancestorIn, Builder, isPublic, type Operation, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';

export const foldGlobals: Pass = {
  name: 'iree-util-fold-globals',
  summary:
    'Inlines globals that are never stored to, makes those that no function stores to constant, and erases unread ones.',
  isModuleWide: true,
  run(module) {
    const globals = module.body.operations.filter((op) => util.global.is(op));
    if (globals.length === 0) return;
    const accesses = new Map<string, { loads: Operation[]; stores: Operation[] }>();
    for (const global of globals) accesses.set(util.global.read(global).sym_name, { loads: [], stores: [] });
    for (const op of hostOps(module)) {
      if (util.store.is(op)) accesses.get(util.store.read(op).global)?.stores.push(op);
      else if (util.load.is(op) && op.result.isUsed) accesses.get(util.load.read(op).global)?.loads.push(op);
      else if (util.load.is(op)) op.erase();
    }
    for (const global of globals) {
      const { sym_name, initial_value: value } = util.global.read(global);
      const { loads = [], stores = [] } = accesses.get(sym_name) ?? {};
      const isSetOnlyAtLoad = stores.every((store) => !func.func.is(ancestorIn(module.body, store)));
      if (isSetOnlyAtLoad && !isPublic(global)) util.global.update(global, { is_mutable: false });
      if (value?.kind === 'dense' && stores.length === 0) {
        for (const load of loads) load.replaceWith(arith.constant.build(Builder.before(load), { value }).results);
      } else if (loads.length > 0) continue;
      if (!isPublic(global)) for (const op of [...stores, global]) op.erase();
    }
  },
};
