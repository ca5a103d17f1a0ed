import { tensorFromValues } from '@weft/module-format';
import { readNpy } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { summarise } from './summary.ts';

test('a summary takes scalars, empty tensors and values that are not finite', async () => {
  const odd = tensorFromValues('f16', [2, 2], [1, NaN, -3, Infinity]);
  const summary = summarise('y', odd);
  expect(summary).toMatchObject({
    type: '2x2xf16',
    range: { least: { value: -3 }, mean: -1, greatest: { value: 1 } },
    notFinite: 2,
  });
  expect(summary.corner.flat().map(({ text }) => text)).toEqual(['1', 'NAN', '-3', 'INF']);
  expect(readNpy(new Uint8Array(await summary.npy.arrayBuffer()))).toEqual(odd);
  expect(summarise('y', tensorFromValues('i64', [], [2n ** 60n + 1n])).corner).toMatchObject([
    [{ text: '1152921504606846977' }],
  ]);
  expect(summarise('y', tensorFromValues('f32', [3, 0], []))).toMatchObject({ corner: [], range: undefined });
});

test('the range of integers is exact', () => {
  const { range } = summarise('y', tensorFromValues('i64', [3], [2n ** 60n, 2n ** 60n + 1n, 1234567n]));
  expect([range.least.text, range.greatest.text]).toEqual(['1234567', '1152921504606846977']);
});
