import { expect, it } from 'vitest';
import { read } from '../../test/toy-dialect.ts';
import { Block, Builder, defineOp, index } from '../index.ts';
import * as dims from './dim.ts';
import { ShapeAnalysis, type SymbolSource } from './shape-analysis.ts';

it('follows sizes back to their sources, along chains too long for the call stack', () => {
  const T = 'tensor<?x3x?xf32>';
  const chain = Array.from({ length: 20_000 }, (_, at) => `%${at + 1} = toy.negate %${at} : ${T}`);
  const [{ body }] = read(`toy.procedure @main {
    ^bb0(%n: index, %other: tensor<?xf32>):
      %one = toy.constant 1 : index
      %more = toy.add %n, %one : index
      %0 = toy.allocate(%more, %one) : ${T}
      ${chain.join('\n')}
      toy.done %20000 : ${T}
    }`).body.operations;

  const shapes = new ShapeAnalysis();
  const [rows, ...rest] = shapes.shapeOf(body.terminator.operands[0]);
  expect(rest).toEqual([3, 1]);
  expect(dims.sub(rows, shapes.integerOf(body.arguments[0]))).toBe(1);

  const [size] = shapes.shapeOf(body.arguments[1]);
  expect(dims.bounds(size).min).toBe(0);
  expect(dims.bounds(rows).min).toBe(-Infinity);
});

it('starts a new symbol, with the same bounds, where a formula nests deeply', () => {
  const remainder = defineOp({
    name: 'toy.remainder',
    operands: { operand: 'one' },
    infer: () => [index],
    integer: ({ operand }, shapes) => dims.mod(dims.mul(shapes.integerOf(operand), 3), 1000),
  });
  const builder = new Builder(new Block([index]));
  let [value] = builder.block.arguments;
  for (let step = 0; step < 100; step++) value = remainder.build(builder, { operand: value }).result;

  const formula = new ShapeAnalysis().integerOf(value);
  expect(dims.bounds(formula)).toMatchObject({ min: 0, max: 999 });
  expect((dims.symbolsOf(formula)[0].source as SymbolSource).value.definingOp?.name).toBe('toy.remainder');
});
