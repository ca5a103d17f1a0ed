// Greedy decoding with a cache of keys and values, as a case's decoding.json describes it.
import { type Tensor, tensorFromValues } from '@weft/module-format';
import type { Model } from '@weft/runtime';
import { floatsOf } from '../conformance/flag-file.ts';

export interface Decoding {
  /** What each input is. A number is the result that it takes from the call before; result 0 is the logits. */
  readonly roles: readonly ('ids' | 'mask' | 'positions' | 'encoded' | number)[];
  /** The tokens that the framework gives. */
  readonly tokens: readonly number[];
  /** The case whose first result is the `encoded` input. */
  readonly encoder: string | null;
}

/** The tokens that follow the prompt, which is the inputs of a first call on a batch of one. */
export async function decode(model: Model, { roles, tokens }: Decoding, prompt: readonly Tensor[]): Promise<number[]> {
  const promptLength = prompt[roles.indexOf('ids')].shape[1];
  const row = (values: number[]) => tensorFromValues('i64', [1, values.length], values);
  const decoded: number[] = [];
  let inputs = prompt;
  while (decoded.length < tokens.length) {
    const results = await model.run(...inputs);
    const token = likeliestToken(results[0]);
    const length = promptLength + decoded.push(token);
    const next = { ids: row([token]), mask: row(Array<number>(length).fill(1)), positions: row([length - 1]) };
    inputs = roles.map((role, at) => {
      if (typeof role === 'number') return results[role];
      return role === 'encoded' ? prompt[at] : next[role];
    });
  }
  return decoded;
}

function likeliestToken(logits: Tensor): number {
  const last = floatsOf(logits).subarray(-logits.shape[2]);
  return last.reduce((best, value, token) => (value > last[best] ? token : best), 0);
}
