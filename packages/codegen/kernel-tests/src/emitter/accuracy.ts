// The inputs on which the maths library is tried, what it should give, and how its error is measured.

import type { FloatType } from '@weft/kernel-ir';
import { pairs } from './map-lanes.ts';

const count = 10_000;

/** Evenly spread without being periodic. `stream` decorrelates one list from another. */
export function spread(low: number, high: number, length = count, stream = 2): number[] {
  return Array.from({ length }, (_, at) => low + (high - low) * ((at * Math.sqrt(stream)) % 1));
}

const specials = [
  0,
  5e-324,
  1e-45,
  1e-30,
  0.5,
  1,
  2,
  3,
  88.72,
  104,
  709.78,
  745,
  1e10,
  3.4e38,
  1.79e308,
  Infinity,
  NaN,
].flatMap((x) => [x, -x]);

export function everyMagnitude(type: FloatType, stream = 2): number[] {
  const exponents = type === 'f32' ? spread(-149, 128, count, stream) : spread(-1074, 1024, count, stream);
  return exponents.map((exponent, at) => (at % stream ? -1 : 1) * 2 ** exponent);
}

/** erfc, from the Taylor series of erf in fixed point with enough bits to survive its cancellation. */
export function exactErfc(x: number): number {
  const bits = BigInt(128 + Math.ceil(3 * x * x));
  const one = 1n << bits;
  const series = (first: bigint, ratio: (term: bigint, n: bigint) => bigint) => {
    let sum = 0n;
    for (let term = first, n = 0n; term !== 0n; term = ratio(term, ++n)) sum += term / (2n * n + 1n);
    return sum;
  };
  const pi = series((16n * one) / 5n, (term) => -term / 25n) - series((4n * one) / 239n, (term) => -term / 57121n);
  let rootPi = 2n * one;
  for (let step = 0; step < 14; step++) rootPi = (rootPi + (pi * one) / rootPi) / 2n;
  const scaled = BigInt(x * 2 ** 80);
  const integral = series(scaled << (bits - 80n), (term, n) => (-term * scaled * scaled) / (n << 160n));
  const result = one - (2n * integral * one) / rootPi;
  const dropped = result.toString(2).length - 100;
  return Number(result >> BigInt(dropped)) * 2 ** -100 * 2 ** (dropped + 100 - Number(bits));
}

export function ulps(type: FloatType, actual: number, exact: number): number {
  const rounded = type === 'f32' ? Math.fround(exact) : exact;
  if (exact === 0 || !Number.isFinite(rounded) || Number.isNaN(actual))
    return Object.is(actual, rounded) ? 0 : Infinity;
  const exponent = Math.floor(Math.log2(Math.abs(exact)));
  return (
    Math.abs(actual - exact) / 2 ** (type === 'f32' ? Math.max(exponent - 23, -149) : Math.max(exponent - 52, -1074))
  );
}

export const unaryInputs = (type: FloatType) => [
  [
    ...specials,
    ...everyMagnitude(type),
    ...spread(-2, 2),
    ...spread(-11, 11),
    ...spread(-110, 110),
    ...spread(-750, 750),
  ],
];

export function binaryInputs(type: FloatType): number[][] {
  const range = type === 'f32' ? 100 : 740;
  const [specialXs, specialYs] = pairs(specials);
  const bases = spread(0.5, 2);
  const extremes = spread(-range, range, count, 3).map((exponent, at) => exponent / Math.log(bases[at]));
  const xs = [...specialXs, ...everyMagnitude(type), ...spread(-9, 9), ...spread(-9, 9), ...bases];
  const ys = [
    ...specialYs,
    ...spread(-1, 1, count, 3),
    ...spread(-9, 9, count, 3),
    ...spread(-40, 40, count, 3).map(Math.round),
    ...extremes,
  ];
  return [xs, ys];
}

export const pow = (x: number, y: number) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);
