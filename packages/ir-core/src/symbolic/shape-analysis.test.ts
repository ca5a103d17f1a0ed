import { expect, it } from 'vitest';
import { read } from '../../test/toy-dialect.ts';
import * as dims from './dim.ts';
import { ShapeAnalysis } from './shape-analysis.ts';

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
