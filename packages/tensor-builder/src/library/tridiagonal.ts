// Tridiagonal systems, by Gaussian elimination with partial pivoting, one row to each turn of a loop.
import { dims, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { map, mapMany } from '../ops/elementwise.ts';
import { extract, insert, type Window } from '../ops/slicing.ts';
import { checkTypes } from '../parts.ts';
import type { Explanation } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { firstFault, Matrices, pivotSizeOf } from './matrices.ts';
import { widened } from './reductions.ts';

/** Three lists with an element for each row: those before the diagonal, on it, and after it. */
type Bands = readonly [below: Tensor, diagonal: Tensor, above: Tensor];

export interface TridiagonalSolution {
  readonly solution: Tensor;
  /** The upper factor's diagonal, and the two bands after it. */
  readonly bands: readonly Tensor[];
  /** The first zero on that diagonal, counted from 1, or else 0. */
  readonly status: Tensor;
}

function rowWindow({ shape }: Tensor, row: Dim): Window {
  return { offsets: shape.map((): Dim => 0).with(-2, row), sizes: shape.with(-2, 1), strides: shape.map(() => 1) };
}

const rowOf = (x: Tensor, row: Dim): Tensor => extract(x, rowWindow(x, row));
const withRow = (x: Tensor, row: Dim, values: Tensor): Tensor => insert(x, values, rowWindow(x, row));

/** The `x` for which `a x = b`, in the working type. The two elements of the bands that lie outside `a` are ignored. */
export function solveTridiagonal(given: Bands, b: Tensor): TridiagonalSolution {
  const matrices = new Matrices(b);
  const { builder, height } = matrices;
  checkTypes(builder, 'the bands of a tridiagonal matrix', given, [b.type, b.type, b.type]);
  for (const { shape } of given) {
    const explain: Explanation = (show) =>
      `a band of shape ${show(shape)} doesn't suit right-hand sides of ${show(b.shape)}`;
    builder.requireEqualShapes(shape, b.shape.slice(0, -1), explain);
  }
  const wide = widened(b);
  const last = dims.sub(height, 1);

  // An equation is its three coefficients, from the column being eliminated on, and its right-hand sides.
  // A further equation of zeros, which is never the pivot, spares the last turn a case of its own.
  const equations = [...given.map(widened), wide].map((part, which) =>
    matrices.each([dims.add(height, 1), which < 3 ? 1 : matrices.width], (read, row, column) =>
      row.lt(which === 2 ? last : height).select(which < 3 ? read(part, row) : read(part, row, column), 0),
    ),
  );
  const [, ...first] = equations.map((part) => rowOf(part, 0));
  const zero = builder.full(first[0].shape, 0, wide.type);
  const blank = equations.map(({ shape }) => builder.full(shape.with(-2, height), 0, wide.type));
  const upper = countedLoop(builder, { upper: height }, [...first, ...blank], (k, [lead, next, side, ...done]) => {
    const [pending, incoming] = [[lead, next, zero, side], equations.map((part) => rowOf(part, dims.add(k, 1)))];
    const isSwapped = map([lead, incoming[0]], (own, below) => pivotSizeOf(own).lt(pivotSizeOf(below)));
    const pairs = pending.map((part, at) =>
      mapMany([isSwapped, part, incoming[at]], (swaps, x, y) => [swaps.select(y, x), swaps.select(x, y)]),
    );
    const multiple = map(pairs[0], (pivot, below) => pivot.eq(0).select(0, below.div(pivot)));
    return [
      ...pairs.slice(1).map(([pivot, below]) => below.sub(multiple.mul(pivot))),
      ...done.map((part, at) => withRow(part, k, pairs[at][0])),
    ];
  }).slice(first.length);

  const none = builder.full(first[2].shape, 0, wide.type);
  const [solution] = countedLoop(builder, { upper: height }, [blank[3], none, none], (turn, [x, near, far]) => {
    const k = dims.sub(last, turn);
    const [pivot, next, after, side] = upper.map((part) => rowOf(part, k));
    const own = side.sub(next.mul(near)).sub(after.mul(far)).div(pivot);
    return [withRow(x, k, own), own, near];
  });
  const bands = upper.slice(0, 3).map((band) => band.reshape(band.shape.slice(0, -1)));
  return { solution, bands, status: firstFault(bands[0], (value) => value.eq(0)) };
}
