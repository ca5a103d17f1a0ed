import type { Capabilities } from '@weft/ir-core';
import { describe, expect, it } from 'vitest';
import { check, count, generic, main, MULTIPLY_ADD, reshape, SUM } from '../../test/programs.ts';
import { canonicalize } from '../cleanup.ts';
import { formDispatchRegions } from '../dispatch/form-dispatch-regions.ts';
import { fuseElementwise } from '../tensors/fuse-elementwise.ts';
import { interchange } from '../tensors/interchange.ts';
import { fuseAttention } from './fuse-attention.ts';
import { recogniseAttention } from './recognise-attention.ts';

/** Two batches of three heads, which the products take as six. */
function attention(queries: number, rows = 'bhi'): string[] {
  const [merged, split] = [`6x${queries}x17`, `2x3x${queries}x17`];
  const totals = rows === 'bhi' ? `2x3x${queries}` : '2x3x17';
  return [
    generic('scores', 'bik,bjk->bij', `q: 6x${queries}x16, k: 6x17x16`, merged, MULTIPLY_ADD),
    reshape('heads', 'scores', merged, split),
    generic('powers', 'bhij->bhij', `heads: ${split}`, split, ['math.tanh %a', 'math.exp %0']),
    generic('totals', `bhij->${rows}`, `powers: ${split}`, totals, SUM),
    generic('weights', `bhij,${rows}->bhij`, `powers: ${split}, totals: ${totals}`, split, ['arith.divf %a, %b']),
    reshape('flat', 'weights', split, merged),
    generic('y', 'bij,bjc->bic', `flat: ${merged}, v: 6x17x4`, `6x${queries}x4`, MULTIPLY_ADD),
  ];
}

const program = (queries = 5, rows = 'bhi', more = ''): string =>
  main(`q: 6x${queries}x16, k: 6x17x16, v: 6x17x4`, `y: 6x${queries}x4${more}`, ...attention(queries, rows));

describe('recognition', () => {
  it('moves the reshapes out to the operands and the result', async () => {
    const checks = `CHECK: tensor<6x5x16xf32> -> tensor<2x3x5x16xf32>
      CHECK: outs({{.*}} : tensor<2x3x5x17xf32>)
      CHECK-NOT: tensor<6x5x17xf32>
      CHECK: tensor<2x3x5x4xf32> -> tensor<6x5x4xf32>`;
    await check([recogniseAttention], program(), checks);
  });

  it.each([
    ['a sum along the queries', program(5, 'bhj')],
    ['weights that something else reads', program(5, 'bhi', ', weights: 2x3x5x17')],
  ])('leaves %s', async (_, source) => {
    await check([recogniseAttention], source, 'CHECK: tensor<6x5x17xf32> -> tensor<2x3x5x17xf32>');
  });
});

describe('a scale of the queries', () => {
  const scaledBy = (op: string, constant: number): string =>
    main(
      'x: 6x5x16, k: 6x17x16, v: 6x17x4',
      'y: 6x5x4',
      generic('q', 'bik->bik', 'x: 6x5x16', '6x5x16', [`arith.constant ${constant.toExponential(8)}`, `${op} %a, %0`]),
      ...attention(5),
    );

  it.each([
    ['arith.mulf', 1 / 4],
    ['arith.divf', 4],
  ])('by %s and %d moves to the scores', async (op, constant) => {
    await check([recogniseAttention], scaledBy(op, constant), 'CHECK: "reduction"\nCHECK: arith.constant 0.25');
  });

  it.each([4, -1 / 4, 1 / 256])('by %d stays', async (constant) => {
    await check([recogniseAttention], scaledBy('arith.mulf', constant), 'CHECK: arith.mulf\nCHECK: "reduction"');
  });
});

async function regionsOf(
  source: string,
  capabilities: Capabilities = { maxBindings: 4, fusesAttention: true },
): Promise<number> {
  const roomy = { maxBindings: 8 };
  const passes = [recogniseAttention, interchange, canonicalize, fuseElementwise(roomy), formDispatchRegions(roomy)];
  return count(
    await check([...passes, fuseAttention(capabilities)], source, 'CHECK: arith.divf'),
    'flow.dispatch.region',
  );
}

it.each([
  ['merges three regions', 5, { maxBindings: 4, fusesAttention: true }, 1],
  ['is for targets that ask', 5, { maxBindings: 4 }, 3],
  ['keeps to the limit on bindings', 5, { maxBindings: 3, fusesAttention: true }, 3],
  ['leaves two queries', 2, { maxBindings: 4, fusesAttention: true }, 3],
])('fusion %s', async (_, queries, capabilities, regions) => {
  expect(await regionsOf(program(queries), capabilities)).toBe(regions);
});

it('fusion leaves two layers with a norm between them', async () => {
  expect(await regionsOf(program().replace('math.exp', 'math.absf'))).toBe(3);
});

it('fusion leaves values that lie nowhere', async () => {
  const source = main('q: 6x5x16, k: 6x17x16', 'y: 6x5x4', '%v = tensor.empty() : tensor<6x17x4xf32>', ...attention(5));
  expect(await regionsOf(source)).toBe(3);
});
