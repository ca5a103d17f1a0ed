import { describe, expect, it } from 'vitest';
import { add, inProcedure, negate, read } from '../test/toy-dialect.ts';
import { Builder, eliminateCommonSubexpressions, pattern, print, removeDeadCode, removeDeadSymbols } from './index.ts';
import { capturedValues, rewriteGreedily, symbolNameOf, verify, type Operation } from './index.ts';

/** The statements of a procedure after `change`. */
function after(change: (module: Operation) => void, ...lines: string[]): string[] {
  const module = read(inProcedure(...lines));
  change(module);
  verify(module);
  return print(module).split(/\n */).slice(3, -3);
}

const doubleNegation = pattern(negate, ({ operand }) => {
  const inner = negate.match(operand);
  return inner && [inner.operand];
});

const negatedSum = pattern(negate, ({ operand }, _, builder) => {
  const sum = add.match(operand);
  if (!sum) return undefined;
  const [lhs, rhs] = [sum.lhs, sum.rhs].map((term) => negate.build(builder, { operand: term }).result);
  return add.build(builder, { lhs, rhs }).results;
});

describe('greedy rewriting', () => {
  it('goes on to the ops that a pattern makes, and erases those that it leaves dead', () => {
    const lines = ['%0 = toy.negate %x : i32', '%1 = toy.add %0, %0 : i32', '%2 = toy.negate %1 : i32'];
    expect(
      after((module) => rewriteGreedily(module, [doubleNegation, negatedSum]), ...lines, 'toy.done %2 : i32'),
    ).toEqual(['%0 = toy.add %arg0, %arg0 : i32', 'toy.done %0 : i32']);
  });

  it('folds a long chain', () => {
    const chain = Array.from({ length: 20_000 }, (_, at) => `%${at + 1} = toy.add %${at}, %0 : i32`);
    expect(after(rewriteGreedily, '%0 = toy.constant 1 : i32', ...chain, 'toy.done %20000 : i32')).toEqual([
      '%0 = toy.constant 20001 : i32',
      'toy.done %0 : i32',
    ]);
  });
});

it.each([rewriteGreedily, removeDeadCode])('%o erases dead regions and what they capture, but no effect', (clean) => {
  const lines = [
    '%0 = toy.negate %x : i32',
    '%1 = toy.scope { %2 = toy.negate %0 : i32  toy.done %2 : i32 } : i32',
    '%3 = toy.scope { %4 = toy.negate %0 : i32  toy.send(%x)  toy.done } : i32',
    'toy.done',
  ];
  expect(after(clean, ...lines)).toEqual(['%0 = toy.scope {', 'toy.send(%arg0)', 'toy.done', '} : i32', 'toy.done']);
});

describe('common subexpressions', () => {
  const scope = (value: string): string => `toy.scope { %9 = toy.negate ${value} : i32  toy.done %9 : i32 } : i32`;
  const holding = (values: string): string => `toy.negate %x {w = dense<${values}> : tensor<2xf32>} : i32`;

  it.each([
    [true, 'toy.add %x, %y : i32', 'toy.add %y, %x : i32'],
    [false, 'toy.constant 1 : i32', 'toy.constant 2 : i32'],
    [false, 'toy.allocate() : i32', 'toy.allocate() : i32'],
    [true, scope('%x'), scope('%x')],
    [false, scope('%x'), scope('%y')],
    [true, holding('[1.0, 0.0]'), holding('[1.0, 0.0]')],
    [false, holding('[1.0, 0.0]'), holding('[1.0, -0.0]')],
  ])('are merged (%s) in %s and %s', (isMerged, first, second) => {
    const lines = ['%y = toy.constant 7 : i32', `%a = ${first}`, `%b = ${second}`, 'toy.done %a, %b : i32, i32'];
    const [a, b] =
      after(eliminateCommonSubexpressions, ...lines)
        .at(-1)
        ?.match(/%\d+/g) ?? [];
    expect(a === b).toBe(isMerged);
  });

  it('are taken from enclosing blocks only, and never for a constant', () => {
    const lines = after(
      eliminateCommonSubexpressions,
      '%0 = toy.negate %x : i32',
      '%1 = toy.constant 1 : i32',
      '%2 = toy.scope { %3 = toy.negate %x : i32  %4 = toy.constant 1 : i32  %5 = toy.add %3, %3 : i32 toy.done } : i32',
      '%6 = toy.add %0, %0 : i32',
      'toy.done',
    );
    const count = (name: string): number => lines.filter((line) => line.includes(name)).length;
    expect(['negate', 'constant', 'add'].map(count)).toEqual([1, 2, 2]);
  });
});

it('clones a region with values of its own, and with the captured ones mapped', () => {
  const text = inProcedure(
    '%0 = toy.constant 1 : i32',
    '%1 = toy.scope { %2 = toy.add %0, %x : i32  toy.done %2 : i32 } : i32',
    'toy.done',
  );
  const [{ body }] = read(text).body.operations;
  const [[one, scope], [x]] = [body.operations, body.arguments];
  const copy = Builder.before(scope).clone(scope, new Map([[one.result, x]]));
  expect(capturedValues(copy).map((value) => value === x)).toEqual([true]);
  expect(copy.body.terminator.operands[0].definingOp === copy.body.first).toBe(true);
  expect(() => one.erase()).toThrow('toy.constant is erased while still in use');
  scope.erase();
  expect([one.result.isUsed, x.uses.length]).toEqual([false, 2]);
});

it('removes the private symbols that nothing public leads to, cycles too', () => {
  const sender = (name: string, to: string): string => `toy.procedure ${name} { toy.send() to ${to}  toy.done }`;
  const module = read(
    [sender('private @b', '@b'), sender('private @a', '@b'), sender('@main', '@a'), sender('private @c', '@c')].join(
      '',
    ),
  );
  removeDeadSymbols(module);
  expect(module.body.operations.map(symbolNameOf)).toEqual(['b', 'a', 'main']);
});
