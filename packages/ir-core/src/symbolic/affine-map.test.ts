import { describe, expect, it } from 'vitest';
import { SourceFile } from '../location.ts';
import { parseAffineMap } from '../text/affine-parser.ts';
import { Scanner } from '../text/scanner.ts';
import { AffineMap } from './affine-map.ts';

function read(text: string): AffineMap {
  return parseAffineMap(new Scanner(new SourceFile('map', text.replace('affine_map', '')))).value;
}

type Formula = (i: number, j: number) => number;

/** A random index in MLIR's syntax, with its meaning in JavaScript's. */
function randomIndex(below: (count: number) => number, depth: number): [string, Formula] {
  const constant = below(9) - 4;
  if (depth === 0) {
    return below(4) === 0 ? [`${constant}`, () => constant] : below(2) ? ['i', (i) => i] : ['j', (_, j) => j];
  }
  const [[a, f], [b, g], divisor] = [randomIndex(below, depth - 1), randomIndex(below, below(depth)), 1 + below(5)];
  const choices: [string, Formula][] = [
    [`(${a} + ${b})`, (i, j) => f(i, j) + g(i, j)],
    [`(${a} - ${b})`, (i, j) => f(i, j) - g(i, j)],
    [`(-${a})`, (i, j) => -f(i, j)],
    [`${a} * ${constant}`, (i, j) => f(i, j) * constant],
    [`${a} floordiv ${divisor}`, (i, j) => Math.floor(f(i, j) / divisor)],
    [`${a} ceildiv ${divisor}`, (i, j) => Math.ceil(f(i, j) / divisor)],
    [`${a} mod ${divisor}`, (i, j) => ((f(i, j) % divisor) + divisor) % divisor],
  ];
  const [text, formula] = choices[below(choices.length)];
  return [`(${text})`, formula];
}

describe('affine maps', () => {
  it('parse, print, apply and compose as plain arithmetic says', () => {
    let seed = 1;
    const below = (count: number): number => (seed = (seed * 48271) % 0x7fffffff) % count;
    const points = Array.from({ length: 49 }, (_, at) => [at % 7, Math.floor(at / 7)]);
    for (let round = 0; round < 300; round++) {
      const [[a, f], [b, g], [c, h]] = [3, 2, 3].map((depth) => randomIndex(below, depth));
      const outer = read(`<(i, j) -> (${a})>`);
      const composed = outer.compose(read(`<(i, j) -> (${c}, ${b})>`));
      expect(read(composed.text).text).toBe(composed.text);
      expect(
        points.map((point) => [...outer.apply(point), ...composed.apply(point)]).join(),
        `${a} of ${c}, ${b}`,
      ).toBe(points.map(([i, j]) => [f(i, j), f(h(i, j), g(i, j))]).join());
    }
  });

  it('bind products tighter than sums, and from the left', () => {
    expect(read('<(i, j) -> (i + j * 3 mod 4, 20 - i - j, -i floordiv 2, 2 * -j)>').apply([5, 2])).toEqual([
      7, 13, -3, -4,
    ]);
  });

  it('are interned, and know their kind', () => {
    const rotation = read('<(a, b, c) -> (b, c, a)>');
    expect(rotation).toBe(AffineMap.select(3, [1, 2, 0]));
    expect(rotation.inverse().compose(rotation)).toBe(AffineMap.identity(3));
    const kinds = ['(i, j)', '(j, i)', '(j)', '(i, i)', '(i + j, 0)']
      .map((results) => read(`<(i, j) -> ${results}>`))
      .map((map) => [map.isIdentity, map.isPermutation, map.isProjectedPermutation].map(Number).join(''));
    expect(kinds).toEqual(['111', '011', '001', '000', '000']);
  });

  it('may divide by a symbol', () => {
    expect(read('<()[a, b] -> ((a * b) floordiv a)>').positions).toEqual([1]);
  });

  it.each([
    ['<(i, j) -> (i * j)>', '1:15: error: this expression is not affine'],
    ['<(i) -> (i mod 0)>', 'not affine'],
    ['<(i) -> (i mod 4294967296)>', 'this divisor is too large'],
    ['<(i) -> (i floordiv 65536 floordiv 65536)>', 'this divisor is too large'],
    ['<(i) -> (9007199254740993)>', 'a coefficient of 2^53 or more'],
    ['<(i) -> (9223372036854775807 - 1)>', 'a coefficient of 2^53 or more'],
    ['<(i) -> (k)>', "1:10: error: this name is not one of the map's dimensions"],
  ])('refuse %s', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
