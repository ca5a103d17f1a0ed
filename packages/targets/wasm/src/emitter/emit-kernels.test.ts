import { buildKernel, i32, pointerType, type Routine } from '@weft/kernel-ir';
import { describe, expect, test } from 'vitest';
import { runKernel } from '../../test/kernel-runner.ts';
import { mapLanes } from '../../test/map-lanes.ts';
import { ModuleBuilder } from '../encoder/module-builder.ts';
import { emitKernels } from './emit-kernels.ts';

const counting = (length: number) => Array.from({ length }, (_, at) => at);

describe.each(['i8', 'i32', 'i64', 'f32', 'f64'] as const)('lanes of %s', (type) => {
  const run = (lanes: number, body: Parameters<typeof mapLanes>[2]) =>
    mapLanes({ lanes }, [{ type, values: counting(lanes) }], body).map(Number);

  test('move', () => {
    const picks = [13, 0, 6, 11, 7, 7, 5, 4];
    expect(run(8, (b, x) => b.shuffle(x, b.add(x, 8), picks))).toEqual(picks);
    expect(run(4, (b, x) => b.insert(x, 1, b.extract(x, 3)))).toEqual([0, 3, 2, 3]);
    expect(run(8, (b, x) => b.add(x, b.convert(b.iota(8), type)))).toEqual(counting(8).map((at) => 2 * at));
    expect(run(4, (b, x) => b.transpose([0, 4, 8, 12].map((row) => b.add(x, row)))[1])).toEqual([1, 5, 9, 13]);
  });

  test('reduce', () => {
    expect(run(8, (b, x) => b.reduce(x, 'add'))[0]).toBe(28);
    expect(run(8, (b, x) => b.any(b.eq(x, 6)))[0]).toBe(1);
    expect(run(8, (b, x) => b.any(b.eq(x, 8)))[0]).toBe(0);
    expect(run(4, (b, x) => b.pack(b.unpack(b.lt(x, 1)).reverse()))).toEqual([0, 0, 0, 1]);
  });
});

test('strided, gathered and reversed accesses stay inside a buffer at a low address', () => {
  const kernel = buildKernel(
    { name: 'k', bindings: 2, scalars: 1 },
    (b, { begin, bindings: [from, to], scalars: [stride] }) => {
      b.store('f64', to, 0, b.loadStrided('f64', from, 1, stride, 4));
      b.store('f64', to, 4, b.loadStrided('f64', from, 3, -1, 4));
      b.store('f64', to, 8, b.gather('f64', from, b.pack([stride, 999, 0, 5])));
      b.storeStrided('f64', to, 12, 2, b.loadSplat('f64', from, b.add(b.mul(b.add(begin, stride), -300), 999), 4));
    },
  );
  const output = new Float64Array(19);
  runKernel(kernel, { buffers: [Float64Array.from(counting(1000)), output], scalars: [3] });
  expect([...output]).toEqual([1, 4, 7, 10, 3, 2, 1, 0, 3, 999, 0, 5, 99, 0, 99, 0, 99, 0, 99]);
});

test('loops carry values that swap, run no times, and nest with branches', () => {
  const values = [0, 1, 6, 27];
  const fibonacci = mapLanes({ lanes: 1 }, [{ type: 'i32', values }], (b, count) => {
    return b.for(0, count, 1, [b.index(0), b.index(1)], (_, [x, y]) => [y, b.add(x, y)])[0];
  });
  expect(fibonacci).toEqual([0, 1, 8, 196418]);
  const collatz = mapLanes({ lanes: 1 }, [{ type: 'i32', values }], (b, start) => {
    const next = (n: typeof start) =>
      b.if(
        b.eq(b.and(n, 1), 0),
        () => [b.shr(n, 1)],
        () => [b.add(b.mul(n, 3), 1)],
      );
    return b.while(
      [start, b.index(0)],
      ([n]) => b.gt(n, 1),
      ([n, steps]) => [...next(n), b.add(steps, 1)],
    )[1];
  });
  expect(collatz).toEqual([0, 0, 8, 111]);
});

test('an exit ends its own loop with its own values', () => {
  const sums = mapLanes({ lanes: 1 }, [{ type: 'i32', values: [0, 1, 2, 5, 100] }], (b, count) => {
    const sumBelow = (first: typeof count) =>
      b.forWithExits(0, 8, 2, [first], (index, [sum], exitIf) => {
        exitIf(b.eq(index, count), [sum]);
        const half = b.add(sum, index);
        exitIf(b.eq(b.add(index, 1), count), [half]);
        return [b.add(half, b.add(index, 1))];
      });
    return b.for(0, 3, 1, [b.index(0)], (_, [sum]) => sumBelow(sum))[0];
  });
  expect(sums).toEqual([0, 0, 3, 30, 84]);
});

test('a routine is built once however many kernels call it', () => {
  let builds = 0;
  const fetch = (): Routine => ({
    name: 'fetch',
    parameters: [pointerType, i32],
    results: [{ type: 'f64', lanes: 4 }, i32],
    build(b, [pointer, index]) {
      builds++;
      return [b.load('f64', pointer, index, 4), b.add(index, 3)];
    },
  });
  const kernel = buildKernel({ name: 'k', bindings: 1 }, (b, { bindings: [data] }) => {
    const [vector, index] = b.call(fetch(), [data, 1]);
    b.store('f64', data, index, vector);
  });
  emitKernels(new ModuleBuilder(), [kernel, kernel]);
  expect(builds).toBe(1);
  const data = Float64Array.from(counting(8));
  runKernel(kernel, { buffers: [data] });
  expect([...data]).toEqual([0, 1, 2, 3, 1, 2, 3, 4]);
});

test('a long chain of values does not exhaust the stack', () => {
  const results = mapLanes({ lanes: 4 }, [{ type: 'f32', values: [1] }], (b, x) =>
    counting(20_000).reduce((sum) => b.add(sum, 1), x),
  );
  expect(results).toEqual([20_001]);
});
