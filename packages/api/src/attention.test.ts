// Attention on the CPU targets, which run it as one dispatch.
import { elementCount, tensorFromValues } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { LOOKALIKES, operandsFor, SPELLINGS, type Sizes } from '../test/networks/attention.ts';
import { dispatchCountOf, expectAgreement, Network } from '../test/networks/network.ts';
import { range, Random } from '../test/random.ts';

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

test.each(['f16', 'bf16'] as const)('a product whose scores are %s is fused', async (type) => {
  const [q, k, v, scores, totals, y] = ['13x16x', '16x21x', '21x5x', '13x21x', '13x', '13x5x'].map(
    (shape) => `tensor<${shape}${type}>`,
  );
  const source = `func.func @main(%q: ${q}, %k: ${k}, %v: ${v}) -> ${y} {
    %zero = stablehlo.constant dense<0.0> : tensor<${type}>
    %scores = stablehlo.dot_general %q, %k, contracting_dims = [1] x [0] : (${q}, ${k}) -> ${scores}
    %powers = stablehlo.exponential %scores : ${scores}
    %totals = stablehlo.reduce(%powers init: %zero) applies stablehlo.add across dimensions = [1]
      : (${scores}, tensor<${type}>) -> ${totals}
    %divisors = stablehlo.broadcast_in_dim %totals, dims = [0] : (${totals}) -> ${scores}
    %weights = stablehlo.divide %powers, %divisors : ${scores}
    %y = stablehlo.dot_general %weights, %v, contracting_dims = [1] x [0] : (${scores}, ${v}) -> ${y}
    return %y : ${y}
  }`;
  expect(await dispatchCountOf(source)).toBe(1);

  const random = new Random(0);
  const draw = (rows: number, columns: number) =>
    tensorFromValues(
      type,
      [rows, columns],
      range(rows * columns).map(() => random.between(-4, 4) / 4),
    );
  await expectAgreement(source, [draw(13, 16), draw(16, 21), draw(21, 5)], undefined, type === 'f16' ? 2e-3 : 2e-2);
});

test.each([3, 300])('a row of 21 scores may give a row of %i weights', async (length) => {
  const n = new Network(0);
  const peaks = n.op('ReduceMax', [n.op('MatMul', [n.input([13, 16]), n.input([16, 21])]), n.integers(1)]);
  const weights = n.op('Exp', [n.op('Sub', [n.input([13, length]), peaks])]);
  n.outputs.push(n.op('MatMul', [weights, n.input([length, 5])]));
  expect(await n.dispatchCount()).toBe(1);
  await n.expectAgreement();
});

test.each([
  [8, 3],
  [128, 1],
])('one head of %i queries and many keys takes %i dispatches', async (queries, count) => {
  const n = new Network(0);
  const scores = n.op('MatMul', [n.input([queries, 64]), n.input([64, 4096])]);
  n.outputs.push(n.op('MatMul', [n.op('Softmax', [scores]), n.input([4096, 8])]));
  expect(await n.dispatchCount()).toBe(count);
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

test('attention may be inserted into the tensor that holds its queries and keys', async () => {
  const [whole, part, scores, totals] = ['2x300x16', '300x16', '300x300', '300'].map((shape) => `tensor<${shape}xf32>`);
  const one = 'tensor<1x300x16xf32>';
  const source = `func.func @main(%x: ${whole}, %v: ${part}) -> ${whole} {
    %both = stablehlo.tanh %x : ${whole}
    %first = stablehlo.slice %both [0:1, 0:300, 0:16] : (${whole}) -> ${one}
    %q = stablehlo.reshape %first : (${one}) -> ${part}
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %start = stablehlo.constant dense<0> : tensor<i32>
    %scores = stablehlo.dot_general %q, %q, contracting_dims = [1] x [1] : (${part}, ${part}) -> ${scores}
    %powers = stablehlo.exponential %scores : ${scores}
    %totals = stablehlo.reduce(%powers init: %zero) applies stablehlo.add across dimensions = [1]
      : (${scores}, tensor<f32>) -> ${totals}
    %divisors = stablehlo.broadcast_in_dim %totals, dims = [0] : (${totals}) -> ${scores}
    %weights = stablehlo.divide %powers, %divisors : ${scores}
    %y = stablehlo.dot_general %weights, %v, contracting_dims = [1] x [0] : (${scores}, ${part}) -> ${part}
    %update = stablehlo.reshape %y : (${part}) -> ${one}
    %result = stablehlo.dynamic_update_slice %both, %update, %start, %start, %start
      : (${whole}, ${one}, tensor<i32>, tensor<i32>, tensor<i32>) -> ${whole}
    return %result : ${whole}
  }`;
  expect(await dispatchCountOf(source)).toBe(2);
  const random = new Random(0);
  const draw = (...shape: number[]) =>
    tensorFromValues(
      'f32',
      shape,
      range(elementCount(shape)).map(() => random.between(-4, 4) / 8),
    );
  await expectAgreement(source, [draw(2, 300, 16), draw(300, 16)]);
});
