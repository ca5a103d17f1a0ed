// Results whose sizes depend on data: the elements that a mask keeps, and the distinct ones. Each reads one count back.
import { dims, i1, i32, i64, index, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { generate, iota } from '../ops/elementwise.ts';
import { reduce } from '../ops/reduction.ts';
import { scan } from '../ops/scan.ts';
import { scatter } from '../ops/scatter.ts';
import { sort } from '../ops/sorting.ts';
import { readIntegers } from '../read-back.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { otherAxes } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { binsAt, gather, slicesAt } from './gathers.ts';
import { isBelow } from './ranking.ts';
import { abbreviate } from './size-formulas.ts';
import { stack } from './slices.ts';
import { flatten } from './views.ts';

/** For each element of `mask` in row-major order, the number of those up to and including it that are not zero. */
export function runningCount(mask: Tensor): Tensor {
  return scan(flatten(mask).convert(i1).convert(i32), 0, (count, next) => count.add(next));
}

/** The row-major ordinals of the elements that are not zero, as `i32`s. */
export function nonzeroOrdinals(x: Tensor): Tensor {
  const { builder } = x;
  const mask = flatten(x).convert(i1);
  const ordinals = iota(builder, mask.shape, 0, i32);
  if (mask.splat?.dim === 1) return ordinals;
  const known = mask.integers;
  if (known?.every((bit) => typeof bit === 'number'))
    return builder.integers(
      [...known.keys()].filter((at) => known[at] !== 0),
      i32,
    );
  const [total] = reduce([mask.convert(i32)], [0], [0], ([a], [b]) => [a.add(b)]);
  const count = abbreviate(builder, readIntegers(total)[0]);
  const counts = runningCount(mask);
  const locate = (at: Scalar[]): Scalar[] => [mask.at(at).select(counts.at(at), 0).sub(1)];
  return scatter([builder.full([count], 0, i32)], [ordinals], locate, (_, updates) => updates, [0])[0];
}

/** For each axis, the `i64` positions along it of the elements that are not zero. */
export function nonzeroPositions(x: Tensor): Tensor[] {
  const ordinals = nonzeroOrdinals(x);
  return x.shape.map((size, axis) => {
    const stride = dims.max(dims.product(x.shape.slice(axis + 1)), 1);
    return ordinals.map((ordinal) => {
      const outer = stride === 1 ? ordinal : ordinal.convert(index).div(stride);
      return (axis === 0 ? outer : outer.rem(dims.max(size, 1))).convert(i64);
    });
  });
}

/** `nonzeroPositions` as a matrix, whose `axis` runs over the axes of `x`. */
export function nonzeroMatrix(x: Tensor, axis: 0 | 1): Tensor {
  if (x.rank > 0) return stack(nonzeroPositions(x), axis);
  return x.builder.full(nonzeroOrdinals(x).shape.toSpliced(axis, 0, 0), 0, i64);
}

/** For each position below `length`, the `i32` number of the run that it lies in, given where each run ends. */
export function runOfEach(ends: Tensor, length: Dim): Tensor {
  const { builder } = ends;
  const zeros = builder.full([abbreviate(builder, length)], 0, i32);
  const marks = binsAt(zeros, ends).reduce(builder.full(ends.shape, 1, i32), 'add');
  return scan(marks, 0, (count, next) => count.add(next));
}

/** The distinct slices along an axis. The three lists are `i64`s. */
export interface Distinct {
  readonly values: Tensor;
  /** Where each of the values first occurs. */
  readonly firsts: Tensor;
  /** Which of the values each slice of the input is. */
  readonly inverse: Tensor;
  readonly counts: Tensor;
}

export interface Distinction {
  /** With `runs`, only equal neighbours are merged. */
  readonly order: 'sorted' | 'first-seen' | 'runs';
  readonly areNaNsEqual: boolean;
}

/** The distinct slices of `x` along an axis. */
export function unique(x: Tensor, axis: number, { order, areNaNsEqual }: Distinction): Distinct {
  const { builder } = x;
  const rows = flatten(x.transpose([axis, ...otherAxes(x.rank, [axis])]), 1);
  const [length] = rows.shape;
  const sources = order === 'runs' ? iota(builder, [length], 0, i32) : lexicographicOrder(rows);
  const changes = generate(builder, rows.shape, ([row, column]) => {
    const [a, b] = [row, row.sub(1)].map((at) => rows.at([sources.at([at]), column]));
    return areNaNsEqual ? isBelow(a, b).or(isBelow(b, a)) : a.ne(b);
  });
  const [isChanged] = reduce([changes], [false], [1], ([a], [b]) => [a.or(b)]);
  const isStart = generate(builder, [length], ([at]) => at.eq(0).or(isChanged.at([at])));
  const starts = nonzeroOrdinals(isStart);
  const [count] = starts.shape;
  let firsts = gather(sources, starts, 0);
  let inverse = placedAt(runningCount(isStart).sub(1), sources);
  let counts = generate(builder, [count], ([at]) => {
    const next = at.add(1);
    return next
      .lt(count)
      .select(starts.at([next]), builder.scalar(length, i32))
      .sub(starts.at([at]));
  });
  if (order === 'first-seen') {
    const groups = iota(builder, [count], 0, i32);
    const sorted = sort([firsts, counts, groups], 0, ([a], [b]) => a.lt(b));
    [firsts, counts] = sorted;
    inverse = gather(placedAt(groups, sorted[2]), inverse, 0);
  }
  return {
    values: gather(x, firsts, axis),
    firsts: firsts.convert(i64),
    inverse: inverse.convert(i64),
    counts: counts.convert(i64),
  };
}

/** Moves each element of a vector to the place that a permutation gives it. */
function placedAt(values: Tensor, places: Tensor): Tensor {
  return slicesAt(values.builder.full(values.shape, 0, values.type), places, 0).write(values);
}

/** The rows' numbers in the order of their contents: a stable sort by each column, from the last to the first. */
function lexicographicOrder(rows: Tensor): Tensor {
  const { builder } = rows;
  const [length, width] = rows.shape;
  return countedLoop(builder, { upper: width }, [iota(builder, [length], 0, i32)], (turn, [order]) => {
    const column = dims.sub(dims.sub(width, 1), turn);
    const keys = generate(builder, order.shape, (at) => rows.at([order.at(at), column]));
    return [sort([keys, order], 0, ([a], [b]) => isBelow(a, b))[1]];
  })[0];
}
