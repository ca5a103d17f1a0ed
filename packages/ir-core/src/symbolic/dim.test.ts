import { describe, expect, it } from 'vitest';
import * as dims from './dim.ts';
import type { Dim } from './dim.ts';

const RANGES = [
  { min: 0, max: 5 },
  { min: -3, max: 3 },
  { min: 1, max: 4 },
];
const steps = ({ min, max }: dims.Bounds): number[] => Array.from({ length: max - min + 1 }, (_, at) => min + at);
const POINTS = steps(RANGES[0]).flatMap((x) => steps(RANGES[1]).flatMap((y) => steps(RANGES[2]).map((z) => [x, y, z])));

/** Each operation on plain numbers. Dividing by zero is unspecified, which NaN stands for. */
const PLAIN = {
  add: (a: number, b: number) => a + b,
  sub: (a: number, b: number) => a - b,
  mul: (a: number, b: number) => a * b,
  floorDiv: (a: number, b: number) => (b === 0 ? NaN : Math.floor(a / b)),
  ceilDiv: (a: number, b: number) => (b === 0 ? NaN : Math.ceil(a / b)),
  mod: (a: number, b: number) => ((a % b) + b) % b,
  min: Math.min,
  max: Math.max,
  less: (a: number, b: number) => Math.max(Math.sign(b - a), 0),
  equal: (a: number, b: number) => 1 - Math.abs(Math.sign(b - a)),
};
const OPERATIONS = Object.keys(PLAIN) as (keyof typeof PLAIN)[];

/** An expression, with its value at each point as plain arithmetic gives it. */
interface Sample {
  readonly dim: Dim;
  readonly text: string;
  readonly values: readonly number[];
}

/** What a simplified expression comes to at each point. */
function valuesOf(dim: Dim): number[] {
  const [add, mul, floordiv, mod, min, max] = [PLAIN.add, PLAIN.mul, PLAIN.floorDiv, PLAIN.mod, Math.min, Math.max].map(
    (operation) => (a: number[], b: number[]) => a.map((value, at) => operation(value, b[at])),
  );
  const constant = (value: number): number[] => POINTS.map(() => value);
  const symbol = (atom: dims.SymbolAtom): number[] => POINTS.map((point) => point[Number(atom.source)]);
  return dims.evaluate(dim, { constant, symbol, add, mul, floordiv, mod, min, max });
}

/** Builds up expressions from earlier ones, so that parts recur and can cancel. */
function* samples(seed: number, symbolBounds: readonly dims.Bounds[]): Generator<readonly [Sample, Sample]> {
  const below = (count: number): number => (seed = (seed * 48271) % 0x7fffffff) % count;
  const pool: Sample[] = symbolBounds.map((bounds, at) => {
    return { dim: dims.symbol(at, bounds), text: 'xyz'[at], values: POINTS.map((point) => point[at]) };
  });
  const number = (value: number): Sample => ({ dim: value, text: `${value}`, values: POINTS.map(() => value) });
  const operand = (): Sample => (below(3) === 0 ? number(below(13) - 4) : pool[below(pool.length)]);
  for (let count = 0; count < 12; count++) {
    const [name, a, b] = [OPERATIONS[below(OPERATIONS.length)], operand(), operand()];
    const values = a.values.map((value, at) => PLAIN[name](value, b.values[at]));
    if (values.some((value) => Math.abs(value) > 1e5)) continue;
    const sample = { dim: dims[name](a.dim, b.dim), text: `${name}(${a.text}, ${b.text})`, values };
    pool.push(sample);
    yield [sample, operand()];
  }
}

function faultIn({ dim, values }: Sample, other: Sample): string | undefined {
  const [{ min, max }, isAtMost, simplified] = [dims.bounds(dim), dims.isAtMost(dim, other.dim), valuesOf(dim)];
  for (const [at, point] of POINTS.entries()) {
    const value = values[at];
    if (Number.isNaN(value)) continue;
    if (simplified[at] !== value) return `gives ${simplified[at]} for ${value} at ${point}`;
    if (!(value >= min && value <= max)) return `is ${value} at ${point}, outside ${min} to ${max}`;
    if (isAtMost && value > other.values[at]) return `exceeds ${other.text} at ${point}`;
    const substituted = at % 41 === 0 ? dims.substitute(dim, (atom) => point[Number(atom.source)]) : value;
    if (substituted !== value) return `substitutes to ${substituted} for ${value} at ${point}`;
  }
  return undefined;
}

