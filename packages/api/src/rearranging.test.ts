// Ops that only move data, which should join the kernels around them.
import { describe, expect, test } from 'vitest';
import { DATA_TYPES, Network } from '../test/networks/network.ts';
import {
  apply,
  concat,
  LAYERS,
  linear,
  MOVES,
  norm,
  reshape,
  roll,
  rotary,
  slice,
  tokens,
  transpose,
} from '../test/networks/rearranging.ts';
import type { Tokens } from '../test/networks/rearranging.ts';
import { range } from '../test/random.ts';
import { createSession } from './index.ts';

test.each(range(40))('network %i', async (seed) => {
  const n = new Network(seed);
  let x = tokens(n, [n.random.pick([1, 2]), n.random.pick([4, 6, 7]), 6, 12], n.random.chance(0.4));
  for (const steps of [LAYERS, MOVES, MOVES, MOVES, LAYERS, MOVES, MOVES, LAYERS])
    x = n.random.pick(Object.values(steps))(n, x);
  n.outputs.push(x.name);
  await n.expectAgreement();
});

/** Of [batch, head, token, depth], as PyTorch's exporter writes it. */
function attention(n: Network, [q, k, v]: Tokens[], mask?: string): Tokens {
  const scaled = ({ name }: Tokens): string => n.op('Mul', [name, n.weights([], 1, [0.5])]);
  const scores = n.op('MatMul', [scaled(q), scaled(transpose(n, k, [0, 1, 3, 2]))]);
  const weights = n.op('Softmax', [mask ? n.op('Add', [scores, mask]) : scores]);
  return reshape(n, transpose(n, { ...q, name: n.op('MatMul', [weights, v.name]) }, [0, 2, 1, 3]), [2, 18, 24]);
}

const heads = (n: Network, x: Tokens): Tokens => transpose(n, reshape(n, x, [2, 18, 3, 8]), [0, 2, 1, 3]);

/** Each takes [2, 18, 24], and comes with the dispatches that it needs. */
const BLOCKS: Record<string, [number, (n: Network, x: Tokens) => Tokens]> = {
  'attention on slices of one projection': [
    2,
    (n, x) => {
      const joint = linear(n, x, 72);
      return attention(
        n,
        range(3).map((at) => heads(n, slice(n, joint, 2, 24 * at, 24 * at + 24))),
      );
    },
  ],
  'attention on a projection that is transposed whole': [
    2,
    (n, x) => {
      const joint = transpose(n, reshape(n, linear(n, x, 72), [2, 18, 3, 3, 8]), [2, 0, 3, 1, 4]);
      return attention(
        n,
        range(3).map((at) => reshape(n, slice(n, joint, 0, at, at + 1), [2, 3, 18, 8], x.dynamic)),
      );
    },
  ],
  'attention with a mask made of positions and padding': [
    1,
    (n, x) => {
      const vector = (shape: number[], values: number[]): string => n.input(shape, [], values);
      const isSeen = n.op('LessOrEqual', [vector([1, 18], range(18)), vector([18, 1], range(18))]);
      const bias = n.op('Where', [
        isSeen,
        vector(
          [18],
          range(18).map((at) => (at % 5 === 3 ? -Infinity : 0)),
        ),
        n.weights([], 1, [-Infinity]),
      ]);
      return attention(
        n,
        range(3).map(() => heads(n, x)),
        bias,
      );
    },
  ],
  'attention with a bias that grows with distance': [
    1,
    (n, x) => {
      const distances = n.op('Abs', [n.op('Sub', [n.input([1, 18]), n.input([18, 1])])]);
      const operand = heads(n, x);
      return attention(n, [operand, operand, operand], n.op('Mul', [n.op('Neg', [distances]), n.input([3, 1, 1])]));
    },
  ],
  'a norm, a layer on windows, and a residual': [
    2,
    (n, x) => {
      const windows = transpose(n, reshape(n, norm(n, x), [2, 3, 2, 3, 24]), [0, 2, 1, 3, 4]);
      const mixed = reshape(n, linear(n, reshape(n, windows, [4, 9, 24]), 24), [2, 2, 3, 3, 24]);
      return apply(n, 'Add', x, reshape(n, transpose(n, mixed, [0, 2, 1, 3, 4]), x.shape));
    },
  ],
  'an activation after rows are split': [
    1,
    (n, x) => apply(n, 'Tanh', reshape(n, linear(n, reshape(n, x, [36, 24]), 16), [2, 18, 16])),
  ],
  'an activation after rows are merged': [1, (n, x) => apply(n, 'Tanh', reshape(n, linear(n, x, 16), [36, 16]))],
  'a layer whose rows are merged, beside a norm': [
    2,
    (n, x) => concat(n, -1, reshape(n, linear(n, reshape(n, x, [2, 3, 6, 24]), 16), [2, 18, 16]), norm(n, x)),
  ],
  // For each layer an activation and a product; and one copy, of the input.
  'a dense block': [
    7,
    (n, x) => {
      const parts = [x];
      const whole = (): Tokens => (parts.length > 1 ? concat(n, -1, ...parts) : x);
      for (const width of [8, 3, 5]) parts.push(linear(n, apply(n, 'Relu', whole()), width));
      return whole();
    },
  ],
  'a rotary embedding': [1, (n, x) => rotary(n, heads(n, x))],
  'a shuffle of two halves': [
    2,
    (n, x) => {
      const halves = concat(n, -1, slice(n, x, 2, 0, 12), linear(n, slice(n, x, 2, 12, 24), 12));
      return reshape(n, transpose(n, reshape(n, halves, [2, 18, 2, 12]), [0, 1, 3, 2]), x.shape);
    },
  ],
  'a roll along two axes': [1, (n, x) => apply(n, 'Tanh', roll(n, roll(n, reshape(n, x, [2, 3, 6, 24]), 1, 1), 2, 4))],
  'a layer on a roll, which it must not read in place': [2, (n, x) => linear(n, roll(n, x, 1, 5), 16)],
  'layers side by side': [2, (n, x) => concat(n, -1, linear(n, x, 16), norm(n, x))],
};

