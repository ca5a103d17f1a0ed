// What moves lanes and memory, and what steers a kernel.

import { buildKernel, i32, pointerType, type NumberType, type Routine } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { launch, type Processor } from '../processor.ts';
import { expectLanes, type Body, type Check } from './map-lanes.ts';

const counting = (length: number) => Array.from({ length }, (_, at) => at);

/** Each starts from lanes that hold their own numbers. */
function movements(type: NumberType, lanes: number): Check[] {
  const check = (name: string, body: Body, lane: (at: number) => number, isMask = false): Check => ({
    name: `${name} on ${lanes} lanes`,
    lanes,
    inputs: [{ type, values: counting(lanes) }],
    body,
    expected: counting(lanes).map((at) => (type === 'i64' && !isMask ? BigInt : Number)(lane(at))),
  });
  const scrambled = (range: number) => counting(lanes).map((at) => (Math.imul(at + 3, 0x9e3779b1) >>> 9) % range);
  const [picks, few, last] = [scrambled(2 * lanes), scrambled(8), lanes - 1];
  const quarter = [last, lanes + 1, 0, 2 * lanes - 2];
  const twice = [...quarter, ...quarter.map((pick) => pick + 2 * lanes)];
  const widened: Body = (b, x) => {
    const taken = b.shuffle(x, b.add(x, lanes), quarter);
    return b.shuffle(taken, b.add(taken, 2 * lanes), few);
  };
  const transposed: Body = (b, x) => b.transpose(counting(lanes).map((row) => b.add(x, 3 * row)))[1];
  const checks = [
    check(
      'a shuffle',
      (b, x) => b.shuffle(x, b.add(x, lanes), picks),
      (at) => picks[at],
    ),
    check('shuffles to four lanes and back', widened, (at) => twice[few[at]]),
    check(
      'an insertion',
      (b, x) => b.insert(x, 1, b.extract(x, last)),
      (at) => (at === 1 ? last : at),
    ),
    check(
      'an iota',
      (b, x) => b.add(x, b.convert(b.iota(lanes), type)),
      (at) => 2 * at,
    ),
    check(
      'a set lane',
      (b, x) => b.any(b.eq(x, last - 1)),
      () => 1,
      true,
    ),
    check(
      'no set lane',
      (b, x) => b.any(b.eq(x, lanes)),
      () => 0,
      true,
    ),
    check(
      'a reversed mask',
      (b, x) => b.pack(b.unpack(b.lt(x, 1)).reverse()),
      (at) => Number(at === last),
      true,
    ),
  ];
  if (lanes & last) return checks;
  return [
    ...checks,
    check('a transpose', transposed, (at) => 1 + 3 * at),
    check(
      'a sum',
      (b, x) => b.reduce(x, 'add'),
      () => (lanes * last) / 2,
    ),
  ];
}

export function controlFlow(): Check[] {
  const check = (name: string, values: number[], expected: number[], body: Body): Check => ({
    name,
    inputs: [{ type: 'i32', values }],
    body,
    expected,
  });
  return [
    check('a loop that carries values which swap, or runs no times', [0, 1, 6, 27], [0, 1, 8, 196418], (b, count) => {
      return b.for(0, count, 1, [b.index(0), b.index(1)], (_, [x, y]) => [y, b.add(x, y)])[0];
    }),
    check('a branch in a loop', [0, 1, 6, 27], [0, 0, 8, 111], (b, start) => {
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
    }),
    check('an exit, which ends its own loop with its own values', [0, 1, 2, 5, 100], [0, 0, 3, 30, 84], (b, count) => {
      const sumBelow = (first: typeof count) =>
        b.forWithExits(0, 8, 2, [first], (index, [sum], exitIf) => {
          exitIf(b.eq(index, count), [sum]);
          const half = b.add(sum, index);
          exitIf(b.eq(b.add(index, 1), count), [half]);
          return [b.add(half, b.add(index, 1))];
        });
      return b.for(0, 3, 1, [b.index(0)], (_, [sum]) => sumBelow(sum))[0];
    }),
  ];
}

export function testStatements(processor: Processor): void {
  const scalars = { processor, lanes: 1 };

  test.each(['i8', 'i32', 'i64', 'f32', 'f64'] as const)('lanes of %s move', (type) =>
    expectLanes(
      scalars,
      [4, 8, 12, 16].flatMap((lanes) => movements(type, lanes)),
    ),
  );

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
    launch(processor, { kernel, buffers: [Float64Array.from(counting(1000)), output], scalars: [3] });
    expect([...output]).toEqual([1, 4, 7, 10, 3, 2, 1, 0, 3, 999, 0, 5, 99, 0, 99, 0, 99, 0, 99]);
  });

  test('loops, branches and exits', () => expectLanes(scalars, controlFlow()));

  test('a routine is built once however often it is called', () => {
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
      b.call(fetch(), [data, 0]);
    });
    const data = Float64Array.from(counting(8));
    launch(processor, { kernel, buffers: [data] });
    expect(builds).toBe(1);
    expect([...data]).toEqual([0, 1, 2, 3, 1, 2, 3, 4]);
  });
}
