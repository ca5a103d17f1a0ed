// Writing at computed positions.
import { scatter as scatterOp, weftYield } from '@weft/dialect-linalg';
import { index, type Dim } from '@weft/ir-core';
import { asIndex } from '../element-access.ts';
import { asDestination } from '../materialise.ts';
import { checkTypes, resultsOf, scalarRegion, splitParts, typesOf } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkAxes, checkPerAxis } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { ofOneShape } from './layout.ts';

/**
 * Combines each element of `updates`, in row-major order, into the element of `targets` that `locate` gives for its
 * position. An update that lands out of bounds is dropped. Two updates that differ along any of `parallelAxes` must never
 * land on one element.
 */
export function scatter(
  targets: readonly Tensor[],
  updates: readonly Tensor[],
  locate: (position: Scalar[]) => readonly (Scalar | Dim)[],
  combine: (old: Scalar[], updates: Scalar[]) => readonly Scalar[],
  parallelAxes: readonly number[] = [],
): Tensor[] {
  const [{ builder }] = targets;
  const types = typesOf(targets);
  checkTypes(builder, 'the updates', updates, types);
  const [to, from] = [ofOneShape(targets), ofOneShape(updates)];
  const [{ shape }] = to;
  checkAxes(builder, parallelAxes, from[0].shape);
  if (shape.includes(0) || from[0].shape.includes(0)) return to;

  const indices = { parameters: from[0].shape.map(() => index), results: shape.map(() => index) };
  const regions = [
    scalarRegion(builder, weftYield, indices, (position) => {
      const located = locate(position);
      checkPerAxis(builder, shape, { indices: located });
      return located.map((at) => asIndex(builder, at));
    }),
    scalarRegion(builder, weftYield, { parameters: [...types, ...types], results: types }, (scalars) =>
      combine(scalars.slice(0, types.length), scalars.slice(types.length)),
    ),
  ];
  const fields = {
    updates: splitParts(from).map(({ value }) => value),
    outputs: splitParts(to).map(asDestination),
    parallel_axes: parallelAxes,
  };
  return resultsOf(builder, scatterOp.build(builder.host.ir, fields, { regions }), types, shape);
}
