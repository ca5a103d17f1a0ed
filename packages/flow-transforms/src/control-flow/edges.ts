// How values cross the borders of branches and loops, in one form for all three ops.
import { scf } from '@weft/dialect-standard';
import { Builder, Operation, Region, type Use, type Value } from '@weft/ir-core';

/** One value that is passed along. All that `senders` give arrives at each of `receivers`, and they all have one type. */
export interface Edge {
  /** The first is the one that sends first. */
  readonly senders: readonly Use[];
  /** Block arguments and results. */
  readonly receivers: readonly Value[];
}

export function edgesOf(op: Operation): Edge[] {
  if (scf.forOp.is(op)) {
    const initial = op.uses.slice(op.uses.length - op.results.length);
    return op.results.map((result, at) => ({
      senders: [initial[at], op.body.terminator.uses[at]],
      receivers: [op.body.arguments[at + 1], result],
    }));
  }
  if (scf.whileOp.is(op)) {
    const [before, after] = op.regions.map(({ entry }) => entry);
    return [
      ...op.uses.map((use, at) => ({ senders: [use, after.terminator.uses[at]], receivers: [before.arguments[at]] })),
      ...op.results.map((result, at) => ({
        senders: [before.terminator.uses[at + 1]],
        receivers: [after.arguments[at], result],
      })),
    ];
  }
  if (!scf.ifOp.is(op)) return [];
  return op.results.map((result, at) => ({
    senders: op.regions.map(({ entry }) => entry.terminator.uses[at]),
    receivers: [result],
  }));
}

/** The edge by which `value` arrives, if it is a receiver. */
export function edgeInto(value: Value): Edge | undefined {
  const op = value.definingOp ?? value.block?.region?.parent;
  return op && edgesOf(op).find(({ receivers }) => receivers.includes(value));
}

/** Whether `value` is defined in one of the regions of `op`. */
export function isDefinedIn(op: Operation, value: Value): boolean {
  return op.contains(value.block?.region?.parent);
}

/** Replaces `op` by one without these edges, whose receivers must have no uses but their senders. */
export function removeEdges(op: Operation, edges: readonly Edge[]): void {
  const senders = new Set(edges.flatMap((edge) => edge.senders));
  const receivers = new Set(edges.flatMap((edge) => edge.receivers));
  const rebuild = (old: Operation): void => {
    const operands = old.uses.filter((use) => !senders.has(use)).map(({ value }) => value);
    const results = old.results.filter((result) => !receivers.has(result));
    const regions = old.regions.map(({ blocks }) => new Region(...blocks.splice(0)));
    const types = results.map(({ type }) => type);
    const rebuilt = new Operation(old.definition, operands, types, old.attributes, regions, old.location);
    Builder.before(old).insert(rebuilt);
    results.forEach((result, at) => result.replaceAllUsesWith(rebuilt.results[at]));
    old.erase();
  };
  for (const block of op.regions.flatMap(({ blocks }) => blocks)) {
    rebuild(block.terminator);
    const kept = block.arguments.splice(0).filter((argument) => !receivers.has(argument));
    for (const argument of kept) argument.index = block.arguments.push(argument) - 1;
  }
  rebuild(op);
}
