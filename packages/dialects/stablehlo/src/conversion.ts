// The ops that change an element's type or precision.
import { attr, complexType, defineOp, i32 } from '@weft/ir-core';
import { bitWidth, Constraints, elementTypeOf, shapeOf } from './constraints.ts';

export const convert = defineOp({
  name: 'stablehlo.convert',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` same-type',
  verify({ operand }, op) {
    new Constraints(op).sameShapes('an operand and a result', [operand, op.result]);
  },
});

export const bitcastConvert = defineOp({
  name: 'stablehlo.bitcast_convert',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` function-type',
  verify({ operand }, op) {
    const check = new Constraints(op);
    const [from, to] = [operand, op.result].map(elementTypeOf);
    check.that((from.kind === 'complex') === (to.kind === 'complex'), 'both types to be complex, or neither');
    const ratio = bitWidth(from) / bitWidth(to);
    if (ratio === 1) check.result(shapeOf(operand), to);
    if (ratio > 1) check.result([...shapeOf(operand), ratio], to);
    if (ratio < 1) check.shape('an operand', operand, [...shapeOf(op.result), Math.round(1 / ratio)]);
  },
});

export const complex = defineOp({
  name: 'stablehlo.complex',
  operands: { lhs: 'one', rhs: 'one' },
  traits: ['pure'],
  format: [
    '$lhs `,` $rhs attr-dict `:`',
    {
      parse(parser, state) {
        const operands = [state.fields.lhs, state.fields.rhs].filter((value) => value !== undefined);
        state.resultTypes = parser.peek('(') ? parser.signature(operands) : [parser.type()];
      },
      print: (printer, _, op) => printer.typesOf(op.results),
    },
  ],
  verify({ lhs, rhs }, op) {
    const check = new Constraints(op);
    check.sameTypes('operands', [lhs, rhs]);
    check.that(['f32', 'f64'].includes(elementTypeOf(lhs).text), `parts of f32 or f64, but has ${lhs.type.text}`);
    check.result(shapeOf(lhs), complexType(elementTypeOf(lhs)));
  },
});

export const reducePrecision = defineOp({
  name: 'stablehlo.reduce_precision',
  operands: { operand: 'one' },
  attributes: { exponent_bits: attr.integerOf(i32), mantissa_bits: attr.integerOf(i32) },
  traits: ['pure'],
  format: [
    '$operand `,` `format` `=`',
    {
      attributes: ['exponent_bits', 'mantissa_bits'],
      parse(parser, { fields }) {
        const start = parser.mark();
        const bits = /^e(\d+)m(\d+)$/.exec(parser.word()) ?? parser.fail('expected a format such as e5m10', start);
        [fields.exponent_bits, fields.mantissa_bits] = [+bits[1], +bits[2]];
      },
      print: (printer, { exponent_bits, mantissa_bits }) => printer.token(`e${exponent_bits}m${mantissa_bits}`),
    },
    'attr-dict `:` same-type',
  ],
  verify({ operand, exponent_bits, mantissa_bits }, op) {
    const check = new Constraints(op);
    check.elementIn('an operand', operand, ['floating-point']);
    check.sameTypes('an operand and a result', [operand, op.result]);
    check.that(exponent_bits >= 1 && mantissa_bits >= 0, 'at least 1 exponent bit and 0 mantissa bits');
  },
});
