// CHLO's forms of the elementwise ops, which broadcast their operands as NumPy does.
import {
  defineOp,
  i1,
  complexType,
  type Op,
  type OpDefinition,
  type Operation,
  type Type,
  type Value,
} from '@weft/ir-core';
import * as arithmetic from './arithmetic.ts';
import { comparisonAttributes, optionalIntegers } from './attributes.ts';
import { nextAfter, polygamma, zeta } from './chlo.ts';
import { Constraints, elementTypeOf, rankOf, shapeOf } from './constraints.ts';
import type { BinaryOp } from './families.ts';

interface BroadcastingFields {
  readonly lhs: Value;
  readonly rhs: Value;
  /** Where the axes of the operand of lower rank go. By default, they are the last. */
  readonly broadcast_dimensions: readonly number[] | undefined;
}

const FORMAT = '$lhs `,` $rhs attr-dict `:` function-type';

function checkBroadcasting(
  { lhs, rhs, broadcast_dimensions: axes }: BroadcastingFields,
  op: Operation,
  element: Type,
): undefined {
  const check = new Constraints(op);
  const [low, high] = [lhs, rhs].map(rankOf).sort((a, b) => a - b);
  check.sameElements('operands', [lhs, rhs]);
  check.count('broadcast_dimensions', axes, low);
  check.axes('broadcast_dimensions', axes ?? [], high);
  check.that(rankOf(op.result) === high, `a result of rank ${high}`);
  check.result(shapeOf(op.result), element);
}

function broadcasting(name: string, gives = (element: Type) => element): Op<BroadcastingFields, never> {
  return defineOp({
    name: `chlo.broadcast_${name}`,
    operands: { lhs: 'one', rhs: 'one' },
    attributes: { broadcast_dimensions: optionalIntegers },
    traits: ['pure'],
    format: FORMAT,
    verify: (fields, op) => checkBroadcasting(fields, op, gives(elementTypeOf(fields.lhs))),
  });
}

const { add, and, atan2, divide, maximum, minimum, multiply, or, power, remainder, subtract, xor } = arithmetic;
const { shiftLeft, shiftRightArithmetic, shiftRightLogical } = arithmetic;

/** The broadcasting form of each binary op that has one. */
export const forms: ReadonlyMap<BinaryOp, Op<BroadcastingFields, never>> = new Map(
  [
    [add, subtract, multiply, divide, remainder, power, maximum, minimum, atan2, nextAfter, polygamma, zeta],
    [and, or, xor, shiftLeft, shiftRightArithmetic, shiftRightLogical],
  ]
    .flat()
    .map((op) => [op, broadcasting(op.name.split('.')[1])]),
);

export const complex = broadcasting('complex', complexType);

export const compare = defineOp({
  name: 'chlo.broadcast_compare',
  operands: { lhs: 'one', rhs: 'one' },
  attributes: {
    broadcast_dimensions: optionalIntegers,
    ...comparisonAttributes('chlo'),
  },
  traits: ['pure'],
  format: FORMAT,
  verify: (fields, op) => checkBroadcasting(fields, op, i1),
});

export const select = defineOp({
  name: 'chlo.broadcast_select',
  operands: { pred: 'one', on_true: 'one', on_false: 'one' },
  traits: ['pure'],
  format: '$pred `,` $on_true `,` $on_false attr-dict `:` function-type',
  verify({ pred, on_true, on_false }, op) {
    const check = new Constraints(op);
    check.elementIn('pred', pred, ['boolean']);
    check.sameElements('on_true, on_false and a result', [on_true, on_false, op.result]);
  },
});

export const ops: readonly OpDefinition[] = [...forms.values(), complex, compare, select];
