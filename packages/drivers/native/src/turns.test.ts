import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from './turns.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setImmediate', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const table = (work: number, ...kernels: number[]) => ({ work, kernels: new Set(kernels) });

test('at first, all but a tiny table is handed over, unless the user has chosen', () => {
  const tables = [table(1e3, 0), table(1e6, 0), table(1e6)];
  const taken = (inline?: boolean) => tables.map((each) => new Turns(inline).take(each));
  expect([taken(), taken(true), taken(false)]).toEqual([
    [true, false, false],
    [true, true, true],
    [false, false, false],
  ]);
});

test('a short table vouches for its own kernels, and for little more work', () => {
  const turns = new Turns(undefined);
  turns.record(table(1e7, 0, 1), 0.1);
  turns.record(table(1e3, 0, 1), 0.01);
  const tables = [table(1e7, 0, 1), table(1.5e7, 1), table(1e8, 0, 1), table(1e6, 0, 2), table(1e6)];
  expect(tables.map((each) => turns.take(each))).toEqual([true, true, false, false, false]);
});

test('a table that turned out long is handed over, until it turns out short', () => {
  const [turns, larger, smaller] = [new Turns(undefined), table(1e4, 0), table(10, 0)];
  turns.record(larger, 100);
  turns.record(smaller, 0.1);
  expect([turns.take(larger), turns.take(smaller)]).toEqual([false, true]);
  turns.record(larger, 1);
  expect(turns.take(larger)).toBe(true);
});

test('a long run of short tables lets the event loop turn', () => {
  const [turns, now] = [new Turns(undefined), vi.spyOn(performance, 'now')];
  const takeAt = (time: number) => (now.mockReturnValue(time), turns.take(table(1e3, 0)));
  const before = [0, 40, 60].map(takeAt);
  vi.runAllTimers();
  expect([...before, takeAt(70)]).toEqual([true, true, false, true]);
});
