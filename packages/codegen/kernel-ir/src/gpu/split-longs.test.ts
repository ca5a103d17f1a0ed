// What the split code computes is tested on a GPU, by each target.
import { expect, test } from 'vitest';
import { statementsIn, type Routine } from '../ir.ts';
import { buildRoutine, i32, pointerType } from '../kernel-builder.ts';
import { printFunction } from '../printer.ts';
import type { ValueType } from '../types.ts';
import { canSplit, splitLongs } from './split-longs.ts';

const i64: ValueType = { type: 'i64', lanes: 1 };
const split = (routine: Omit<Routine, 'name'>) => splitLongs(buildRoutine({ name: 'f', ...routine }));

test('an i64 in memory is two words, the low one first', () => {
  const copy = split({
    parameters: [pointerType, i32],
    results: [],
    build(b, [data, index]) {
      b.store('i64', data, 3, b.xor(b.load('i64', data, index), 0x5_0000_0007n));
      return [];
    },
  });
  expect(printFunction(copy).split('\n').slice(1, -1)).toEqual([
    '  %2: i32 = mul %1, 2',
    '  %3: i32 = load %0, %2',
    '  %4: i32 = add %2, 1',
    '  %5: i32 = load %0, %4',
    '  %6: i32 = xor %3, 7',
    '  %7: i32 = xor %5, 5',
    '  store %0, 6, %6: i32',
    '  store %0, 7, %7: i32',
  ]);
});

test('parameters, results, calls, and what loops and branches carry all become pairs', () => {
  const twice: Routine = { name: 'twice', parameters: [i64], results: [i64], build: (b, [x]) => [b.add(x, x)] };
  const result = split({
    parameters: [i64, i32],
    results: [i32, i64],
    build: (b, [x, count]) =>
      b.for(0, count, 1, [count, x], (index, [left, sum]) => [
        b.sub(left, 1),
        ...b.if(
          b.lt(index, 3),
          () => b.call(twice, [sum]),
          () => [b.exchange(sum, 1)],
        ),
      ]),
  });
  expect(printFunction(result)).not.toContain('i64');
  expect([result.parameters.length, result.body.yields.length]).toEqual([3, 3]);
  const calls = [...statementsIn(result.body)].filter((statement) => statement.kind === 'call');
  expect(calls.map(({ callee }) => [callee.parameters, callee.results])).toEqual([
    [
      [i32, i32],
      [i32, i32],
    ],
  ]);
});

test('a widened word that is narrowed again costs no work on its high half', () => {
  const sum = split({
    parameters: [i32, i32],
    results: [i32],
    build: (b, [x, y]) => [b.convert(b.mul(b.convert(x, 'i64'), b.convert(y, 'i64')), 'i32')],
  });
  expect(printFunction(sum).split('\n').slice(1, -1)).toEqual(['  %2: i32 = mul %0, %1', '  yield %2']);
});

test('what it cannot split is left for `legalise` to lower first', () => {
  const answers: (boolean | undefined)[] = [];
  buildRoutine({
    name: 'f',
    parameters: [i64, i32],
    results: [],
    build(b, [long, word]) {
      answers.push(...[b.add(long, long), b.abs(long), b.convert(long, 'i8'), b.add(word, word)].map(canSplit));
      return [];
    },
  });
  expect(answers).toEqual([true, false, false, undefined]);
});
