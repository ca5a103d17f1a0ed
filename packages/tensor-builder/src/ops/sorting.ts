// Sorting, and selecting the largest elements.
import { linalgExt } from '@weft/dialect-linalg';
import { i1, i32, type Dim } from '@weft/ir-core';
import { joinParts, resultsOf, scalarRegion, splitParts, typesOf } from '../parts.ts';
import { Scalar } from '../scalar/scalar.ts';
import { checkAxes } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { iota } from './elementwise.ts';
import { ofOneShape } from './layout.ts';
import { sliceAxis } from './slicing.ts';

/**
 * Sorts tensors of one shape together, stably. `precedes` takes the elements of each tensor at two positions, and says
 * whether the first must come before the second.
 */
export function sort(
  operands: readonly Tensor[],
  axis: number,
  precedes: (first: Scalar[], second: Scalar[]) => Scalar,
): Tensor[] {
  const tensors = ofOneShape(operands);
  const [{ builder, shape }] = tensors;
  checkAxes(builder, [axis], shape);
  if (shape.includes(0) || shape[axis] === 1) return tensors;
  const [types, parts] = [typesOf(tensors), splitParts(tensors)];
  const signature = { parameters: parts.flatMap(({ type }) => [type, type]), results: [i1] };
  const region = scalarRegion(builder, linalgExt.yieldOp, signature, (scalars) => {
    const side = (which: number): Scalar[] => joinParts<Scalar>(Scalar, types, (at) => scalars[2 * at + which]);
    return [precedes(side(0), side(1))];
  });
  const fields = { outputs: parts.map(({ value }) => value), dimension: axis };
  return resultsOf(builder, linalgExt.sort.build(builder.host.ir, fields, { regions: [region] }), types, shape);
}

/** The `k` largest elements along the last axis, largest first, and their `i32` indices. Of equals, the earlier wins. */
export function topK(x: Tensor, k: Dim): [values: Tensor, indices: Tensor] {
  const { builder, shape } = x;
  const axis = x.rank - 1;
  checkAxes(builder, [axis], shape);
  const explain = (show: (sizes: Dim | readonly Dim[]) => string): string =>
    `the last axis of ${show(shape)} has no ${show(k)} largest elements`;
  builder.requireAtMost(0, k, explain);
  builder.requireAtMost(k, shape[axis], explain);
  const sorted = sort([x, iota(builder, shape, axis, i32)], axis, ([a], [b]) =>
    a.totalOrderKey().gt(b.totalOrderKey()),
  );
  return [sliceAxis(sorted[0], axis, 0, k), sliceAxis(sorted[1], axis, 0, k)];
}
