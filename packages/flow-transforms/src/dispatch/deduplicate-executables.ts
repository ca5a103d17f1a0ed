// Keeps one of each set of equal executables. Weights are bindings, so a model's equal layers share their kernels.
import { flow } from '@weft/dialect-flow';
import { StructuralKeys, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';

export const deduplicateExecutables: Pass = {
  name: 'iree-flow-deduplicate-executables',
  summary: 'Merges executables that differ only in name.',
  isModuleWide: true,
  run(module) {
    const keys = new StructuralKeys('sym_name');
    const firstWithKey = new Map<string, string>();
    const replacements = new Map<string, string>();
    for (const op of module.body.operations) {
      const name = flow.executable.match(op)?.sym_name;
      if (name === undefined) continue;
      const key = keys.of(op);
      const first = firstWithKey.get(key);
      if (first === undefined) firstWithKey.set(key, name);
      else {
        replacements.set(name, first);
        op.erase();
      }
    }
    for (const op of hostOps(module)) {
      const name = replacements.get(flow.dispatch.match(op)?.entry_point[0] ?? '');
      if (name !== undefined) flow.dispatch.update(op, { entry_point: [name, name] });
    }
  },
};
