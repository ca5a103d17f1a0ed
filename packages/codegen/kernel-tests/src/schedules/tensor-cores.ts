// Products of f16 and bf16 on tensor cores.
import { statementsIn } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import type { GpuChecks } from './check-gpu-dispatch.ts';
import type { Description } from './checks.ts';
import type { Sizes } from './dispatch-writer.ts';
import { paddedRows, whole } from './products.ts';

const multiplyAdd = (left: string, right: string): string =>
  `%x = arith.extf %a : ${left} to f32
  %w = arith.extf %b : ${right} to f32
  %p = arith.mulf %x, %w : f32
  %y = arith.addf %c, %p : f32
  linalg.yield %y : f32`;

const product =
  (axes: readonly string[], left: string, right = left): Description =>
  (d) =>
    d.generic(
      'k',
      [d.input(axes[0], left, whole), d.input(axes[1], right, whole)],
      [d.input(axes[2] ?? 'm n', 'f32', whole)],
      multiplyAdd(left, right),
    );

export function testTensorCores({ check, kernelsFor }: GpuChecks): void {
  const usesThem = (describe: Description, fixed: Sizes, dynamic?: readonly string[]): boolean =>
    kernelsFor(describe, fixed, dynamic).some(({ body }) =>
      [...statementsIn(body)].some(
        (statement) => statement.kind === 'let' && statement.value.op === 'multiplyMatrices',
      ),
    );

  async function expectOnThem(describe: Description, fixed: Sizes, cases: readonly Sizes[] = [{}]): Promise<void> {
    expect(usesThem(describe, fixed, Object.keys(cases[0]))).toBe(true);
    await check(describe, fixed, cases);
  }

  test.each([
    ['f16', 'm k', 'k n', { m: 256, n: 256, k: 32 }],
    ['bf16', 'm k', 'n k', { m: 70, n: 67, k: 45 }],
    ['f16', 'k m', 'k n', { m: 64, n: 12, k: 40 }],
    ['bf16', 'm k', 'k n', { m: 9, n: 33, k: 600 }],
  ])('a product of %s, (%s) by (%s), of %j', (type, left, right, sizes) =>
    expectOnThem(product([left, right], type), sizes),
  );

  test('a batch of products with dynamic sizes', () =>
    expectOnThem(product(['b m k', 'b k n', 'b m n'], 'f16'), { b: 2, n: 20 }, [
      { m: 33, k: 0 },
      { m: 31, k: 7 },
      { m: 2, k: 65 },
    ]));

  test('a padded convolution', () => {
    const convolution: Description = (d) => {
      const padded = paddedRows(d, 'f16', 1);
      const weights = d.input('i c n', 'f16', whole);
      return d.generic(
        'i c',
        [[padded, 'm + i, c'], weights],
        [d.fill('m n', 'f32', '0.0')],
        multiplyAdd('f16', 'f16'),
      );
    };
    return expectOnThem(convolution, { v: 40, p: 42, m: 40, i: 3, c: 8, n: 16 });
  });

  test('factors of two types, which would have to be rounded, do without them', () => {
    expect(usesThem(product(['m k', 'k n'], 'f16', 'bf16'), { m: 64, n: 64, k: 64 })).toBe(false);
  });
}
