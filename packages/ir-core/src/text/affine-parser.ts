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

/** Coefficients are doubles. */
function isExact(dim: Dim): boolean {
  const both = (a: boolean, b: boolean): boolean => a && b;
  const operators = { add: both, mul: both, floordiv: both, mod: both, min: both, max: both };
  return dims.evaluate(dim, { constant: Number.isSafeInteger, symbol: () => true, ...operators });
}

/** Whether dividing is simplified only because loops count from 0 to 2^31. The operands of `affine.apply` need not. */
function reliesOnBounds(divide: (a: Dim, b: Dim) => Dim, dividend: Dim, divisor: Dim): boolean {
  if (typeof divisor !== 'number') return false;
  const free = dims.substitute(dividend, ({ source }) => dims.symbol(source, { min: -Infinity, max: Infinity }));
  return dims.depthOf(divide(dividend, divisor)) < dims.depthOf(divide(free, divisor));
}

export function parseAffineMap(scanner: Scanner): Attribute & { readonly kind: 'affine-map' } {
  scanner.expect('<');
  const loops = scanner.list('(', ')', () => scanner.word());
  const symbols = scanner.peek('[') ? scanner.list('[', ']', () => scanner.word()) : [];
  // Beside symbols, dimensions are read as symbols too: to `affine.apply`, both are just operands.
  const [names, overSymbols] = [[...loops, ...symbols], symbols.length > 0];

  checkLimit('rank', names.length);
  let operators = 0;

  const exact = (dim: Dim): Dim => (isExact(dim) ? dim : scanner.fail('this map has a coefficient of 2^53 or more'));
  const factor = (): Dim => {
    if (scanner.atNumber) return exact(scanner.integer());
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
      if (name !== '*' && reliesOnBounds(apply, value, rhs))
        scanner.fail('this divisor is too large for an affine map', start);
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

  // A lone constant may be an extreme, as the start of a minimum is.
  const result = (): Dim => {
    const start = scanner.mark();
    const constant = scanner.atNumber ? scanner.integer() : 0;
    if (Math.abs(constant) === 2 ** 63 && (scanner.peek(',') || scanner.peek(')'))) return constant;
    scanner.offset = start;
    return exact(sum());
  };

  scanner.expect('->');
  const results = scanner.list('(', ')', result);
  scanner.expect('>');
  return { kind: 'affine-map', value: AffineMap.of(names.length, results), ...(overSymbols && { overSymbols }) };
}
