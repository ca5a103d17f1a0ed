import { afterAll, expect, test } from 'vitest';
import { createReader, runCampaign } from './campaign.ts';
import { FORMAT_NAMES } from './format.ts';
import { reduce } from './reduce.ts';

const reader = createReader(['--import=tsx', '--conditions=weft-source']);
afterAll(() => reader.stop());

test.each(FORMAT_NAMES)('mutants of %s are accepted, or refused with a diagnostic', async (name) => {
  const faults: string[] = [];
  const tally = await runCampaign(name, reader, {
    seed: 0,
    count: 40,
    onFinding: ({ seed, signature }) => faults.push(`seed ${seed}: ${signature}`),
  });
  expect(faults).toEqual([]);
  expect(tally.accepted).toBeGreaterThan(0);
  expect(tally.refused).toBeGreaterThan(0);
});

test('a failing input is reduced to what matters', async () => {
  const input = Uint8Array.from({ length: 200 }, (_, at) => at);
  expect([...(await reduce(input, async (bytes) => bytes.includes(7) && bytes.includes(150)))]).toEqual([7, 150]);
});
