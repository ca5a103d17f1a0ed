// Attention on the wasm target, which runs it as one dispatch.
import { describe, expect, test } from 'vitest';
import { LOOKALIKES, operandsFor, SPELLINGS, type Sizes } from '../test/networks/attention.ts';
import { Network } from '../test/networks/network.ts';
import { range, Random } from '../test/random-graphs/random.ts';

const USUAL: Sizes = {
  batch: 2,
  heads: 2,
  group: 3,
  queries: 13,
  keys: 21,
  depth: 8,
  columns: 5,
  isDynamic: false,
  type: 'f32',
};

function networkOf(spelling: (typeof SPELLINGS)[string], sizes: Partial<Sizes> = {}, seed = 0): Network {
  const network = new Network(seed);
  network.outputs.push(spelling(network, operandsFor(network, { ...USUAL, ...sizes }), { ...USUAL, ...sizes }));
  return network;
}

describe.each([false, true])('with dynamic sizes: %s', (isDynamic) => {
  test.each(Object.entries(SPELLINGS))('%s is one dispatch', async (_, spelling) => {
    const network = networkOf(spelling, { isDynamic });
    expect(await network.dispatchCount()).toBe(1);
    await network.expectAgreement();
  });

  test.each(Object.entries(LOOKALIKES))('%s stays apart', async (_, spelling) => {
    const network = networkOf(spelling, { isDynamic });
    expect(await network.dispatchCount()).toBeGreaterThan(2);
    await network.expectAgreement();
  });
});

test.each(range(24))('random sizes %i', async (seed) => {
  const random = new Random(seed);
  const isDynamic = random.chance(0.5);
  const sizes: Sizes = {
    batch: random.pick([1, 1, 2]),
    heads: random.pick([1, 2]),
    group: random.pick([1, 1, 2]),
    queries: random.pick([1, 2, 3, 4, 5, 31, 33, ...(isDynamic ? [0] : [])]),
    keys: random.pick([1, 3, 7, 8, 9, 17, 65, ...(isDynamic ? [0] : [])]),
    depth: random.pick([1, 5, 16]),
    columns: random.pick([1, 3, 8, 33]),
    isDynamic,
    type: random.pick(['f32', 'f32', 'f16', 'f64']),
  };
  const network = networkOf(random.pick(Object.values(SPELLINGS)), sizes, seed);
  await network.expectAgreement(undefined, sizes.type === 'f16' ? 1e-2 : 1e-4);
});

test.each([
  ['queries', { queries: 261 }],
  ['keys', { keys: 1031, queries: 3 }],
  ['columns', { columns: 517, queries: 3 }],
])('more %s than a block holds give the same bits on any number of threads', async (_, sizes) => {
  const network = networkOf(SPELLINGS['products and a softmax'], { batch: 1, group: 2, isDynamic: true, ...sizes });
  await network.expectAgreement();
  expect(await network.run({ threads: 2, parallelThreshold: 0 })).toEqual(await network.run());
});
