// Refuses the ops that no dialect defines, before any pass meets their results, whose types are unknown.
import { closestMatch, UnsupportedOps, walk, type Dialect, type Pass } from '@weft/ir-core';

/** `dialects` supply the names to suggest. */
export function verifyKnownOps(dialects: readonly Dialect[]): Pass {
  return {
    name: 'weft-verify-known-ops',
    summary: 'Names every operation that no dialect defines.',
    run(module) {
      const unsupported = new UnsupportedOps();
      const notes = new Map<string, string | undefined>();
      walk(module, (op) => {
        if (!op.has('unregistered')) return;
        if (!notes.has(op.name)) notes.set(op.name, suggestion(op.name, dialects));
        unsupported.add(op, { note: notes.get(op.name) });
      });
      unsupported.throwIfAny();
    },
  };
}

function suggestion(name: string, dialects: readonly Dialect[]): string | undefined {
  const known = dialects.flatMap(({ ops }) => ops.map((op) => op.name));
  const match = closestMatch(name, known);
  return match && `did you mean ${match} for ${name}?`;
}
