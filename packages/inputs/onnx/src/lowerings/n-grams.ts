// Counts of n-grams of integer tokens. Each n-gram of the pool is compared at each position.
import { checkLimit, dims, f32, i64 } from '@weft/ir-core';
import { generate, range, type Tensor } from '@weft/tensor-builder';
import { elementsAt, reduceSum } from '@weft/tensor-builder/library';
import { floats, integer, integers, oneOf, optional } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

const attributes = {
  mode: oneOf('TF', 'IDF', 'TFIDF'),
  min_gram_length: integer,
  max_gram_length: integer,
  max_skip_count: integer,
  ngram_counts: integers,
  ngram_indexes: integers,
  pool_int64s: integers,
  weights: optional(floats),
};

/** How often each row of `grams` occurs in each row of `tokens`, with its items `step` apart. */
function occurrences(tokens: Tensor, grams: Tensor, length: number, step: number): Tensor {
  const starts = dims.max(dims.sub(tokens.shape[1], (length - 1) * step), 0);
  const matches = generate(tokens.builder, [tokens.shape[0], grams.shape[0], starts], ([row, gram, start]) =>
    range(length)
      .map((item) => tokens.at([row, start.add(item * step)]).eq(grams.at([gram, item])))
      .reduce((all, each) => all.and(each))
      .convert(f32),
  );
  return reduceSum(matches, [2]);
}

export const nGrams: readonly Lowering[] = [
  onnx('TfIdfVectorizer(X)', { since: 9, attributes }, ([x], op, { builder }) => {
    if (x.rank !== 1 && x.rank !== 2)
      builder.invalid(`TfIdfVectorizer takes one row of tokens or a batch, but has ${x}`);
    if (op.max_skip_count < 0) builder.invalid(`max_skip_count must not be negative, but is ${op.max_skip_count}`);
    if (!op.pool_int64s.every(Number.isSafeInteger)) builder.unsupported('tokens of 2^53 or more are not supported');
    const tokens = (x.rank === 1 ? x.reshape([1, ...x.shape]) : x).convert(i64);
    const size = op.ngram_indexes.reduce((most, slot) => Math.max(most, slot + 1), 0);
    const allWeights = (op.mode !== 'TF' && op.weights) || op.ngram_indexes.map(() => 1);
    if (allWeights.length !== op.ngram_indexes.length)
      builder.invalid('TfIdfVectorizer needs one weight for each n-gram');
    let counts = builder.full([tokens.shape[0], size], 0, f32);
    let seen = 0;
    for (const [at, start] of op.ngram_counts.entries()) {
      const length = at + 1;
      const items = op.pool_int64s.slice(start, op.ngram_counts.at(length));
      const slots = op.ngram_indexes.slice(seen, (seen += items.length / length));
      if (slots.length * length !== items.length)
        builder.invalid(`the pool's ${length}-grams do not match ngram_counts and ngram_indexes`);
      if (length < op.min_gram_length || length > op.max_gram_length || items.length === 0) continue;
      const grams = builder.integers(items, i64).reshape([slots.length, length]);
      const steps = length === 1 ? 1 : op.max_skip_count + 1;
      checkLimit('unrolledTerms', steps * length);
      const found = range(steps)
        .map((skip) => occurrences(tokens, grams, length, skip + 1))
        .reduce((sum, each) => sum.add(each));
      const weights = allWeights.slice(seen - slots.length, seen).map((weight) => builder.scalar(weight, f32));
      const frequencies = op.mode === 'IDF' ? found.map((count) => count.min(1)) : found;
      const scores = frequencies.mul(builder.fromScalars([slots.length], weights));
      counts = elementsAt(counts, builder.integers(slots, i64).broadcastTo(found.shape), 1).reduce(scores, 'add');
    }
    return x.rank === 1 ? counts.reshape([size]) : counts;
  }),
];
