// A loop over the slices of tensors, which carries values from each slice to the next.
import { typesOf } from '@weft/dialect-standard';
import { attr, defineOp, tensorType, type Type, type Value } from '@weft/ir-core';
import { falseByDefault } from './attributes.ts';
import { Constraints, elementTypeOf, rankOf, shapeOf } from './constraints.ts';

/** The body takes slices of the inputs and the carried values. It gives slices of the outputs, and the next values. */
export const scan = defineOp({
  name: 'chlo.scan',
  operands: { inputs: 'many', inits: 'many' },
  attributes: { dimension: attr.integer, scan_dim_size: attr.optional(attr.integer), is_reverse: falseByDefault },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: '`(` $inputs `)` `inits` `(` $inits `)` `dimension` `=` $dimension attributes-dict regions `:` function-type',
  verify({ inputs, inits, dimension, scan_dim_size }, op) {
    const check = new Constraints(op);
    const outputCount = op.results.length - inits.length;
    check.that(outputCount >= 0, 'a result for each of its inits');
    check.that(inputs.length > 0 || scan_dim_size !== undefined, 'an input, or scan_dim_size');
    const sliceType = (value: Value): Type => {
      check.axis('dimension', dimension, rankOf(value));
      return tensorType(shapeOf(value).toSpliced(dimension, 1), elementTypeOf(value));
    };
    const [given, made] = [inputs, op.results.slice(0, outputCount)].map((values) => values.map(sliceType));
    check.region('a body', op.regions[0], [...given, ...typesOf(inits)], [...made, ...typesOf(inits)]);
  },
});
