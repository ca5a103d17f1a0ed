// Values that are no tensors: tuples, the tokens that order side effects, and the futures of asynchronous ops.
import { typesOf } from '@weft/dialect-standard';
import { attr, defineOp, i32, tupleType } from '@weft/ir-core';
import { Constraints } from './constraints.ts';
import { contentsOf, TOKEN } from './tuple-types.ts';

export const tuple = defineOp({
  name: 'stablehlo.tuple',
  operands: { values: 'many' },
  traits: ['pure'],
  format: '$values attr-dict `:` type(results)',
  infer: ({ values }) => [tupleType(typesOf(values))],
  verify({ values }, op) {
    new Constraints(op).types('a result', op.results, [tupleType(typesOf(values))]);
  },
});

export const getTupleElement = defineOp({
  name: 'stablehlo.get_tuple_element',
  operands: { operand: 'one' },
  attributes: { index: attr.integerOf(i32) },
  traits: ['pure'],
  format: '$operand `[` $index `]` attr-dict `:` function-type',
  verify({ operand: { type }, index }, op) {
    if (type.kind !== 'tuple' || !(index in type.elements)) return `can't take element ${index} of ${type.text}`;
    new Constraints(op).types('a result', op.results, [type.elements[index]]);
    return undefined;
  },
});

export const afterAll = defineOp({
  name: 'stablehlo.after_all',
  operands: { inputs: 'many' },
  traits: ['pure'],
  format: '$inputs attr-dict `:` same-type',
  verify: ({ inputs }, op) =>
    [...inputs, op.result].some(({ type }) => type !== TOKEN) && 'takes and gives only tokens',
});

export const createToken = defineOp({
  name: 'stablehlo.create_token',
  traits: ['pure'],
  format: 'attr-dict `:` type(results)',
  verify: (_, op) => op.result.type !== TOKEN && 'must give a token',
});

/** Its region takes the operands, or uses them directly. */
export const asyncStart = defineOp({
  name: 'stablehlo.async_start',
  operands: { operands: 'many' },
  regions: 1,
  verify({ operands }, op) {
    const inputs = op.body.arguments.length > 0 ? typesOf(operands) : [];
    const outputs = contentsOf(op.result.type);
    if (!outputs) return 'must give a future';
    new Constraints(op).region('a body', op.regions[0], inputs, outputs);
    return undefined;
  },
});

export const asyncDone = defineOp({
  name: 'stablehlo.async_done',
  operands: { operand: 'one' },
  results: 'many',
  verify({ operand }, op) {
    const check = new Constraints(op);
    check.types('results', op.results, contentsOf(operand.type) ?? check.fail('needs a future'));
  },
});
