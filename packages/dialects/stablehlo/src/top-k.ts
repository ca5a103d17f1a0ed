// The k greatest or least elements along the last axis, which CHLO and MHLO write alike.
import { attr, defineOp, i32, type Op, type Value } from '@weft/ir-core';
import { Constraints, elementTypeOf, rankOf, shapeOf } from './constraints.ts';

export function topKOp(name: string): Op<{ readonly operand: Value; readonly k: number; readonly largest: boolean }> {
  return defineOp({
    name,
    operands: { operand: 'one' },
    attributes: { k: attr.integer, largest: attr.withDefault(attr.boolean, true) },
    results: 2,
    traits: ['pure'],
    format: [
      '`(` $operand `,` `k` `=` $k [ `,` `largest` `=` $largest ] `)` attr-dict `:` type($operand) `->`',
      {
        parse: (parser, state) => (state.resultTypes = parser.resultTypes()),
        print: (printer, _, op) => printer.token(`(${op.results.map(({ type }) => type.text).join(', ')})`),
      },
    ],
    verify({ operand, k }, op) {
      const check = new Constraints(op);
      check.that(rankOf(operand) > 0 && k >= 0, 'an operand of rank 1 or more, and a k that is not negative');
      const shape = shapeOf(operand).with(-1, k);
      check.fitsIn('k', shape, shapeOf(operand));
      check.result(shape, elementTypeOf(operand));
      check.result(shape, i32, 1);
    },
  });
}
