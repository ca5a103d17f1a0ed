import { expect, it } from 'vitest';
import { inProcedure, read, refusal } from '../test/toy-dialect.ts';
import { verify } from './verifier.ts';

it.each([
  ['%0 = "toy.add"(%x) : (i32) -> i32', "3:6: error: 'toy.add' takes the operands (lhs, rhs), but has 1"],
  ['"toy.add"(%x, %x) : (i32, i32) -> ()', 'must have 1 result, but has 0'],
  ['%0 = "toy.scope"() : () -> i32', 'must have 1 region, but has 0'],
  ['%0 = "toy.constant"() : () -> i32', "needs the attribute 'value'"],
  ['%0 = "toy.constant"() {value = "1"} : () -> i32', "attribute 'value' must be an integer"],
  ['"toy.send"(%x) : (i32) -> ()', "needs 'operandSegmentSizes' for 2 groups"],
  ['"toy.send"(%x, %x) {operandSegmentSizes = array<i32: 0, 2>} : (i32, i32) -> ()', 'operands (values..., after?)'],
  ['%0 = toy.constant 1 : i8\n%1 = toy.add %x, %0 : (i32, i8) -> i8', "4:6: error: 'toy.add' needs operands of one"],
  ['toy.done', "3:1: error: 'toy.done' must be the last operation in its block"],
  ['%0 = toy.scope { toy.send() } : i32', '3:6: error: a block must end in a terminator'],
  ['toy.send() to @nobody', "3:1: error: 'toy.send' sends to @nobody, which is missing"],
])('refuses %s', (line, message) => {
  expect(refusal(inProcedure(line, 'toy.done'))).toContain(message);
});

it('refuses two symbols of one name, at the second', () => {
  expect(refusal(`${inProcedure('toy.done')}\n${inProcedure('toy.done')}`)).toContain(
    "5:1: error: 'toy.procedure' defines @main, which is already defined",
  );
});

it('names the line of the exporting program', () => {
  expect(refusal(inProcedure('toy.send() to @nobody loc("net.py":12:3)', 'toy.done'))).toMatch(
    /\nnote: from net.py:12$/,
  );
});

it('finds a use that a pass has moved before its definition, or out of its region', () => {
  const text = inProcedure(
    '%0 = toy.scope { %1 = toy.negate %x : i32  toy.done %1 : i32 } : i32',
    '%2 = toy.negate %0 : i32',
    'toy.done',
  );
  const [moved, escaped] = [read(text), read(text)].map((module) => module.body.operations[0]);
  moved.body.insert(moved.body.operations[1], moved.body.first);
  expect(() => verify(moved)).toThrow("'toy.negate' uses operand 0 where it is not defined");
  const [scope, user] = escaped.body.operations;
  user.uses[0].set(scope.body.operations[0].result);
  expect(() => verify(escaped)).toThrow("'toy.negate' uses operand 0 where it is not defined");
});
