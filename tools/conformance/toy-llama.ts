// The toy-llama suite: a decoder with external parameters and a paged cache, judged by how well it predicts one sequence.
import { tensorToNumbers, type Model } from '@weft/api';

const TOKENS = [0, 208, 214, 29, 19, 86, 176, 120, 120, 80, 120, 208, 37, 157, 191, 137];
const VOCABULARY = 256;
const PAGE_TOKENS = 32;
const CACHE_SHAPE = [128, 24_576];

/** The sequence fits in one page. */
const PAGES = [[1]];

const CHECKS = [
  { name: 'prefill', expected: 0.589, tolerance: 0.1, predict: prefill },
  { name: 'decode', expected: 0.582, tolerance: 0.01, predict: decode },
];

/** Says how each mean cross-entropy misses its figure, if it does. */
export async function checkToyLlama(model: Model): Promise<string[]> {
  const differences: string[] = [];
  for (const { name, expected, tolerance, predict } of CHECKS) {
    const actual = crossEntropy(await predict(model));
    if (Math.abs(actual - expected) <= tolerance * expected) continue;
    differences.push(`the cross-entropy by ${name} is ${actual}, not within ${100 * tolerance}% of ${expected}`);
  }
  return differences;
}

function emptyCache() {
  return { shape: CACHE_SHAPE, data: new Uint16Array(CACHE_SHAPE[0] * CACHE_SHAPE[1]) };
}

async function prefill(model: Model): Promise<number[]> {
  const padded = Array.from({ length: PAGE_TOKENS }, (_, position) => TOKENS[position] ?? 0);
  const [logits] = await model.call('prefill_bs1', [padded], [TOKENS.length], PAGES, emptyCache());
  return tensorToNumbers(logits);
}

async function decode(model: Model): Promise<number[]> {
  const cache = emptyCache();
  const rows: number[] = [];
  for (const [position, token] of TOKENS.entries()) {
    const [logits] = await model.call('decode_bs1', [[token]], [position + 1], [position], PAGES, cache);
    rows.push(...tensorToNumbers(logits));
  }
  return rows;
}

/** `logits` has a row for each position, which predicts the token after it. */
function crossEntropy(logits: readonly number[]): number {
  const losses = TOKENS.slice(1).map((next, position) => {
    const row = logits.slice(position * VOCABULARY, (position + 1) * VOCABULARY);
    const peak = Math.max(...row);
    return peak + Math.log(row.reduce((sum, logit) => sum + Math.exp(logit - peak), 0)) - row[next];
  });
  return losses.reduce((sum, loss) => sum + loss) / losses.length;
}
