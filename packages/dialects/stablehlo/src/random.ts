// Random bits from an explicit state, and random numbers from a hidden one.
import { defineOp } from '@weft/ir-core';
import { enumeration, rngAlgorithm } from './attributes.ts';
import { Constraints, elementTypeOf, INTEGER, rankOf, shapeOf } from './constraints.ts';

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

/** `a` and `b` are the bounds of a uniform distribution, or the mean and the deviation of a normal one. */
export const rng = defineOp({
  name: 'stablehlo.rng',
  operands: { a: 'one', b: 'one', shape: 'one' },
  attributes: { rng_distribution: enumeration('rng_distribution', ['UNIFORM', 'NORMAL']) },
  format: '$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution attr-dict `:` function-type',
  verify({ a, b, shape, rng_distribution }, op) {
    const check = new Constraints(op);
    check.elementIn(
      'a',
      a,
      rng_distribution === 'NORMAL' ? ['floating-point'] : ['boolean', ...INTEGER, 'floating-point'],
    );
    check.sameElements('a, b and a result', [a, b, op.result]);
    for (const parameter of [a, b]) check.shape('a and b', parameter, []);
    check.integerTensor('a shape', shape, [rankOf(op.result)]);
  },
});
