// The expected values are PyTorch's.
import { Options, print, type Pass } from '@weft/ir-core';
import { describe, expect, test } from 'vitest';
import { expectAten, float, type AtenCase } from '../../test/expect-aten.ts';
import { wave } from '../../test/wave.ts';
import { runAten } from '../../test/run-aten.ts';
import { decomposeComplexOps } from '../decompose-complex-ops.ts';

const SDPA = 'scaled_dot_product_attention';

// prettier-ignore
const CASES: AtenCase[] = [
  [SDPA, [wave('2x2'), wave('3x2', 1), wave('3x1', 2)], '2x1xf32=-0.11332 -0.044529'],
  [SDPA, [wave('1x2x2'), wave('1x3x2', 1), wave('1x3x1', 2), null, float(0), true, float(2)], '1x2x1xf32=-0.75 0.26062'],
  [SDPA, [wave('1x2x2'), wave('1x2x2', 1), wave('1x2x1', 2), '2x2xi1=0 0 1 0'], '1x2x1xf32=0 -0.75'],
  [SDPA, [wave('1x4x1x2'), wave('1x2x2x2', 1), wave('1x2x2x1', 2), wave('4x1x2', 3), float(0), false, null, true], '1x4x1x1xf32=-0.44786 0.76437 -0.97787 -0.38938'],
  [SDPA, [wave('1x4x1x2'), wave('1x2x2x2', 1), wave('1x4x2x1', 2), null, float(0), false, null, true], '1x4x1x1xf32=-0.065263 -0.71854 0.10334 0.57803'],
  [SDPA, [wave('2x2x1x2'), wave('1x1x2x2', 1), wave('2x1', 2)], '2x2x1x1xf32=-0.065263 0.17329 -0.13297 0.10084'],
];

const decomposeAttention: Pass = {
  ...decomposeComplexOps,
  async run(module, context) {
    const options = new Options([...decomposeComplexOps.options!, ...decomposeComplexOps.localOptions!]);
    options.setFlags([`--only-ops=aten.${SDPA}`]);
    await decomposeComplexOps.run(module, { ...context, options });
    expect(print(module)).not.toContain(SDPA);
  },
};

describe('kept whole', () => {
  expectAten(CASES);
});
describe('decomposed', () => {
  expectAten(CASES, () => [decomposeAttention]);
});

expectAten([
  [
    '_scaled_dot_product_flash_attention_for_cpu',
    [wave('1x1x2x2'), wave('1x1x2x2', 1), wave('1x1x2x2', 2), float(0), false, '2x2xf32=-INF -INF 0 1'],
    '1x1x2x2xf32=0 0 -0.27986 -0.69249',
    '1x1x2xf32=0 0.66601',
  ],
]);

test('dropout, and heads that form no groups, are refused', async () => {
  const [query, key] = [wave('3x1x2'), wave('2x1x2')];
  await expect(runAten(SDPA, [query, query, query, null, 0.5])).rejects.toThrow(/draws random numbers/);
  await expect(runAten(SDPA, [query, key, key, null, 0, false, null, true])).rejects.toThrow(
    /3 heads must be a multiple of the keys' 2/,
  );
});
