import { expect, test } from 'vitest';
import { RecentTables } from './recent-tables.ts';

test('the recording that was used longest ago goes first, and each is discarded once', () => {
  const discarded: string[] = [];
  const recent = new RecentTables<string>(2, (name) => discarded.push(name));
  const [a, b, c] = [0, 0, 0].map(() => new Uint32Array(1));
  recent.add(a, 'a');
  recent.add(b, 'b');
  expect(recent.get(a)).toBe('a');
  recent.add(c, 'c');
  expect([recent.get(b), discarded]).toEqual([undefined, ['b']]);
  expect([recent.dropOldest(), discarded]).toEqual([true, ['b', 'a']]);
  recent.clear();
  expect(recent.dropOldest()).toBe(false);
  expect(discarded).toEqual(['b', 'a', 'c']);
});
