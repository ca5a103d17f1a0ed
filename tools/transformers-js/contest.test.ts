// The verdicts of a contest, with stand-ins for the engines' processes.
import { expect, it } from 'vitest';
import { contest } from './contest.ts';
import type { Host } from './hosts.ts';
import type { Answer, DataType, Reply, TaskName } from './protocol.ts';

const STINT = { seconds: 0, calls: 1 };

/** The second engine gives `first` as it starts, and `last` after it has been timed. */
async function judge(name: TaskName, dataType: DataType, expected: Answer, first: Reply, last = first) {
  const caches: string[] = [];
  let running = 0;
  const host: Host = {
    name: 'a host',
    engines: [
      { title: 'the peer', project: 'peer' },
      { title: 'Weft', project: 'weft' },
    ],
    dataType,
    models: '',
    async start({ project }, cache) {
      caches.push(cache);
      running++;
      const replies = project === 'peer' ? [{ answer: expected }, { answer: expected }] : [first, last];
      return {
        startTime: 0,
        ask: async ({ method }) => (method === 'time' ? { milliseconds: 1 } : replies[Number(method === 'answer')]),
        end: async () => void running--,
      };
    },
    close() {},
  };
  try {
    const schedule = { warmUp: STINT, turn: STINT, turns: 1 };
    const [, { difference }] = await contest(host, { name }, { dataType, threads: 1, schedule });
    return { difference, caches };
  } finally {
    expect(running).toBe(0);
  }
}

const LOGITS = { logits: [3, 4] };

it('starts each engine twice on a cache of its own, and gives how far its answer is from the first', async () => {
  const { difference, caches } = await judge('text-classification', 'q8', LOGITS, { answer: { logits: [3, 4.5] } });
  expect(difference).toBeCloseTo(0.1);
  expect(caches.map((cache) => caches.indexOf(cache))).toEqual([0, 0, 2, 2]);
});

it.each<[string, Answer]>([
  ['is too far off', { logits: [3, 4.01] }],
  ['is short', { logits: [3] }],
  ['is not a number', { logits: [3, NaN] }],
  ['is missing', {}],
])('fails if an answer %s, at first or only later', async (_, answer) => {
  const right = { answer: LOGITS };
  await expect(judge('text-classification', 'fp32', LOGITS, { answer }, right)).rejects.toThrow('Weft differs');
  await expect(judge('text-classification', 'fp32', LOGITS, right, { answer })).rejects.toThrow('Weft differs');
});

it('allows no token to differ, even with quantised weights', async () => {
  const answer = { tokens: [40000, 8] };
  await expect(judge('text-generation', 'q8', { tokens: [40000, 7] }, { answer })).rejects.toThrow('40000 8');
});

it("passes on an engine's error", async () => {
  await expect(judge('text-generation', 'fp32', LOGITS, { error: 'no model' })).rejects.toThrow(
    'Weft failed: no model',
  );
});

it('takes no answer of all zeros for agreement', async () => {
  const answer = { logits: [0, 0] };
  await expect(judge('image-classification', 'q8', answer, { answer })).rejects.toThrow('differs');
});
