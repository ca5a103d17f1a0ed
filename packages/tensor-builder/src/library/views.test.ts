// The sizes that models compute must stay simple formulas, or no later pass could tell that two of them are one.
import { dims, i64 } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { check, counting, run, textOf, vector, type Body } from '../../test/evaluate.ts';
import { concat, range } from '../index.ts';
import { copyZeros, inferShape, readBounds, sliceAlong, unsqueeze } from './index.ts';

const count = (text: string, word: string): number => text.split(word).length - 1;

test('a -1 divides out exactly, even by a sum of sizes', () => {
  const body: Body = ([past, present], builder) => {
    const joined = concat([past.reshape([past.shape[0], 8]), present.reshape([present.shape[0], 8])], 0);
    const shape = inferShape(builder, joined.shape, [joined.shape[0], -1, 2]);
    expect(shape[1]).toBe(4);
    return joined.reshape(shape);
  };
  expect(textOf([counting([2, 8]), counting([3, 8])], body, true)).not.toContain('divsi');
});

test('a size that might be 0 stays itself, and is checked only if copying would differ', () => {
  const body: Body = ([x], builder) => {
    const [rows, columns] = x.shape;
    const flat = x.reshape([dims.mul(rows, columns), 1]);
    expect(copyZeros(builder, flat.shape, [rows, columns])).toEqual([rows, columns]);
    return flat;
  };
  expect(count(textOf([counting([2, 3])], body, true), 'weft.assert')).toBe(1);
  expect(() => run([counting([2, 0])], body, true)).toThrow('would copy a size');
});

test('a slice without limits is the tensor itself', () => {
  const body: Body = ([x], builder) => {
    const [end] = readBounds(builder.full([1], 2n ** 63n - 1n, i64));
    return sliceAlong(x, 0, { start: 0, end });
  };
  expect(textOf([counting([3])], body, true)).not.toContain('extract');
});

test('once a clamped length is checked to be whole, the clamp is gone', () => {
  const body: Body = ([x, table], builder) => {
    const [length] = x.shape;
    const part = sliceAlong(table.reshape([4]), 0, { end: length });
    const sum = part.add(x);
    expect(sum.shape[0]).toBe(length);
    builder.requireAtMost(1, length, () => 'it is empty');
    expect(builder.areEqual(dims.mul(part.shape[0], length), dims.mul(length, length))).toBe(true);
    return sum;
  };
  check([counting([3]), counting([4])], body, vector(0, 2, 4));
});

test("forward slices agree with JavaScript's for all bounds", () => {
  const bounds = [-4, -2, 0, 1, 4];
  const pairs = bounds.flatMap((start) => bounds.map((end) => ({ start, end })));
  for (const length of [0, 1, 3]) {
    const expected = pairs.map(({ start, end }) => vector(...range(length).slice(start, end)));
    check([counting([length])], ([x]) => pairs.map((pair) => sliceAlong(x, 0, pair)), ...expected);
  }
});

test('adding an axis leaves a broadcast lazy', () => {
  const body: Body = ([x]) =>
    unsqueeze(x.broadcastTo([50, 2]), [1])
      .neg()
      .reshape([100]);
  expect(count(textOf([counting([2])], body), 'flow.tensor.reshape')).toBe(1);
});
