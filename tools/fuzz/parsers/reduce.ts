// Shrinks an input while it keeps its fault.
import { spliced } from './byte-mutators.ts';

const MOST_ATTEMPTS = 500;

/** Removes ever shorter ranges. */
export async function reduce(input: Uint8Array, fails: (input: Uint8Array) => Promise<boolean>): Promise<Uint8Array> {
  let [smallest, attempts] = [input, 0];
  for (let length = input.length >> 1; length > 0; length >>= 1) {
    for (let start = smallest.length - length; start >= 0 && attempts++ < MOST_ATTEMPTS; start -= length) {
      const candidate = spliced(smallest, start, start + length);
      if (await fails(candidate)) smallest = candidate;
    }
  }
  return smallest;
}
