// Comparing elements, and choosing between them.
import { defineOp, functionType, i1 } from '@weft/ir-core';
import { comparisonAttributes } from './attributes.ts';
import { classOf, Constraints, elementTypeOf, rankOf, shapeOf, type ElementClass } from './constraints.ts';

const COMPARE_TYPES: Record<ElementClass, readonly string[]> = {
  boolean: ['UNSIGNED'],
  'signed integer': ['SIGNED'],
  'unsigned integer': ['UNSIGNED'],
  'floating-point': ['FLOAT', 'TOTALORDER'],
  complex: ['FLOAT'],
};

export const compare = defineOp({
  name: 'stablehlo.compare',
  operands: { lhs: 'one', rhs: 'one' },
  attributes: comparisonAttributes('stablehlo'),
  traits: ['pure'],
  format: '$comparison_direction `,` $lhs `,` $rhs [ `,` $compare_type ] attr-dict `:` function-type',
  verify({ lhs, rhs, compare_type }, op) {
    const check = new Constraints(op);
    check.sameTypes('operands', [lhs, rhs]);
    check.result(shapeOf(lhs), i1);
    const elementClass = classOf(elementTypeOf(lhs));
    if (!elementClass || compare_type === 'NOTYPE' || COMPARE_TYPES[elementClass].includes(compare_type)) return;
    check.fail(`compares ${elementClass} values as ${COMPARE_TYPES[elementClass].join(' or ')}, not ${compare_type}`);
  },
});

export const select = defineOp({
  name: 'stablehlo.select',
  operands: { pred: 'one', on_true: 'one', on_false: 'one' },
  traits: ['pure'],
  format: [
    '$pred `,` $on_true `,` $on_false attr-dict `:`',
    {
      parse(parser, state) {
        const { pred, on_true, on_false } = state.fields;
        const operands = [pred, on_true, on_false].filter((value) => value !== undefined);
        if (parser.peek('(')) state.resultTypes = parser.signature(operands);
        else {
          parser.typesOf(operands.slice(0, 1));
          parser.expect(',');
          const [start, type] = [parser.mark(), parser.type()];
          for (const operand of operands.slice(1)) parser.checkType(operand, type, start);
          state.resultTypes = [type];
        }
      },
      print(printer, { pred, on_true, on_false }, { result: { type } }) {
        if (on_true.type === type && on_false.type === type) printer.typesOf([pred, on_true]);
        else printer.token(functionType([pred.type, on_true.type, on_false.type], [type]).text);
      },
    },
  ],
  verify({ pred, on_true, on_false }, op) {
    const check = new Constraints(op);
    check.elementIn('pred', pred, ['boolean']);
    if (rankOf(pred) > 0) check.sameShapes('pred and on_true', [pred, on_true]);
    check.sameTypes('on_true, on_false and a result', [on_true, on_false, op.result]);
  },
});

export const clamp = defineOp({
  name: 'stablehlo.clamp',
  operands: { min: 'one', operand: 'one', max: 'one' },
  traits: ['pure'],
  format: '$min `,` $operand `,` $max attr-dict `:` same-type',
  verify({ min, operand, max }, op) {
    const check = new Constraints(op);
    check.sameElements('min, operand and max', [min, operand, max]);
    check.sameShapes('an operand and bounds', [operand, ...[min, max].filter((bound) => rankOf(bound) > 0)]);
    check.result(shapeOf(operand), elementTypeOf(operand));
  },
});
