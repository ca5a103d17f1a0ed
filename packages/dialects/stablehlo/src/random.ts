// Random bits from an explicit state.
import { defineOp } from '@weft/ir-core';
import { rngAlgorithm } from './attributes.ts';
import { Constraints, elementTypeOf, INTEGER, shapeOf } from './constraints.ts';

export const rngBitGenerator = defineOp({
  name: 'stablehlo.rng_bit_generator',
  operands: { initial_state: 'one' },
  attributes: { rng_algorithm: rngAlgorithm },
  results: 2,
  traits: ['pure'],
  format: '$initial_state `,` `algorithm` `=` $rng_algorithm attr-dict `:` function-type',
  verify({ initial_state }, op) {
    const check = new Constraints(op);
    check.elementIn('initial_state', initial_state, INTEGER);
    check.result(shapeOf(initial_state), elementTypeOf(initial_state));
    check.elementIn('an output', op.results[1], [...INTEGER, 'floating-point']);
    check.that(op.results[1].tensorType.isStatic, 'an output of static shape');
  },
});
