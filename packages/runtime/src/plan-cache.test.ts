import { expect, test } from 'vitest';
import { CACHED_BYTES, PlanCache, type Plan } from './plan-cache.ts';

test('the plans used longest ago make room for large ones', () => {
  const submission = { memoryEnd: 0, table: new Uint32Array(CACHED_BYTES / 32 / 4), reads: [] };
  const plan: Plan = {
    argumentAddresses: [],
    memoryEnd: 0,
    submissions: Array.from({ length: 15 }, () => submission),
    completion: { ...submission, shapes: [] },
  };
  const cache = new PlanCache();
  cache.add('first', plan);
  cache.add('second', plan);
  cache.get('first');
  cache.add('third', plan);
  expect(['first', 'second', 'third'].filter((key) => cache.get(key))).toEqual(['first', 'third']);
});
