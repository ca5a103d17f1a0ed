// Integer arithmetic and checks. A register holds an i1 as 0 or 1, and any wider integer as a signed number.

import { arith, cfAssert, weftAssert } from '@weft/dialect-standard';
import { i1, isScalar } from '@weft/ir-core';
import type { OpDefinition, Operation, Type, Value } from '@weft/ir-core';
import type { BinaryOperator, NumberRegister } from '@weft/module-format';
import type { Rule, Rules, Translation } from './translation.ts';

/** How an op reads its operands' bits. With `any`, it gives the same bits either way. */
type Reading = 'signed' | 'unsigned' | 'any';

function widthOf(type: Type): number {
  if (!isScalar(type)) throw new Error(`${type.text} is not a scalar`);
  return type.width;
}

function operand(translation: Translation, value: Value, reading: Reading): NumberRegister {
  const held: Reading = value.type === i1 ? 'unsigned' : 'signed';
  const register = translation.number(value);
  if (reading === 'any' || reading === held) return register;
  return translation.builder.wrap(register, widthOf(value.type), reading === 'signed');
}

/** Cuts an exact result down to the width of its type. */
export function wrapTo(translation: Translation, register: NumberRegister, type: Type): NumberRegister {
  return translation.builder.wrap(register, widthOf(type), type !== i1);
}

/** A rule for an op with one scalar result. On whole tensors, such an op belongs in a dispatch. */
export function scalarRule(compute: (op: Operation, translation: Translation) => NumberRegister): Rule {
  return (op, translation) => {
    if (op.result.type.kind === 'tensor') translation.refuse(op, `${op.name} on tensors`);
    else translation.bind(op.result, { numbers: [compute(op, translation)] });
  };
}

function binary(operator: BinaryOperator, reading: Reading, rightReading = reading): Rule {
  return scalarRule(({ operands: [left, right], result: { type } }, translation) => {
    const operands = [operand(translation, left, reading), operand(translation, right, rightReading)] as const;
    const exact = translation.builder.binary(operator, ...operands);
    // Sizes and indices don't overflow, and they are nearly all that the host computes.
    return type.kind === 'index' && rightReading !== 'unsigned' ? exact : wrapTo(translation, exact, type);
  });
}

function cast(reading: Reading): Rule {
  return scalarRule(({ operands: [source], result }, translation) =>
    wrapTo(translation, operand(translation, source, reading), result.type),
  );
}

const compare = scalarRule((op, translation) => {
  const { predicate, lhs, rhs } = arith.cmpi.read(op);
  const { builder } = translation;
  if (predicate === 'eq' || predicate === 'ne') {
    return builder.binary(predicate, translation.number(lhs), translation.number(rhs));
  }
  const [sign, direction, strictness] = predicate;
  const [left, right] = [lhs, rhs].map((value) => operand(translation, value, sign === 's' ? 'signed' : 'unsigned'));
  const operator = strictness === 't' ? 'lt' : 'le';
  return direction === 'l' ? builder.binary(operator, left, right) : builder.binary(operator, right, left);
});

const select = scalarRule((op, translation) => {
  const [condition, ifTrue, ifFalse] = translation.numbers(op.operands);
  return translation.builder.select(condition, ifTrue, ifFalse);
});

function check(definition: OpDefinition, messageOf: (op: Operation) => string): Rules[number] {
  const rule: Rule = (op, translation) => {
    const [condition, ...values] = translation.numbers(op.operands);
    translation.builder.emit({ op: 'assert', condition, message: messageOf(op), values });
  };
  return [definition, rule];
}

export const integerRules: Rules = [
  [arith.addi, binary('add', 'any')],
  [arith.subi, binary('sub', 'any')],
  [arith.muli, binary('mul', 'any')],
  [arith.divsi, binary('div', 'signed')],
  [arith.divui, binary('div', 'unsigned')],
  [arith.floordivsi, binary('floordiv', 'signed')],
  [arith.remsi, binary('rem', 'signed')],
  [arith.remui, binary('rem', 'unsigned')],
  [arith.minsi, binary('min', 'signed')],
  [arith.maxsi, binary('max', 'signed')],
  [arith.minui, binary('min', 'unsigned')],
  [arith.maxui, binary('max', 'unsigned')],
  [arith.andi, binary('and', 'any')],
  [arith.ori, binary('or', 'any')],
  [arith.xori, binary('xor', 'any')],
  [arith.shli, binary('shl', 'any', 'unsigned')],
  [arith.shrsi, binary('shr', 'signed', 'unsigned')],
  [arith.shrui, binary('shr', 'unsigned')],
  [arith.extsi, cast('signed')],
  [arith.extui, cast('unsigned')],
  [arith.trunci, cast('any')],
  [arith.indexCast, cast('signed')],
  [arith.indexCastui, cast('unsigned')],
  [arith.cmpi, compare],
  [arith.select, select],
  check(cfAssert, (op) => cfAssert.read(op).msg),
  check(weftAssert, (op) => weftAssert.read(op).message),
];