describe.each([false, true])('with a dynamic batch: %s', (isDynamic) => {
  test.each(Object.entries(BLOCKS))('%s', async (_, [count, block]) => {
    const n = new Network(0);
    n.outputs.push(block(n, tokens(n, [2, 18, 24], isDynamic)).name);
    expect(await n.dispatchCount()).toBe(count);
    await n.expectAgreement();
  });
});

test('a mask that is expanded before it becomes a bias is never stored whole', async () => {
  const n = new Network(0);
  const x = heads(n, tokens(n, [2, 18, 24], false));
  const expanded = n.op('Expand', [n.input([18]), n.integers(18, 18)]);
  n.outputs.push(attention(n, [x, x, x], n.op('Ceil', [n.op('Neg', [expanded])])).name);
  const flow = await createSession(['--compile-to=flow']).compile(n.source);
  expect(new TextDecoder().decode(flow)).not.toContain('tensor<18x18xf32>');
  await n.expectAgreement();
});

describe('a static causal mask', () => {
  const LENGTH = 67;
  const flowOf = async ({ source }: Network): Promise<string> =>
    new TextDecoder().decode(await createSession(['--compile-to=flow']).compile(source));

  function causal(n: Network): string {
    const positions = n.integers(...range(LENGTH));
    return n.op('LessOrEqual', [positions, n.op('Unsqueeze', [positions, n.integers(1)])]);
  }

  const biasOf = (n: Network, mask: string): string =>
    n.op('Where', [n.op('Unsqueeze', [mask, n.integers(0, 1)]), n.weights([], 1, [0]), n.weights([], 1, [-1e9])]);
  const padding = (n: Network): string => n.op('Greater', [n.input([2, 1, 1, LENGTH]), n.weights([], 1, [-0.5])]);

  test.each<[string, (n: Network) => string[], number]>([
    ['of the operator', () => [], 1],
    ['of the operator, with padding', (n) => [padding(n)], 1],
    ['as a bias', (n) => [biasOf(n, causal(n))], 0],
    ['with padding', (n) => [n.op('And', [causal(n), padding(n)])], 0],
  ])('%s is never stored', async (_, masks, is_causal) => {
    const n = new Network(0);
    n.outputs.push(n.op('Attention', [...range(3).map(() => n.input([2, 2, LENGTH, 4])), ...masks(n)], { is_causal }));
    expect(await flowOf(n)).not.toMatch(/(constant|global|flow.dispatch) .*67x67x/);
    await n.expectAgreement();
  });

  test.each<[string, (n: Network, x: string, mask: string) => string]>([
    ['as the weights of a product', (n, x, mask) => n.op('MatMul', [x, n.op('Transpose', [mask])])],
    ['within a costly table', (n, x, mask) => n.op('Add', [x, n.op('Sin', [mask])])],
  ])('is computed ahead of time %s', async (_, layer) => {
    const n = new Network(0);
    n.outputs.push(layer(n, n.input([LENGTH, LENGTH]), n.op('Cast', [causal(n)], { to: DATA_TYPES.f32 })));
    expect(await flowOf(n)).not.toContain('arith.cmpi');
    await n.expectAgreement();
  });
});

test.each(['Less', 'LessOrEqual', 'Equal'])('%s of a position and an integer of more than 32 bits', async (type) => {
  const n = new Network(0);
  const values = [-(2 ** 40), -(2 ** 32), -1, 0, 5, 2 ** 31, 2 ** 32, 2 ** 40];
  const bounds = n.op('Cast', [n.input([values.length, 1], [], values)], { to: DATA_TYPES.i64 });
  const length = n.op('Squeeze', [n.sizes([n.input([19], ['length']), 0])]);
  const [zero, one] = [0, 1].map((each) => n.op('Squeeze', [n.integers(each)]));
  n.outputs.push(n.op(type, [n.op('Range', [zero, length, one]), bounds]));
  await n.expectAgreement();
});