describe('simplification, against plain arithmetic at every point', () => {
  it.each([
    ['tight', RANGES],
    [
      'loose',
      [
        { min: 0, max: dims.MAX_SIZE },
        { min: -Infinity, max: Infinity },
        { min: 1, max: Infinity },
      ],
    ],
  ])('keeps values, bounds and order, with %s bounds on the symbols', (_, bounds) => {
    const faults: string[] = [];
    for (let seed = 1; seed <= 250; seed++) {
      for (const [sample, other] of samples(seed * 7919, bounds)) {
        const fault = faultIn(sample, other);
        if (fault) faults.push(`${sample.text} ${fault}`);
      }
    }
    expect(faults.sort((a, b) => a.length - b.length).slice(0, 3)).toEqual([]);
  });
});

describe('the canonical form', () => {
  const { add, sub, mul, floorDiv, ceilDiv, mod, min, max } = dims;
  const [m, n, lane] = [dims.symbol('m'), dims.symbol('n'), dims.symbol('lane', { max: 3 })];

  it.each<[string, Dim, Dim]>([
    ['m + n', add(m, n), add(n, m)],
    ['(m + n)(m - n)', mul(add(m, n), sub(m, n)), sub(mul(m, m), mul(n, n))],
    ['m + n - m', sub(add(m, n), m), n],
    ['6mn / 3n', floorDiv(mul(mul(m, n), 6), mul(n, 3)), mul(m, 2)],
    ['(4m + lane) / 4', floorDiv(add(mul(m, 4), lane), 4), m],
    ['(4m + lane) mod 4', mod(add(mul(m, 4), lane), 4), lane],
    ['m / 2 / 3', floorDiv(floorDiv(m, 2), 3), floorDiv(m, 6)],
    ['8m rounded up to quarters', ceilDiv(mul(m, 8), 4), mul(m, 2)],
    ['min(m, m + 1)', min(m, add(m, 1)), m],
    ['max(m, 0)', max(m, 0), m],
    ['max(m, n)', max(m, n), max(n, m)],
    ['max(min(m, n), n)', max(min(m, n), n), n],
    ['m = m', dims.equal(m, m), 1],
    ['lane < 4', dims.less(lane, 4), 1],
  ])('makes %s identical to its equal', (_, dim, equal) => {
    expect(dim === equal).toBe(true);
  });

  it('never gives -0, which would print', () => {
    expect([mul(-3, 0), floorDiv(0, -2), ceilDiv(-1, 2), ceilDiv(0, -2), mod(-4, 2)]).toEqual([0, 0, 0, 0, 0]);
  });

  it('lists each symbol once', () => {
    expect(dims.symbolsOf(add(mul(m, m), floorDiv(add(m, n), 2))).map(({ source }) => source)).toEqual(['m', 'n']);
  });
});

it('takes a weighted sum as adding and multiplying would', () => {
  const [x, y] = [dims.symbol(0), dims.symbol(1)];
  const [terms, weights] = [
    [dims.add(x, 2), 5, y, x, y],
    [3, y, dims.sub(x, 1), -3, 0],
  ];
  const stepwise = dims.sum([y, ...terms.map((term, at) => dims.mul(term, weights[at]))]);
  expect(dims.weightedSum(terms, weights, y)).toBe(stepwise);
  expect(dims.weightedSum([x, x], [2, -2], 7)).toBe(7);
});

it('divides exactly by a sum, and leaves a quotient that is not exact', () => {
  const [batch, past, length] = ['batch', 'past', 'length'].map((name) => dims.symbol(name));
  const total = dims.sum([past, length, 1]);
  const count = dims.product([batch, total, total, 64]);
  expect(dims.floorDiv(count, dims.mul(total, 2))).toBe(dims.product([batch, total, 32]));
  expect(dims.mod(count, dims.mul(batch, total))).toBe(0);
  expect(dims.asAtom(dims.floorDiv(dims.add(count, past), total))?.kind).toBe('floordiv');
});
