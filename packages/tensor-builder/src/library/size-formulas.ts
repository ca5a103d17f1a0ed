// Arithmetic on sizes, bounds and axes that may be known only at run time, kept as simple as the builder's facts allow.
import { checkLimit, dims, i32, i64, index, type Dim } from '@weft/ir-core';
import { readIntegers } from '../read-back.ts';
import { choose } from '../scalar/symbolic.ts';
import { checkAxes, isStatic, normaliseAxis, range, type Shape } from '../shapes.ts';
import { isSize, type SizeSource } from '../size-facts.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';

export function lesser(builder: TensorBuilder, a: Dim, b: Dim): Dim {
  return builder.isAtMost(a, b) ? a : builder.isAtMost(b, a) ? b : dims.min(a, b);
}

export function greater(builder: TensorBuilder, a: Dim, b: Dim): Dim {
  return builder.isAtMost(a, b) ? b : builder.isAtMost(b, a) ? a : dims.max(a, b);
}

const MOST_PLAIN_TERMS = 4;

/** Whether `dim` depends on what a tensor holds, rather than on sizes alone. */
export function dependsOnData(dim: Dim): boolean {
  return !dims.symbolsOf(dim).every(isSize);
}

/**
 * A formula in data as one new symbol, within bounds that the caller vouches for. The host then computes it once, and
 * neither later formulas nor kernels repeat it.
 */
export function abbreviate(builder: TensorBuilder, dim: Dim, min = 0, max = dims.MAX_SIZE): Dim {
  // A product of long sums, such as the count of a shape's elements, has a term for each choice among theirs.
  const isLong = typeof dim !== 'number' && dim.terms.length > MOST_PLAIN_TERMS;
  if (!isLong && !dependsOnData(dim)) return dim;
  return dims.symbol({ value: builder.host.index(dim), isSize: min >= 0 } satisfies SizeSource, { min, max });
}

/** Like `readIntegers`, for bounds in which a huge number stands for no limit. They saturate at the largest size. */
export function readBounds(tensor: Tensor): Dim[] {
  const limit = dims.MAX_SIZE;
  const saturated = (): Tensor => tensor.map((bound) => bound.convert(i64).clamp(-limit, limit));
  // Saturating only where it is needed leaves formulas in sizes as they are.
  const bounds =
    tensor.integers ?? (tensor.isKnown ? readIntegers(tensor.convert(index)) : readIntegers(saturated().convert(i32)));
  return bounds.map((bound) => (typeof bound === 'number' ? Math.max(-limit, Math.min(bound, limit)) : bound));
}

/** A position that counts from the end if it is negative, as one that counts from the start. */
export function fromStart(builder: TensorBuilder, position: Dim, size: Dim): Dim {
  if (builder.isAtMost(0, position)) return position;
  return dims.add(position, builder.isAtMost(position, -1) ? size : dims.mul(dims.less(position, 0), size));
}

/** For each of `axes`, which must be distinct and may count from the end: 1 at its axis of `shape`, and 0 at the others. */
function indicators(builder: TensorBuilder, axes: readonly Dim[], shape: Shape): Dim[][] {
  const rank = shape.length;
  checkLimit('rank', rank);
  if (isStatic(axes)) {
    const known = axes.map((axis) => normaliseAxis(builder, axis, rank));
    checkAxes(builder, known, shape);
    return known.map((named) => range(rank).map((axis) => Number(axis === named)));
  }
  checkLimit('runTimeAxes', axes.length);
  const rows = axes.map((named) =>
    range(rank).map((axis) =>
      abbreviate(builder, dims.max(dims.equal(named, axis), dims.equal(named, axis - rank)), 0, 1),
    ),
  );
  const named = range(rank).map((axis) => rows.map((row) => row[axis]).reduce(dims.max));
  builder.requireAtMost(axes.length, dims.sum(named), (show) => {
    return `the axes ${show(axes)} must be distinct, and in range for a tensor of rank ${rank}`;
  });
  return rows;
}

/** Axes that may be known only at run time, each with a place in lists that give something for it. */
export class NamedAxes {
  private readonly rows: readonly Dim[][];

  constructor(
    private readonly builder: TensorBuilder,
    private readonly axes: readonly Dim[],
    private readonly shape: Shape,
  ) {
    this.rows = indicators(builder, axes, shape);
  }

  /** For each axis of the shape, 1 if it is named and else 0. */
  get flags(): Dim[] {
    return this.shape.map((_, axis) => this.rows.map((row) => row[axis]).reduce(dims.max, 0));
  }

  /** For each axis of the shape, its entry of `values` if it is named, and else its `fallback`. */
  spread(what: string, values: readonly Dim[], fallback: Shape | number): Dim[] {
    const { builder, axes, rows } = this;
    if (values.length !== axes.length)
      builder.invalid(`expected ${axes.length} ${what}, but there are ${values.length}`);
    return this.shape.map((_, axis) => {
      const otherwise = typeof fallback === 'number' ? fallback : fallback[axis];
      if (isStatic(axes)) return values[rows.findIndex((row) => row[axis] === 1)] ?? otherwise;
      const chosen = dims.add(
        otherwise,
        dims.sum(rows.map((row, at) => choose(row[axis], dims.sub(values[at], otherwise), 0))),
      );
      const bounds = [otherwise, ...values].map(dims.bounds);
      const [min, max] = [Math.min(...bounds.map(({ min }) => min)), Math.max(...bounds.map(({ max }) => max))];
      return min === max ? min : dims.symbol({ value: builder.host.index(chosen) }, { min, max });
    });
  }
}
