import { expect, test } from 'vitest';
import { Hazards, type Access } from './hazards.ts';

const depends = (a: Access<number>, b: Access<number>): boolean =>
  a.block === b.block && (a.isWritten || b.isWritten) && a.offset < b.offset + b.size && b.offset < a.offset + a.size;

test('a barrier goes exactly where a command depends on one since the last', () => {
  let state = 1;
  const below = (count: number): number => (state = (state * 48271) % 0x7fffffff) % count;
  const access = () => ({ block: below(2), offset: below(100), size: 1 + below(8), isWritten: below(4) === 0 });
  const [hazards, counts] = [new Hazards<number>(), [0, 0]];
  let earlier: Access<number>[] = [];
  for (let command = 0; command < 20_000; command++) {
    const accesses = Array.from({ length: 1 + below(3) }, access);
    const expected = accesses.some((a) => earlier.some((b) => depends(a, b)));
    if (hazards.needsBarrier(accesses) !== expected) expect.fail(JSON.stringify({ earlier, accesses, expected }));
    earlier = expected ? accesses : [...earlier, ...accesses];
    counts[Number(expected)]++;
  }
  expect(Math.min(...counts)).toBeGreaterThan(2000);
});

test('a command that may touch anything is parted from those before and after it, until they have finished', () => {
  const [hazards, read] = [new Hazards<number>(), [{ block: 0, offset: 0, size: 1, isWritten: false }]];
  const barriers = [undefined, read, read, undefined, undefined].map((accesses) => hazards.needsBarrier(accesses));
  expect(barriers).toEqual([false, true, false, true, true]);
  hazards.clear();
  expect(hazards.needsBarrier(read)).toBe(false);
});
