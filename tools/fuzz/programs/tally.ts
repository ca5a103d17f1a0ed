// Counts outcomes and the ops that were covered, and reports them.
import { operationsIn, type Program } from './program.ts';
import { signatureOf } from './shrink.ts';
import { isFailure, type Outcome } from './trial.ts';

const KINDS = ['equal', 'within bounds', 'ill-conditioned', 'wrong', 'error', 'left out'] as const;

/** A larger share of programs that can't be judged would hide faults. */
const MOST_ILL_CONDITIONED = 0.05;

/** In a smaller sample the share is mostly chance. */
const LEAST_SAMPLE = 100;

function count<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function entry<Item>(map: Map<string, Item>, key: string, empty: Item): Item {
  if (!map.has(key)) map.set(key, empty);
  return map.get(key) ?? empty;
}

export class Tally {
  failures = 0;
  private readonly outcomes = new Map<string, Map<string, number>>();
  private readonly ops = new Map<string, Map<string, number>>();
  private readonly reasons = new Map<string, number>();

  addProgram(language: string, program: Program): void {
    const ops = entry(this.ops, language, new Map());
    for (const op of new Set(operationsIn(program).map(({ op }) => op))) count(ops, op);
  }

  addOutcome(contestant: string, outcome: Outcome): void {
    count(entry(this.outcomes, contestant, new Map()), outcome.kind);
    if (outcome.kind === 'left out') count(this.reasons, `${contestant}: ${signatureOf(outcome)}`);
    if (isFailure(outcome)) this.failures++;
  }

  /** Why the campaign showed too little, even if nothing failed. */
  weaknesses(): string[] {
    return [...this.outcomes].flatMap(([name, counts]) => {
      const { run, share } = totalsOf(counts);
      if ((counts.get('left out') ?? 0) > run) return `most programs were left out on ${name}`;
      return run >= LEAST_SAMPLE && share >= MOST_ILL_CONDITIONED
        ? `too many programs were ill-conditioned on ${name}`
        : [];
    });
  }

  report(isDetailed: boolean): string {
    const rows = [...this.outcomes].map(([name, counts]) => {
      const { run, share } = totalsOf(counts);
      const percentage = (kind: string): string =>
        kind === 'ill-conditioned' ? ` (${(100 * share).toFixed(1)}%)` : '';
      return `${name}: ${run} run; ${KINDS.map((kind) => `${counts.get(kind) ?? 0} ${kind}${percentage(kind)}`).join(', ')}`;
    });
    const ops = [...this.ops].map(([language, counts]) => {
      const list = [...counts].sort().map(([op, programs]) => `${op} ${programs}`);
      return `${language}: ${counts.size} ops covered${isDetailed ? `: ${list.join(', ')}` : ''}`;
    });
    const reasons = [...this.reasons]
      .sort((a, b) => b[1] - a[1])
      .map(([reason, times]) => `${times} left out on ${reason}`);
    return [...rows, ...ops, ...(isDetailed ? reasons : [])].join('\n');
  }
}

function totalsOf(counts: ReadonlyMap<string, number>): { run: number; share: number } {
  const run = [...counts].reduce((sum, [kind, times]) => sum + (kind === 'left out' ? 0 : times), 0);
  return { run, share: (counts.get('ill-conditioned') ?? 0) / Math.max(run, 1) };
}
