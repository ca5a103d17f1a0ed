import { afterEach, expect, test, vi } from 'vitest';
import { Turns } from './turns.ts';

afterEach(() => void vi.useRealTimers());

const [SHORT, LONG] = [
  { work: 1e6, bytes: 1e9 },
  { work: 1e10, bytes: 1e6 },
];

test('much arithmetic or many weights are handed over, unless the user has chosen', () => {
  const tables = [SHORT, LONG, { work: 1e8, bytes: 4e8 }];
  const taken = (inline?: boolean) => tables.map((table) => new Turns(2, inline).take(table));
  expect([taken(), taken(true), taken(false)]).toEqual([
    [true, false, false],
    [true, true, true],
    [false, false, false],
  ]);
});

test('a long run of short tables lets the event loop turn', () => {
  vi.useFakeTimers({ toFake: ['setImmediate'] });
  const now = vi.spyOn(performance, 'now');
  const turns = new Turns(1, undefined);
  const takeAt = (time: number) => (now.mockReturnValue(time), turns.take(SHORT));
  const before = [0, 40, 60].map(takeAt);
  vi.runAllTimers();
  const after = takeAt(70);
  now.mockRestore();
  expect([...before, after]).toEqual([true, true, false, true]);
});

test('a table that turned out long is handed over, until it turns out short', () => {
  const [turns, smaller] = [new Turns(1, undefined), { ...SHORT, work: 1e3 }];
  turns.record(SHORT, 100);
  turns.record(smaller, 0.1);
  expect([turns.isInline(SHORT), turns.isInline(smaller)]).toEqual([false, true]);
  turns.record(SHORT, 1);
  expect(turns.isInline(SHORT)).toBe(true);
});
