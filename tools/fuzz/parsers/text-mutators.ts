// Mutators of text, which keep its tokens and lines whole. Each byte is one character, so text amid binary data survives.
import type { Random } from '../random.ts';
import { EXTREME_INTEGERS } from './byte-mutators.ts';
import type { Mutator } from './format.ts';

const TOKEN = /"[^"\n]*"|[%@^#!]?[A-Za-z_][\w.$]*|[%^]\d+|\d+(?:\.\d+)?|->|\S/g;
const ODD_NUMBERS = ['1.5', '-0.0', '1e999', '1e-999', '0x7FC00000', 'nan', '?', '', '9'.repeat(400)];

export function onText(change: (text: string, random: Random, other: string) => string): Mutator {
  const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');
  return (input, random, other) => Buffer.from(change(textOf(input), random, textOf(other)), 'latin1');
}

/** One match of a global pattern, or the empty string. */
export function pickMatch(text: string, pattern: RegExp, random: Random): string {
  return random.pick(text.match(pattern) ?? ['']);
}

/** The text with one match of a global pattern replaced. */
export function replaceOne(text: string, pattern: RegExp, random: Random, replace: (match: string) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: match, index } = random.pick(matches);
  return text.slice(0, index) + replace(match) + text.slice(index + match.length);
}

/** Puts one match of a global pattern in the place of another. */
export function swapping(pattern: RegExp): Mutator {
  return onText((text, random, other) =>
    replaceOne(text, pattern, random, () => pickMatch(random.pick([text, other]), pattern, random)),
  );
}

/** A neighbour of a number, or an extreme. */
export function mutatedNumber(number: string, random: Random): string {
  if (random.chance(0.4)) return String(Number(number) + random.pick([-1, 1]));
  return String(random.chance(0.85) ? random.pick(EXTREME_INTEGERS) : random.pick(ODD_NUMBERS));
}

export const changeNumber = onText((text, random) =>
  replaceOne(text, /(?<![%#^\w.])\d+|(?<=[\d?]x)\d+/g, random, (number) => mutatedNumber(number, random)),
);

/** Drops an item of a list, or repeats it, perhaps very often. */
const changeListLength = onText((text, random) =>
  replaceOne(text, /, ?[^,()[\]{}<>\n]+|\d+x/g, random, (item) => item.repeat(random.pick([0, 0, 2, 2, 70, 3000]))),
);

const changeToken = onText((text, random) =>
  replaceOne(text, TOKEN, random, (token) => random.pick(['', `${token} ${token}`, '"__proto__"', 'constructor'])),
);

/** Repeats the text that leads up to an opening bracket, so that brackets nest. */
const nest = onText((text, random) =>
  replaceOne(text, /[\w.!#]*[([{<]|-/g, random, (opening) => opening.repeat(random.pick([2, 20_000]))),
);

const changeLine = onText((text, random) =>
  replaceOne(text, /.*\n/g, random, (line) => line.repeat(random.pick([0, 2]))),
);

export const TEXT_MUTATORS: readonly Mutator[] = [
  changeNumber,
  changeListLength,
  changeToken,
  swapping(TOKEN),
  nest,
  changeLine,
  swapping(/.*\n/g),
];
