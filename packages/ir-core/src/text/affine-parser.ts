// Parses `<(d0, d1) -> (d0 * 2 + d1)>`, the part of an affine map after its keyword.
import type { Attribute } from '../attributes.ts';
import { checkLimit } from '../limits.ts';
import { AffineMap, loop } from '../symbolic/affine-map.ts';
import * as dims from '../symbolic/dim.ts';
import type { Dim } from '../symbolic/dim.ts';
import type { Scanner } from './scanner.ts';

const OPERATORS = { '*': dims.mul, floordiv: dims.floorDiv, ceildiv: dims.ceilDiv, mod: dims.mod };

function termCount(dim: Dim): number {
  return typeof dim === 'number' ? 1 : dim.terms.length;
}

/** Coefficients are doubles. A lone constant may be an extreme, as the start of a minimum is. */
function isExact(dim: Dim): boolean {
  const both = (a: boolean, b: boolean): boolean => a && b;
  const operators = { add: both, mul: both, floordiv: both, mod: both, min: both, max: both };
  if (typeof dim === 'number') return Math.abs(dim) <= 2 ** 63;
  return dims.evaluate(dim, { constant: Number.isSafeInteger, symbol: () => true, ...operators });
}

export function parseAffineMap(scanner: Scanner): Attribute & { readonly kind: 'affine-map' } {
  scanner.expect('<');
  const loops = scanner.list('(', ')', () => scanner.word());
  const symbols = scanner.peek('[') ? scanner.list('[', ']', () => scanner.word()) : [];
  // Beside symbols, dimensions are read as symbols too: to `affine.apply`, both are just operands.
  const [names, overSymbols] = [[...loops, ...symbols], symbols.length > 0];

  checkLimit('rank', names.length);
  let operators = 0;

  const factor = (): Dim => {
    if (scanner.atNumber) return scanner.integer();
    if (scanner.accept('-')) return dims.mul(scanner.nested(factor), -1);
    if (scanner.accept('(')) {
      const inner = scanner.nested(sum);
      scanner.expect(')');
      return inner;
    }
    const start = scanner.mark();
    const position = names.indexOf(scanner.word());
    return position >= 0 ? loop(position) : scanner.fail("this name is not one of the map's dimensions", start);
  };
  const term = (): Dim => {
    for (let value = factor(); ;) {
      const start = scanner.mark();
      const [name, apply] = Object.entries(OPERATORS).find(([text]) => scanner.accept(text)) ?? [];
      if (!apply) return value;
      checkLimit('affineOperators', ++operators);
      const rhs = factor();
      // A product of sums has a term for each pair.
      if (name === '*') checkLimit('affineOperators', termCount(value) * termCount(rhs));
      const isAffine =
        name === '*' ? [value, rhs].some((dim) => typeof dim === 'number') : typeof rhs === 'number' && rhs > 0;
      value = isAffine || overSymbols ? apply(value, rhs) : scanner.fail('this expression is not affine', start);
    }
  };
  const sum = (): Dim => {
    for (let value = term(); ;) {
      if (scanner.accept('+')) value = dims.add(value, term());
      else if (scanner.accept('-')) value = dims.sub(value, term());
      else return value;
    }
  };

  scanner.expect('->');
  const results = scanner.list('(', ')', sum);
  if (!results.every(isExact)) scanner.fail('this map has a coefficient of 2^53 or more');
  scanner.expect('>');
  return { kind: 'affine-map', value: AffineMap.of(names.length, results), ...(overSymbols && { overSymbols }) };
}
