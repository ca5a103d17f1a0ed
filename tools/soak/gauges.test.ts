import { expect, test } from 'vitest';
import { trendOf, type Sample } from './gauges.ts';

const trend = (...counts: number[]) =>
  trendOf(
    counts.map((threads) => ({ threads }) as Sample),
    'threads',
  );

test('a floor that rises is growth, but a peak that passes is not', () => {
  expect(trend(7, 7, 8, 8, 9, 9)).toEqual({ start: 7, growth: 2, grows: true });
  expect(trend(7, 9, 7, 9, 7, 9)).toEqual({ start: 7, growth: 0, grows: false });
});

test('a gauge that could not be read fails', () => expect(trend(NaN, NaN, NaN).grows).toBe(true));
