// The arguments of timed calls.
import { tensorFromValues, tensorToNumbers } from '@weft/module-format';
import type { Tensor } from '@weft/runtime';
import { Random } from '../random.ts';
import { picture } from './picture.ts';
import type { InputSpec } from './protocol.ts';

/** Ordinary words in every vocabulary. */
const TOKENS = { first: 2000, count: 20_000 };

const NOISE_BOUND = 2;

export const SEED = 1;

/** The same in every process. */
export function makeInputs(specs: readonly InputSpec[]): Tensor[] {
  const random = new Random(SEED);
  return specs.map((spec) => makeInput(spec, random));
}

/** `past` is the number of tokens that came before these. */
export function makeInput(spec: InputSpec, random: Random, past = 0): Tensor {
  const usual = makeUsualInput(spec, random, past);
  const { type = usual.type } = spec;
  return type === usual.type ? usual : tensorFromValues(type, usual.shape, tensorToNumbers(usual));
}

function makeUsualInput({ shape, values }: InputSpec, random: Random, past: number): Tensor {
  if (values === 'picture') return { type: 'f32', shape, data: picture(shape, random) };
  // A prompt fills it. On a cache of noise a decoder is so ill-conditioned that no two engines agree.
  if (values === 'cache') return { type: 'f32', shape: shape.with(2, 0), data: new Float32Array() };
  const length = shape.reduce((count, size) => count * size, 1);
  if (values === 'noise') return { type: 'f32', shape, data: random.floats(length, NOISE_BOUND) };
  const valueAt = {
    tokens: () => TOKENS.first + Math.floor(random.next() * TOKENS.count),
    ones: () => 1,
    zeros: () => 0,
    positions: (at: number) => past + (at % shape[1]),
  }[values];
  return { type: 'i64', shape, data: BigInt64Array.from({ length }, (_, at) => BigInt(valueAt(at))) };
}
