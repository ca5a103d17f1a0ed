import { expect, test } from 'vitest';
import { Arena } from './arena.ts';

test('live buffers are aligned and never overlap, and freed memory merges again', () => {
  let seed = 1;
  const random = (limit: number) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const arena = new Arena(128);
  const live: { address: number; size: number }[] = [];
  for (let step = 0; step < 5000; step++) {
    if (live.length > random(40)) {
      const [{ address, size }] = live.splice(random(live.length), 1);
      arena.free(address, size);
      continue;
    }
    const size = random(5) === 0 ? 0 : random(1000);
    const address = arena.allocate(size);
    expect(address % 64).toBe(0);
    const overlaps = (other: (typeof live)[0]) =>
      Math.max(address, other.address) < Math.min(address + size, other.address + other.size);
    expect(live.some(overlaps)).toBe(false);
    live.push({ address, size });
  }
  expect(arena.peak).toBeLessThan(40_000);
  for (const { address, size } of live) arena.free(address, size);
  expect(arena.allocate(1 << 20)).toBe(128);
});
