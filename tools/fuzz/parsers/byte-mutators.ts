// Mutators that know nothing of the format: damaged bytes, moved ranges, and extreme values in what may be a field.
import type { Random } from '../random.ts';
import type { Mutator } from './format.ts';

/** Values at which sizes, counts and indices go wrong. */
export const EXTREME_INTEGERS: readonly bigint[] = [
  ...[0n, 1n, 2n, 3n, 7n, -1n, -2n, -100n, 1000n, 1_000_000n, 1_000_000_000n, -(2n ** 31n), -(2n ** 63n)],
  ...[7n, 8n, 16n, 24n, 31n, 32n, 53n, 63n, 64n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits]),
];

/** A copy of `input` with `inserted` in place of the bytes from `start` to `end`. */
export function spliced(input: Uint8Array, start: number, end: number, inserted: ArrayLike<number> = []): Uint8Array {
  const [head, tail] = [input.subarray(0, start), input.subarray(end)];
  const output = new Uint8Array(head.length + inserted.length + tail.length);
  output.set(head);
  output.set(inserted, head.length);
  output.set(tail, head.length + inserted.length);
  return output;
}

/** Headers are at the start of a file and directories at its end, so both are favoured. */
function placeIn({ length }: Uint8Array, random: Random): number {
  const last = Math.max(0, length - 1);
  const near = random.between(0, Math.min(last, 128));
  return random.pick([near, last - near, random.between(0, last), random.between(0, last)]);
}

function rangeIn(input: Uint8Array, random: Random): [start: number, end: number] {
  const start = placeIn(input, random);
  return [start, start + random.between(1, random.pick([4, 16, 256]))];
}

const flipBit: Mutator = (input, random) => {
  const at = placeIn(input, random);
  return spliced(input, at, at + 1, [input[at] ^ (1 << random.between(0, 7))]);
};

const setByte: Mutator = (input, random) => {
  const at = placeIn(input, random);
  return spliced(input, at, at + 1, [random.pick([0, 0xff, input[at] + 1, input[at] - 1, random.word()])]);
};

const setInteger: Mutator = (input, random) => {
  const [width, at, value] = [random.pick([2, 4, 8]), placeIn(input, random), random.pick(EXTREME_INTEGERS)];
  const start = random.chance(0.5) ? at - (at % width) : at;
  return spliced(input, start, start + width, new Uint8Array(BigInt64Array.of(value).buffer, 0, width));
};

const cutOff: Mutator = (input, random) => input.slice(0, placeIn(input, random));

const removeRange: Mutator = (input, random) => spliced(input, ...rangeIn(input, random));

const borrowRange: Mutator = (input, random, other) => {
  const [source, at] = [random.pick([input, other]), placeIn(input, random)];
  const borrowed = source.subarray(...rangeIn(source, random));
  return spliced(input, at, random.chance(0.5) ? at : at + borrowed.length, borrowed);
};

export const BYTE_MUTATORS: readonly Mutator[] = [flipBit, setByte, setInteger, cutOff, removeRange, borrowRange];

/** One mutator that stands for several, so that together they are only as likely as one. */
export function oneOf(mutators: readonly Mutator[]): Mutator {
  return (input, random, other) => random.pick(mutators)(input, random, other);
}
