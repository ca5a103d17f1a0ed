// A ragged product is a dense one in which each group sees only its own part of the ragged axis, and zeros elsewhere.
import { chlo } from '@weft/dialect-stablehlo';
import { index } from '@weft/ir-core';
import { contract, generate, otherAxes, scan, type Tensor } from '@weft/tensor-builder';
import { elementTypeOf, lower, type Lowering } from '../lowering.ts';

/**
 * `x` for each group, along a new first axis. The leading axes of `sizes`, if it has any, are the axes `outer` of `x`.
 */
function byGroup(x: Tensor, ragged: number, outer: readonly number[], sizes: Tensor): Tensor {
  const { builder } = x;
  const last = sizes.rank - 1;
  const axes = last > 0 ? outer : [];
  const expected = [...axes.map((axis) => x.shape[axis]), sizes.shape[last]];
  builder.requireEqualShapes(sizes.shape, expected, (show) => {
    return `the group sizes of ${show(x.shape)} must have the shape ${show(expected)}, not ${show(sizes.shape)}`;
  });
  const ends = scan(sizes, last, (total, size) => total.add(size));
  return generate(builder, [sizes.shape[last], ...x.shape], ([group, ...position]) => {
    const at = [...axes.map((axis) => position[axis]), group];
    const [end, size] = [ends, sizes].map((each) => each.at(at).convert(index));
    const isInGroup = position[ragged].lt(end).and(position[ragged].ge(end.sub(size)));
    return isInGroup.select(x.at(position), 0);
  });
}

const shifted = (axes: readonly number[]): number[] => axes.map((axis) => axis + 1);

export const raggedDot: Lowering = lower(
  chlo.raggedDot,
  ({ lhs, rhs, group_sizes: sizes, ragged_dot_dimension_numbers: numbers }, { op }) => {
    const { lhs_batching_dimensions: lhsBatch, lhs_contracting_dimensions: lhsContracting } = numbers;
    const { rhs_batching_dimensions: rhsBatch, rhs_contracting_dimensions: rhsContracting } = numbers;
    const [ragged] = numbers.lhs_ragged_dimensions;
    const type = elementTypeOf(op.result);
    if (lhsBatch.includes(ragged))
      return contract(lhs, rhs, { lhsBatch, rhsBatch, lhsContracting, rhsContracting, type });

    const summed = lhsContracting.indexOf(ragged);
    if (summed >= 0) {
      const left = byGroup(lhs, ragged, [...lhsBatch, ...lhsContracting.slice(0, summed)], sizes);
      const right = byGroup(rhs, rhsContracting[summed], [...rhsBatch, ...rhsContracting.slice(0, summed)], sizes);
      return contract(left, right, {
        lhsBatch: [0, ...shifted(lhsBatch)],
        rhsBatch: [0, ...shifted(rhsBatch)],
        lhsContracting: shifted(lhsContracting),
        rhsContracting: shifted(rhsContracting),
        type,
      });
    }

    const earlier = otherAxes(ragged, [...lhsBatch, ...lhsContracting]);
    return contract(byGroup(lhs, ragged, [...lhsBatch, ...earlier], sizes), rhs, {
      lhsBatch: shifted(lhsBatch),
      rhsBatch,
      lhsContracting: [0, ...shifted(lhsContracting)],
      rhsContracting: [...numbers.rhs_group_dimensions, ...rhsContracting],
      type,
    });
  },
);
