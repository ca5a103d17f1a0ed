import { bf16, f32, i32 } from '@weft/ir-core';
import { describe, expect, test } from 'vitest';
import { check, counting, data, run, textOf, vector, type Body } from '../../test/evaluate.ts';
import { contract, iota, matmul, reduce, reduceWindow, scan, scatter, selectAndScatter, sort, topK } from '../index.ts';
import type { Combiner, SlidingWindow } from '../index.ts';

const sum: Combiner = ([a], [b]) => [a.add(b)];
const max: Combiner = ([a], [b]) => [a.max(b)];

describe('reduce', () => {
  test('over any axes', () => {
    check([counting([2, 3, 2])], ([x]) => reduce([x], [0], [2, 0], sum), vector(14, 22, 30));
    check([counting([2])], ([x]) => reduce([x], [10], [], sum), vector(10, 11));
    check([counting([2, 0]), data('f32', [], [5])], ([x, start]) => reduce([x], [start], [1], sum), vector(5, 5));
    check([counting([2])], ([x]) => reduce([x.broadcastTo([3, x.shape[0]])], [0], [0], sum), vector(0, 3));
  });

  test('with several results', () => {
    const argmax: Body = ([x], builder) =>
      reduce([x, iota(builder, x.shape, 1, i32)], [-Infinity, 0], [1], ([best, bestAt], [next, nextAt]) => [
        best.max(next),
        next.gt(best).select(nextAt, bestAt),
      ]);
    check([data('f32', [2, 3], [1, 7, 7, 4, 2, 9])], argmax, vector(7, 9), vector(1, 2));
  });

  test('of complex numbers', () => {
    const product: Body = ([z]) => reduce([z], [1], [0], ([a], [b]) => [a.mul(b)]);
    check([data('complex<f32>', [2], [1, 2, 3, 4])], product, { shape: [], values: [-5, 10] });
  });
});

describe('contract', () => {
  test('orders batch axes first', () => {
    const axes = { lhsBatch: [1], rhsBatch: [2], lhsContracting: [0], rhsContracting: [1] };
    const expected = { shape: [2, 1, 2], values: [4, 12, 10, 26] };
    check([counting([2, 2, 1]), counting([2, 2, 2])], ([a, b]) => contract(a, b, axes), expected);
  });

  test('widens each operand by its own signedness', () => {
    const inputs = [data('ui8', [1, 2], [200, 255]), data('i8', [2, 1], [-128, 1])];
    check(inputs, ([a, b]) => matmul(a, b, i32), { shape: [1, 1], values: [-25345] });
  });

  test('rounds only the sum, when the result is narrower', () => {
    const inputs = [data('f32', [1, 2], [257, -256]), data('f32', [2, 1], [1, 1])];
    check(inputs, ([a, b]) => matmul(a, b, bf16), { shape: [1, 1], values: [1] });
  });

  test('of booleans, complex numbers and nothing', () => {
    const one = (...values: number[]) => ({ shape: [1, 1], values });
    check([data('i1', [1, 2], [1, 1]), data('i1', [2, 1], [1, 1])], ([a, b]) => matmul(a, b), one(1));
    check([counting([1, 2], 'complex<f32>'), counting([2, 1], 'complex<f32>')], ([a, b]) => matmul(a, b), one(-6, 12));
    check([counting([1, 0]), counting([0, 1])], ([a, b]) => matmul(a, b), one(0));
  });

  test('refuses unequal sizes', () => {
    const message = 'the contracted axes [1] of [2, 3] and [0] of [2, 3] must have equal sizes';
    for (const isDynamic of [false, true])
      expect(() => run([counting([2, 3])], ([a]) => matmul(a, a), isDynamic)).toThrow(message);
  });
});

