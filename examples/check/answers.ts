// The questions that the examples are asked, and the answers that PyTorch and JAX give.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

export interface Cases {
  /** The contents of the files to search, by name. */
  readonly notes: Readonly<Record<string, string>>;
  readonly query: string;
  readonly question: string;
  readonly tokens: number;
}

export type Ranking = readonly { readonly text: string; readonly score: number }[];

const read = (name: string) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
export const CASES: Cases = read('cases.json');
export const EXPECTED: { search: Ranking; chat: string; photo: Ranking } = read('expected.json');

function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `got ${actual}, where the reference has ${expected}`);
}

export function assertRanking(actual: Ranking, expected: Ranking): void {
  assert.deepEqual(
    actual.map(({ text }) => text),
    expected.map(({ text }) => text),
  );
  actual.forEach(({ score }, index) => assertNear(score, expected[index].score, 1e-3));
}

/** The figures are those that train/export.py prints. */
export function assertTraining(epochs: readonly { loss: number; accuracy: number }[]): void {
  assert.equal(epochs.length, 20);
  assertNear(epochs[0].loss, 0.983608, 1e-4);
  assertNear(epochs[19].loss, 0.016768, 1e-4);
  assertNear(epochs[19].accuracy, 0.967, 1e-3);
}
