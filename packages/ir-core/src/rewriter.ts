// Applies patterns and folders until none applies, erasing dead ops on the way.
import { Builder } from './builder.ts';
import type { Op, OpDefinition } from './op-definition.ts';
import type { Operation, Value } from './operation.ts';
import { capturedValues, isDead, walk } from './traversal.ts';

/** A rewrite that is tried on each op of one definition. */
export interface Pattern {
  readonly root: OpDefinition;
  /** Gives values to replace `op`'s results, or undefined to leave it. `builder` inserts before `op`. */
  rewrite(op: Operation, builder: Builder): readonly Value[] | undefined;
}

/** Makes a pattern whose function is handed the fields of the op. */
export function pattern<F>(
  root: Op<F, never>,
  rewrite: (fields: F, op: Operation, builder: Builder) => readonly Value[] | undefined,
): Pattern {
  return { root, rewrite: (op, builder) => rewrite(root.read(op), op, builder) };
}

/** Rewrites the ops nested in `root`. An op is visited again only when something next to it changes. */
export function rewriteGreedily(root: Operation, patterns: readonly Pattern[] = []): void {
  const byRoot = new Map<OpDefinition, Pattern[]>();
  for (const each of patterns) byRoot.set(each.root, [...(byRoot.get(each.root) ?? []), each]);

  const worklist = new Set<Operation>();
  const visit = (op: Operation | undefined): unknown => op && op !== root && worklist.add(op);
  const remove = (op: Operation, replacements: readonly Value[]): void => {
    for (const value of [...op.operands, ...capturedValues(op)]) visit(value.definingOp ?? value.block?.region?.parent);
    for (const result of op.results) for (let use = result.firstUse; use; use = use.next) visit(use.user);
    op.replaceWith(replacements);
  };

  removeDeadCode(root);
  walk(root, (op) => (op.definition.fold || byRoot.has(op.definition)) && visit(op));
  for (const op of worklist) {
    worklist.delete(op);
    if (!op.block) continue;
    if (isDead(op)) {
      remove(op, op.results);
      continue;
    }
    const candidates = byRoot.get(op.definition);
    if (!candidates && !op.definition.fold) continue;
    const { block, previous } = op;
    const builder = Builder.before(op);
    let replacements = op.definition.fold?.(op, builder);
    for (const each of candidates ?? []) replacements ??= each.rewrite(op, builder);
    if (!replacements) continue;
    for (let made = previous ? previous.next : block.first; made && made !== op; made = made.next) {
      walk(made, visit);
      visit(made);
    }
    remove(op, replacements);
  }
}

/** Erases the dead ops nested in `root`, in one backward sweep. */
export function removeDeadCode(root: Operation): void {
  for (const region of root.regions) {
    for (const block of region.blocks) {
      for (let op = block.last, previous; op; op = previous) {
        previous = op.previous;
        if (isDead(op)) op.erase();
        else if (op.regions.length > 0) removeDeadCode(op);
      }
    }
  }
}
