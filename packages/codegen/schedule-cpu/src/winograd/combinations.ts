// Multiplies a small constant matrix by a column of vectors, in few operations. The builder shares equal expressions, so
// it is enough to write each combination in a form in which the parts that rows have in common come out alike.
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import type { Matrix } from './algorithm.ts';

interface Term {
  readonly coefficient: number;
  readonly value: Value;
}

export function combine(b: KernelBuilder, matrix: Matrix, inputs: readonly Value[]): Value[] {
  const mirrors = inputs.map((_, column) => isMirrored(matrix, column));
  return matrix.map((row, at) => {
    const partner = [matrix[at - 1], matrix[at + 1]].find((other) => other && areOpposite(row, other));
    if (!partner) return sumOf(b, termsOf(b, row, inputs, mirrors));
    // The rows of opposite points are the sum and the difference of an even and an odd part.
    const leader = partner === matrix[at - 1] ? partner : row;
    const [even, odd] = [true, false].map((isEven) =>
      sumOf(
        b,
        leader
          .map((coefficient, column) => ({ coefficient, value: inputs[column] }))
          .filter((_, column) => (row[column] === partner[column]) === isEven),
      ),
    );
    return leader === row ? b.add(even, odd) : b.sub(even, odd);
  });
}

/** The rows, in the runs that share their work: pairs for opposite points, and the others alone. */
export function rowsThatShare(matrix: Matrix): number[][] {
  const runs: number[][] = [];
  matrix.forEach((row, at) =>
    at > 0 && areOpposite(row, matrix[at - 1]) ? runs[runs.length - 1].push(at) : runs.push([at]),
  );
  return runs;
}

/** Whether two rows differ in signs alone, and have both terms that agree and terms that don't. */
function areOpposite(row: readonly number[], other: readonly number[]): boolean {
  return (
    row.every((x, at) => Math.abs(x) === Math.abs(other[at])) &&
    row.some((x, at) => x !== 0 && x === other[at]) &&
    row.some((x, at) => x !== other[at])
  );
}

/** Whether a column and the next differ in signs alone. */
function isMirrored(matrix: Matrix, column: number): boolean {
  return matrix.every((row) => Math.abs(row[column]) === Math.abs(row[column + 1]));
}

/** Mirrored columns are added or subtracted before they are scaled. */
function termsOf(
  b: KernelBuilder,
  row: readonly number[],
  inputs: readonly Value[],
  mirrors: readonly boolean[],
): Term[] {
  const terms: Term[] = [];
  for (let column = 0; column < row.length; column++) {
    const [coefficient, value] = [row[column], inputs[column]];
    if (!mirrors[column]) terms.push({ coefficient, value });
    else
      terms.push({ coefficient, value: b.apply(row[++column] === coefficient ? 'add' : 'sub', value, inputs[column]) });
  }
  return terms;
}

function sumOf(b: KernelBuilder, terms: readonly Term[]): Value {
  // The chain starts from a term that needs no product, if there is one.
  const rank = ({ coefficient }: Term): number => (coefficient === 1 ? 0 : coefficient > 0 ? 1 : 2);
  const [first, ...rest] = terms.filter(({ coefficient }) => coefficient !== 0).toSorted((x, y) => rank(x) - rank(y));
  const scaled = ({ coefficient, value }: Term): Value => (coefficient === 1 ? value : b.mul(value, coefficient));
  // Negative coefficients are subtracted, so that no register holds both a constant and its negation.
  return rest.reduce(
    (sum, { coefficient, value }) =>
      coefficient < 0
        ? b.sub(sum, scaled({ coefficient: -coefficient, value }))
        : coefficient === 1
          ? b.add(sum, value)
          : b.mulAdd(value, coefficient, sum),
    scaled(first),
  );
}
