import { expect, test } from 'vitest';
import { splitSource } from './split-source.ts';

const split = (text: string) =>
  splitSource(new TextEncoder().encode(text)).map((part) => new TextDecoder().decode(part));

test.each(['// -----', '  // ----- \r', '// -----// IR Dump After cse //----- //'])(
  '%j parts a source, whose lines keep their numbers',
  (marker) => {
    expect(split(`a\n${marker}\nb`)).toEqual(['a\n', '\n\nb']);
  },
);

test.each(['// ----------', 'a // -----'])('%j is only a comment', (line) => {
  expect(split(`a\n${line}\nb`)).toHaveLength(1);
});
