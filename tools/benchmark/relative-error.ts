// Compares results by the length of their difference. A cosine similarity is blind to scale.
import { tensorToNumbers, type Tensor } from '@weft/module-format';
import type { Judge } from './turns.ts';

/** Where activations are quantised as the model runs, a last bit can move a code, and later layers spread that. */
export const QUANTISED_ERROR = 0.14;

/** NaN if either holds a NaN or an infinity. */
export function relativeError(actual: Tensor, expected: Tensor): number {
  const [got, wanted] = [actual, expected].map(tensorToNumbers);
  const lengthOf = (values: number[]) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  const difference = lengthOf(got.map((value, at) => value - wanted[at]));
  return difference === 0 ? 0 : difference / lengthOf(wanted);
}

export function byRelativeError(most: number): Judge {
  return (actual, expected) => {
    if (`${actual.shape}` !== `${expected.shape}`) return `the shape is [${actual.shape}], not [${expected.shape}]`;
    const error = relativeError(actual, expected);
    return error <= most ? undefined : `the relative error is ${error}`;
  };
}
