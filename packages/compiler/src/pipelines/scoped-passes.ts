// Narrows a pass: to options of its own, or to some of a module's ops.
import type { OpDefinition, Operation, Options, Pass, PassContext } from '@weft/ir-core';

/** The ops that a nested pipeline runs on: those of one kind, or any that are isolated. */
export type Anchor = OpDefinition | 'any';

/** The same pass, which like those that it runs reads `options` in place of the session's. */
export function withOptions(pass: Pass, options: Options): Pass {
  return {
    ...pass,
    run(module, context) {
      const run: PassContext['run'] = (nested, root) =>
        context.run(
          nested.map((each) => withOptions(each, options)),
          root,
        );
      return pass.run(module, { ...context, options, run });
    },
  };
}

/** The same pass, on the module's ops that `anchor` selects. */
export function nestedIn(anchor: Anchor, pass: Pass): Pass {
  const isSelected = (op: Operation): boolean => (anchor === 'any' ? op.has('isolated') : op.definition === anchor);
  return {
    ...pass,
    async run(module, context) {
      const runOn = (root: Operation): void | Promise<void> =>
        pass.run(root, { ...context, run: (nested, inner = root) => context.run(nested, inner) });
      const selected = module.body.operations.filter(isSelected);
      const functions = new Set(selected.filter((op) => !op.has('symbol-table')));
      for (const op of selected) if (!functions.has(op)) await runOn(op);
      // A pass takes a whole module, so it is shown one with the symbols that it may refer to, and no other code.
      const isOtherCode = (op: Operation): boolean => op.regions.length > 0 && !functions.has(op);
      if (functions.size > 0) await hiding(module, isOtherCode, () => runOn(module));
    },
  };
}

async function hiding(module: Operation, isHidden: (op: Operation) => boolean, work: () => unknown): Promise<void> {
  const { body } = module;
  const original = body.operations;
  const hidden = new Set(original.filter(isHidden));
  for (const op of hidden) op.detach();
  try {
    await work();
  } finally {
    let next: Operation | undefined;
    for (const op of original.toReversed()) {
      if (hidden.has(op)) body.insert(op, next);
      if (op.block === body) next = op;
    }
  }
}
