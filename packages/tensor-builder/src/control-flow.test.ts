import { f32, i32 } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { check, counting, data, evaluate, textOf, vector, type Body } from '../test/evaluate.ts';
import { concat, cond, countedLoop, dynamicSlice, loop, switchCase, updateSlice, type Tensor } from './index.ts';

test.each([
  [1, vector(1, 2)],
  [0, vector(7, 7, 7)],
])('branches may differ in size (%i)', (flag, expected) => {
  const body: Body = ([predicate, x], builder) =>
    cond(
      predicate,
      () => [x.add(1)],
      () => [builder.full([3], 7, f32)],
    );
  check([data('i1', [], [flag]), counting([2])], body, expected);
});

test.each([
  [0, 10],
  [1, 11],
  [2, 12],
  [9, 12],
  [-1, 12],
])('a switch on %i gives %i', (selector, value) => {
  const body: Body = ([which], builder) =>
    switchCase(
      which,
      [10, 11, 12].map((n) => () => [builder.full([1], n, i32)]),
    );
  check([data('i32', [], [selector])], body, vector(value));
});

test('a switch may have thousands of branches', () => {
  const body: Body = ([which], builder) =>
    switchCase(
      which,
      Array.from({ length: 3000 }, (_, n) => () => [builder.full([1], n, i32)]),
    );
  expect(evaluate([data('i32', [], [1777])], body)).toEqual([vector(1777)]);
});

test('a lazy tensor that one branch needs whole is visible after it', () => {
  const body: Body = ([predicate, x]) => {
    const wide = x.broadcastTo([2]);
    return [
      ...cond(
        predicate,
        () => [wide],
        () => [wide.neg()],
      ),
      wide,
    ];
  };
  check([data('i1', [], [0]), data('f32', [], [3])], body, vector(-3, -3), vector(3, 3));
});

test.each([
  [3, [-8, 0]],
  [0, [0, 1]],
])('a loop of %i turns carries complex numbers', (turns, values) => {
  const body: Body = ([n, z], builder) =>
    loop(
      builder,
      [n, z],
      ([left]) => left.map((x) => x.gt(0)),
      ([left, w]) => [left.sub(1), w.mul(z).mul(2).mul(z).mul(z)],
    )[1];
  check([data('i32', [], [turns]), data('complex<f32>', [1], [0, 1])], body, {
    shape: [1],
    values: values.map((v) => expect.closeTo(v)),
  });
});

test('a carried tensor may grow, and keeps the sizes that do not', () => {
  const body: Body = ([x], builder) => {
    const [grown] = countedLoop(builder, { upper: 2 }, [x], (_, [rows]) => [concat([rows, x], 0)]);
    expect(grown.shape[1]).toBe(x.shape[1]);
    return grown;
  };
  check([counting([1, 2])], body, { shape: [3, 2], values: [0, 1, 0, 1, 0, 1] });
});

test('a long computation on a counter moves into kernels', () => {
  const scramble = (x: number): number => (x * 5 + 3) % 97;
  const steps = new Array<number>(3000).fill(0);
  const body: Body = (_, builder) =>
    countedLoop(builder, { upper: 2 }, [builder.full([1], 0, i32)], (counter) => [
      steps.reduce<Tensor>((x) => x.map((n) => n.mul(5).add(3).rem(97)), builder.full([1], counter, i32)),
    ]);
  expect(evaluate([], body)).toEqual([vector(steps.reduce(scramble, 1))]);
});

test('slices at a counter are views', () => {
  const body: Body = ([x], builder) =>
    countedLoop(builder, { lower: 1, upper: x.shape[0], step: 2 }, [x], (counter, [y]) => {
      const at = builder.full([], counter, i32);
      return [updateSlice(y, dynamicSlice(x, [at.sub(1)], [1]).mul(10), [at])];
    });
  check([counting([6])], body, vector(0, 0, 2, 20, 4, 40));
  check([counting([1])], body, vector(0));
  expect(textOf([counting([6])], body)).not.toMatch(/tensor\.extract |scatter|minsi|assert/);
});
