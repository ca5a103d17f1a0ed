// Winograd's minimal filtering along one axis: several neighbouring results from fewer products than they have taps.
// Filter and pixels are taken as polynomials, evaluated at a few points, multiplied there, and interpolated.
import { range } from '../contraction/factor.ts';
import { spanOf } from '../sliding.ts';

/** Each row is one linear combination of the inputs. */
export type Matrix = readonly (readonly number[])[];

/** results = `output` · ((`filter` · taps) ⊙ (`input` · pixels)). */
export interface Algorithm {
  /** Spells out all that the matrices depend on. */
  readonly name: string;
  readonly results: number;
  readonly taps: number;
  readonly pixels: number;
  readonly products: number;
  readonly filter: Matrix;
  readonly input: Matrix;
  readonly output: Matrix;
}

const [LARGE, SMALL] = [Math.SQRT2, Math.SQRT1_2];

/**
 * The points for each number of products, besides infinity. Opposite ones share their work. With six along each of two
 * axes, these give twice the rounding error of a plain sum, and 0, ±1, ±2 five times. More points give far more.
 */
const POINTS = [[], [0], [1, -1], [0, 1, -1], [LARGE, -LARGE, SMALL, -SMALL], [0, LARGE, -LARGE, SMALL, -SMALL]];

/** The most results that one tile has along an axis. */
export const MOST_RESULTS = 4;

/** A filter that is strided, or too long for the points, is the sum of shorter ones, each with products of its own. */
export function minimalFiltering(results: number, taps: number, stride: number): Algorithm {
  const pixels = spanOf({ taps, stride, dilation: 1 }, results);
  const longest = results === 1 ? 1 : POINTS.length + 1 - results;
  const pieces = range(Math.min(stride, taps)).flatMap((phase) => {
    const length = Math.ceil((taps - phase) / stride);
    return range(Math.ceil(length / longest)).map((piece) => ({
      first: phase + piece * longest * stride,
      ...toomCook(results, Math.min(length - piece * longest, longest)),
    }));
  });
  const spread = (matrix: Matrix, first: number, width: number): Matrix =>
    matrix.map((row) => range(width).map((at) => row[(at - first) / stride] ?? 0));
  const filter = pieces.flatMap((piece) => spread(piece.filter, piece.first, taps));
  const input = pieces.flatMap((piece) => spread(piece.input, piece.first, pixels));
  const output = range(results).map((result) => pieces.flatMap((piece) => piece.output[result]));
  return {
    name: `f${results}k${taps}s${stride}`,
    results,
    taps,
    pixels,
    products: filter.length,
    filter,
    input,
    output,
  };
}

function toomCook(results: number, taps: number): Pick<Algorithm, 'filter' | 'input' | 'output'> {
  const unit = (at: number, length: number): number[] => range(length).map((each) => Number(each === at));
  const identity = range(results).map((at) => unit(at, results));
  if (taps === 1) return { filter: identity.map(() => [1]), input: identity, output: identity };
  const points = POINTS[results + taps - 2];
  const others = points.map((point) => points.filter((other) => other !== point));
  const weights = points.map((point, at) => 1 / others[at].reduce((product, other) => product * (point - other), 1));
  const tidy = (matrix: Matrix): Matrix =>
    matrix.map((row) => row.map((x) => (Math.abs(x) < 1e-9 ? 0 : Math.fround(x))));
  return {
    filter: tidy([...points.map((point) => range(taps).map((power) => point ** power)), unit(taps - 1, taps)]),
    input: tidy([...others.map((roots) => [...withRoots(roots), 0]), withRoots(points)]),
    output: tidy(
      range(results).map((power) => [
        ...points.map((point, at) => point ** power * weights[at]),
        Number(power === results - 1),
      ]),
    ),
  };
}

/** The coefficients of the monic polynomial with these roots, lowest first. */
function withRoots(roots: readonly number[]): number[] {
  return roots.reduce((product, root) => [0, ...product].map((lower, at) => lower - root * (product[at] ?? 0)), [1]);
}
