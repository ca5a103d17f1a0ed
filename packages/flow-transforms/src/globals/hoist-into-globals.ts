// Moves constant expressions out of functions, into globals that an initializer computes once.
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, defineOption, removeDeadCode, SymbolTable } from '@weft/ir-core';
import type { Operation, Pass, Value } from '@weft/ir-core';
import { callablesOf, hostOps } from '../host-blocks.ts';
import { findHoistable } from './constant-expressions.ts';
import { backwardSlice } from './initializers.ts';

const maxGrowth = defineOption({
  name: 'iree-opt-const-expr-max-size-increase-threshold',
  nameInPass: 'max-size-increase-threshold',
  kind: 'integer',
  default: 2 ** 20,
  help: 'The most bytes by which a hoisted constant may exceed the constants that it is computed from.',
});

export const hoistIntoGlobals: Pass = {
  name: 'iree-util-hoist-into-globals',
  summary: 'Moves constant expressions into initializers.',
  isModuleWide: true,
  options: [maxGrowth],
  run(module, { options }) {
    const symbols = new SymbolTable(module);
    const ops = functionOps(module);
    moveIntoGlobals(module, findHoistable(ops, symbols, options.get(maxGrowth)), 'hoisted');
  },
};

/** The host ops of the module's functions, leaving out those of initializers. */
export function functionOps(module: Operation): Operation[] {
  return callablesOf(module)
    .filter((op) => func.func.is(op))
    .flatMap(hostOps);
}

/** Computes `values`, which must be constant expressions, in a new initializer, and loads them where they were. */
export function moveIntoGlobals(module: Operation, values: readonly Value[], stem: string): void {
  if (values.length === 0) return;
  const slice = backwardSlice(values);
  const ops = functionOps(module).filter((op) => slice.has(op));

  const symbols = new SymbolTable(module);
  const declarations = new Builder(module.body, module.location, module.body.first);
  const atEnd = new Builder(module.body, module.location);
  const body = atEnd.region([], (builder) => {
    const mapping = new Map<Value, Value>();
    for (const op of ops) builder.clone(op, mapping);
    for (const value of values) {
      const global = symbols.freshName(stem);
      util.global.build(declarations, { sym_name: global, sym_visibility: 'private', type: value.type });
      util.store.build(builder, { value: mapping.get(value) as Value, global });
      const load = util.load.build(
        Builder.before(value.definingOp as Operation),
        { global },
        { resultTypes: [value.type] },
      );
      value.replaceAllUsesWith(load.result);
    }
    util.ret.build(builder, {});
  });
  util.initializer.build(atEnd, {}, { regions: [body] });
  removeDeadCode(module);
}
