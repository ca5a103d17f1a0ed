// Gathers the operations that can't be compiled, so that one error lists them all.
import { plural, UnsupportedError } from './diagnostics.ts';
import { describeOrigin, describePosition } from './location.ts';
import type { Operation } from './operation.ts';
import { symbolNameOf } from './symbol-table.ts';
import { walk } from './traversal.ts';

/** Counts such ops by name, and keeps the first place of each. */
export class UnsupportedOps {
  private readonly found = new Map<string, { first: Operation; count: number }>();
  private readonly notes = new Set<string>();

  /** Ops with one `label` are counted together. `note` says what to do instead. */
  add(op: Operation, { label = op.name, note }: { label?: string; note?: string } = {}): void {
    const entry = this.found.get(label) ?? { first: op, count: 0 };
    entry.count++;
    this.found.set(label, entry);
    if (note) this.notes.add(note);
  }

  /**
   * Walks the entry points and each function that they reach, once, and adds the calls that can't be inlined. `checkerOf` is given
   * the chain of calls that ends in a function, and gives what to do with each of its ops, which is to say what that op calls.
   */
  search(
    entryPoints: readonly Operation[],
    checkerOf: (chain: readonly Operation[]) => (op: Operation) => readonly Operation[],
  ): void {
    const seen = new Set<Operation>();
    const visit = (fn: Operation, callers: readonly Operation[]): void => {
      if (seen.has(fn)) return;
      seen.add(fn);
      const chain = [...callers, fn];
      const check = checkerOf(chain);
      walk(fn, (op) => {
        for (const callee of check(op)) {
          const name = symbolNameOf(callee);
          if (callee.regions[0].blocks.length === 0) this.add(op, { label: `a call to @${name}, which has no body` });
          else if (chain.includes(callee)) this.add(op, { label: `a recursive call to @${name}` });
          else visit(callee, chain);
        }
      });
    };
    for (const entryPoint of entryPoints) visit(entryPoint, []);
  }

  throwIfAny(): void {
    const entries = [...this.found];
    if (entries.length === 0) return;
    const lines = entries.map(([label, { first, count }]) => {
      const place = describeOrigin(first.location) ?? describePosition(first.location);
      return `  ${label} (${plural(count, 'use')}${place ? `, ${count > 1 ? 'first ' : ''}from ${place}` : ''})`;
    });
    const heading = `${plural(entries.length, 'operation')} ${entries.length === 1 ? 'is' : 'are'} not supported`;
    throw new UnsupportedError([heading, ...lines].join('\n'), entries[0][1].first.location, [...this.notes]);
  }
}
