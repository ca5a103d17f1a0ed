// Run-time checks, made on the host.
import { attr, defineOp, i1 } from '@weft/ir-core';
import { verifyIndices, verifyTypes } from './type-rules.ts';

/** Fails the call with `msg`, unless the condition holds. */
export const cfAssert = defineOp({
  name: 'cf.assert',
  operands: { condition: 'one' },
  attributes: { msg: attr.string },
  results: 0,
  format: '$condition `,` $msg attr-dict',
  verify: ({ condition }) => verifyTypes('a condition', [condition], [i1]),
});

/** Like `cf.assert`, but `{0}`, `{1}` and so on in the message stand for `values`. */
export const weftAssert = defineOp({
  name: 'weft.assert',
  operands: { condition: 'one', values: 'many' },
  attributes: { message: attr.string },
  results: 0,
  verify: ({ condition, values }) =>
    verifyTypes('a condition', [condition], [i1]) ?? verifyIndices('message', values, values.length),
});
