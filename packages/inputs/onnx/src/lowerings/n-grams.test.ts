import { expect, it } from 'vitest';
import { runNode } from '../../test/run-node.ts';

// The pool is 5, 6, (5 6) and (6 6), in reverse order in the output.
const pool = { ngram_counts: [0, 2], ngram_indexes: [3, 2, 1, 0], pool_int64s: [5, 6, 5, 6, 6, 6] };
const defaults = { mode: 'TF', min_gram_length: 1, max_gram_length: 2, max_skip_count: 0, weights: [1, 2, 3, 4] };

it.each([
  ['adjacent items', {}, '4xi32=5 6 5 6', '4xf32=0 2 2 2'],
  ['skips, which do not count single items again', { max_skip_count: 2 }, '4xi32=5 6 5 6', '4xf32=1 3 2 2'],
  ['only the lengths asked for', { min_gram_length: 2 }, '4xi32=5 6 5 6', '4xf32=0 2 0 0'],
  ['presence, weighted', { mode: 'IDF' }, '4xi32=5 6 5 6', '4xf32=0 3 2 1'],
  ['rows too short for a pair', { mode: 'TFIDF' }, '2x1xi64=5 6', '2x4xf32=[0 0 0 1][0 0 2 0]'],
])('counts %s', async (_, changes, tokens, expected) => {
  const attributes = { ...pool, ...defaults, ...changes };
  expect(await runNode('TfIdfVectorizer', [tokens], { attributes, dynamic: true })).toEqual([expected]);
});

it('refuses a negative count of skips', async () => {
  const attributes = { ...pool, ...defaults, max_skip_count: -1 };
  await expect(runNode('TfIdfVectorizer', ['2xi32=5 6'], { attributes })).rejects.toThrow('must not be negative');
});
