// Turns text into vectors with MiniLM, and ranks passages by how near they are to a query. Runs in browsers too.
import type { Tokenizer } from '@huggingface/tokenizers';
import { tensorToNumbers, type Model } from '@weft/api';
import type { Passage } from './passages.ts';

export const MINILM = {
  repo: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  paths: ['onnx/model.onnx', 'tokenizer.json', 'tokenizer_config.json'],
};

/** The model has no positions beyond these. */
const MOST_TOKENS = 512;

export interface Entry extends Passage {
  readonly vector: readonly number[];
}

/** The mean of the tokens' vectors, scaled to length 1. One compiled model takes texts of any length. */
export async function embed(model: Model, tokenizer: Tokenizer, text: string): Promise<number[]> {
  const ids = tokenizer.encode(text).ids.slice(0, MOST_TOKENS);
  const [states] = await model.run({
    input_ids: [ids],
    attention_mask: [ids.map(() => 1)],
    token_type_ids: [ids.map(() => 0)],
  });
  const width = states.shape[2];
  const sum = new Array<number>(width).fill(0);
  tensorToNumbers(states).forEach((value, index) => (sum[index % width] += value));
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** The best `count` entries, each with its cosine similarity to the query. */
export function nearest(
  entries: readonly Entry[],
  query: readonly number[],
  count: number,
): (Entry & { score: number })[] {
  return entries
    .map((entry) => ({ ...entry, score: entry.vector.reduce((sum, value, index) => sum + value * query[index], 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
}
