// Gathers the operations that can't be compiled, so that one error lists them all.
import { plural, UnsupportedError } from './diagnostics.ts';
import { describeOrigin, describePosition } from './location.ts';
import type { Operation } from './operation.ts';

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
