// The ops between real numbers and quantised ones.
import { defineOp } from '@weft/ir-core';
import { Constraints, elementTypeOf, shapeOf } from './constraints.ts';
import { quantisationOf } from './quantised-type.ts';

/** From floats, or from codes with other parameters. */
export const uniformQuantize = defineOp({
  name: 'stablehlo.uniform_quantize',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` same-type',
  verify({ operand }, op) {
    const check = new Constraints(op);
    const { expressed } = check.quantised('a result', op.result);
    if (quantisationOf(operand.type)) check.quantised('an operand', operand);
    else check.that(elementTypeOf(operand) === expressed, `an operand of ${expressed.text}, or a quantised one`);
    check.sameShapes('an operand and a result', [operand, op.result]);
  },
});

export const uniformDequantize = defineOp({
  name: 'stablehlo.uniform_dequantize',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` same-type',
  verify({ operand }, op) {
    const check = new Constraints(op);
    check.result(shapeOf(operand), check.quantised('an operand', operand).expressed);
  },
});