describe('reduceWindow', () => {
  test.each<[SlidingWindow, number[]]>([
    [{ sizes: [2], strides: [2] }, [3, 7]],
    [{ sizes: [1], strides: [2] }, [1, 3, 5]],
    [{ sizes: [3], low: [1], high: [-1] }, [3, 6, 9]],
    [{ sizes: [2], windowDilations: [3] }, [5, 7]],
    [{ sizes: [3], inputDilations: [2], strides: [3] }, [3, 3, 9]],
    [{ sizes: [6] }, []],
  ])('%j', (window, expected) => {
    check([counting([5])], ([x]) => reduceWindow([x.add(1)], [0], window, sum), vector(...expected));
  });

  test('pools two axes', () => {
    const pool: Body = ([x]) => reduceWindow([x], [-Infinity], { sizes: [2, 2], strides: [2, 2], high: [1, 1] }, max);
    check([counting([3, 3])], pool, { shape: [2, 2], values: [4, 5, 7, 8] });
  });

  test('is a scan, if it is cumulative and starts from the identity', () => {
    const running =
      (start: number, side: 'low' | 'high', combine: Combiner): Body =>
      ([x], builder) => {
        const [rest] = builder.integers(x.shape, i32).sub(1).integers ?? [];
        return reduceWindow([x], [start], { sizes: x.shape, [side]: [rest] }, combine);
      };
    const inputs = [data('f32', [3], [-1, 2, 4])];
    check(inputs, running(0, 'low', sum), vector(-1, 1, 5));
    check(inputs, running(0, 'high', sum), vector(5, 6, 4));
    check(inputs, running(0, 'low', max), vector(0, 2, 4));
    expect(textOf(inputs, running(0, 'low', sum), true)).toContain('iree_linalg_ext.scan');
    expect(textOf(inputs, running(-Infinity, 'high', max))).toContain('iree_linalg_ext.scan');
  });
});

test('selectAndScatter sends each gradient to the first maximum, and never to padding', () => {
  const inputs = [data('f32', [4], [-3, -1, -1, -2]), data('f32', [5], [1, 2, 4, 8, 16])];
  const body: Body = ([x, source]) =>
    selectAndScatter(
      x,
      source,
      0,
      { sizes: [2], low: [1], high: [1] },
      (a, b) => a.ge(b),
      (a, b) => a.add(b),
    );
  check(inputs, body, vector(1, 6, 8, 16));
});

test('scan runs either way, on reals and on complex numbers', () => {
  const down: Body = ([x]) => scan(x, 0, (a, b) => a.add(b), { reverse: true });
  check([counting([3, 2])], down, { shape: [3, 2], values: [6, 9, 6, 8, 4, 5] });
  check([counting([5], 'complex<f32>')], down, { shape: [5], values: [20, 25, 20, 24, 18, 21, 14, 16, 8, 9] });
  check([counting([0, 2])], down, { shape: [0, 2], values: [] });
});

test('sort is stable, and carries tensors of other types along', () => {
  const inputs = [data('ui8', [4], [200, 1, 200, 0]), counting([4], 'complex<f32>')];
  const body: Body = (tensors) => sort(tensors, 0, ([a], [b]) => a.lt(b));
  check(inputs, body, vector(0, 1, 200, 200), { shape: [4], values: [6, 7, 2, 3, 0, 1, 4, 5] });
});

test('topK prefers the earlier of equals, and NaN to any number', () => {
  check([data('f32', [5], [1, 5, NaN, 5, -9])], ([x]) => topK(x, 3), vector(NaN, 5, 5), vector(2, 1, 3));
});

test('scatter combines duplicates, and drops what is out of bounds', () => {
  const body: Body = ([at, updates], builder) =>
    scatter([builder.full([3], 0, f32)], [updates], (position) => [at.at(position)], sum);
  check([data('i64', [5], [-1, 2, 2, 2 ** 32, 0]), counting([5])], body, vector(4, 0, 3));
  check([data('i64', [0], []), counting([0])], body, vector(0, 0, 0));
});
