// A product in which one axis of the left operand is cut into groups of unequal size, as in a mixture of experts.
import { defineOp } from '@weft/ir-core';
import { axisList, record } from './attributes.ts';
import { Constraints, INTEGER, rankOf } from './constraints.ts';

export const raggedDot = defineOp({
  name: 'chlo.ragged_dot',
  operands: { lhs: 'one', rhs: 'one', group_sizes: 'one' },
  attributes: {
    ragged_dot_dimension_numbers: record('chlo.ragged_dot', {
      lhs_batching_dimensions: axisList,
      rhs_batching_dimensions: axisList,
      lhs_contracting_dimensions: axisList,
      rhs_contracting_dimensions: axisList,
      lhs_ragged_dimensions: axisList,
      rhs_group_dimensions: axisList,
    }),
  },
  traits: ['pure'],
  verify({ lhs, rhs, group_sizes, ragged_dot_dimension_numbers: numbers }, op) {
    const check = new Constraints(op);
    const left = [...numbers.lhs_batching_dimensions, ...numbers.lhs_contracting_dimensions];
    const right = [...numbers.rhs_batching_dimensions, ...numbers.rhs_contracting_dimensions];
    const [ragged] = numbers.lhs_ragged_dimensions;
    check.elementIn('group_sizes', group_sizes, INTEGER);
    check.that(rankOf(group_sizes) > 0, 'group_sizes of rank 1 or more');
    check.count('lhs_ragged_dimensions', numbers.lhs_ragged_dimensions, 1);
    check.axis('the ragged dimension', ragged, rankOf(lhs));
    check.count('rhs_group_dimensions', numbers.rhs_group_dimensions, left.includes(ragged) ? 0 : 1);
    check.axes('lhs batching and contracting dimensions', left, rankOf(lhs));
    check.axes(
      'rhs batching, contracting and group dimensions',
      [...right, ...numbers.rhs_group_dimensions],
      rankOf(rhs),
    );
  },
});
