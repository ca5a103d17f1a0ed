// The families of elementwise ops, which StableHLO and CHLO write with different type syntax.
import { defineOp, i1, type Op, type Type, type Value } from '@weft/ir-core';
import { Constraints, elementTypeOf, shapeOf, type ElementClass } from './constraints.ts';

/** The definition of an elementwise op with one operand. */
export type UnaryOp = Op<{ readonly operand: Value }>;
/** The definition of an elementwise op with two operands. */
export type BinaryOp = Op<{ readonly lhs: Value; readonly rhs: Value }>;

export const toReal = (element: Type): Type => (element.kind === 'complex' ? element.element : element);
export const toBoolean = (): Type => i1;

const isChlo = (name: string): boolean => name.startsWith('chlo.');

export function unary(name: string, classes: readonly ElementClass[], gives = (element: Type) => element): UnaryOp {
  return defineOp({
    name,
    operands: { operand: 'one' },
    traits: ['pure'],
    format: ['$operand attr-dict `:`', isChlo(name) ? 'type($operand) `->` type(results)' : 'same-type'],
    verify({ operand }, op) {
      const check = new Constraints(op);
      check.elementIn('an operand', operand, classes);
      check.result(shapeOf(operand), gives(elementTypeOf(operand)));
    },
  });
}

export function binary(name: string, classes: readonly ElementClass[]): BinaryOp {
  return defineOp({
    name,
    operands: { lhs: 'one', rhs: 'one' },
    traits: ['pure'],
    format: [
      '$lhs `,` $rhs attr-dict `:`',
      isChlo(name) ? 'type($lhs) `,` type($rhs) `->` type(results)' : 'same-type',
    ],
    infer: ({ lhs }) => [lhs.type],
    verify({ lhs, rhs }, op) {
      const check = new Constraints(op);
      check.elementIn('operands', lhs, classes);
      check.sameTypes('operands and a result', [lhs, rhs, op.result]);
    },
  });
}
