// Sorting by value, as the frameworks do it: stably, with NaN above every number, and the two zeros equal.
import { dims, i1, i32, i64, type Dim } from '@weft/ir-core';
import { cond } from '../control-flow.ts';
import { iota } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { sliceAxis } from '../ops/slicing.ts';
import { sort } from '../ops/sorting.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { normaliseAxis } from '../shapes.ts';
import type { Explanation } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';

/** Samplers keep 50 tokens by default, and classifiers fewer labels. */
const FEW = 64;

/** Whether `a` sorts strictly before `b`. */
export function isBelow(a: Scalar, b: Scalar): Scalar {
  return a.type.kind === 'float' ? a.ge(b).or(a.isNaN()).not() : a.lt(b);
}

/** The first `count` elements along an axis once it is sorted, by default all, and the `i64` positions that they had. */
export function ranked(x: Tensor, axis: number, isDescending: boolean, count?: Dim): [values: Tensor, indices: Tensor] {
  const { builder, shape } = x;
  const at = normaliseAxis(builder, axis, x.rank);
  const kept = count ?? shape[at];
  const explain: Explanation = (show) =>
    `${show(kept)} elements can't be taken along axis ${at} of the shape ${show(shape)}`;
  builder.requireAtMost(0, kept, explain);
  builder.requireAtMost(kept, shape[at], explain);
  const first = (size: Dim): Tensor[] =>
    sort([x, iota(builder, shape, at, i32)], at, ([a], [b]) => (isDescending ? isBelow(b, a) : isBelow(a, b))).map(
      (each) => sliceAxis(each, at, 0, size),
    );
  // A sort becomes a far cheaper selection if the count has a bound, so a branch gives it one.
  const hasBranch = typeof kept !== 'number' && kept !== shape[at] && dims.bounds(kept).max > FEW;
  const [values, indices] = hasBranch
    ? cond(
        builder.full([], dims.less(FEW, kept), i1),
        () => first(kept),
        () => first(dims.min(kept, FEW)),
      ).map((each) => conform(each, shape.with(at, kept)))
    : first(kept);
  return [values, indices.convert(i64)];
}
