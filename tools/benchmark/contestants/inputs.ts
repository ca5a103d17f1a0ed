// The arguments of timed calls.
import type { Tensor } from '@weft/runtime';
import { Random } from '../random.ts';
import type { InputSpec } from './protocol.ts';

/** Ordinary words in every vocabulary. */
const TOKENS = { first: 2000, count: 20_000 };

/** On a long cache of louder noise a decoder is ill-conditioned: at 2, PyTorch's own f32 logits are off by 6e-3. */
const BOUNDS = { noise: 2, cache: 0.5 };

/** `past` is the number of tokens that came before these. */
export function makeInput({ shape, values }: InputSpec, random: Random, past = 0): Tensor {
  const length = shape.reduce((count, size) => count * size, 1);
  if (values === 'noise' || values === 'cache')
    return { type: 'f32', shape, data: random.floats(length, BOUNDS[values]) };
  const valueAt = {
    tokens: () => TOKENS.first + Math.floor(random.next() * TOKENS.count),
    ones: () => 1,
    zeros: () => 0,
    positions: (at: number) => past + (at % shape[1]),
  }[values];
  return { type: 'i64', shape, data: BigInt64Array.from({ length }, (_, at) => BigInt(valueAt(at))) };
}
