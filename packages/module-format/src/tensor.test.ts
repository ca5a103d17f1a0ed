import { expect, test } from 'vitest';
import { componentCount, ELEMENT_TYPES, elementSize } from './element-type.ts';
import { tensorBytes, tensorFromBytes, tensorFromValues, tensorToNumbers } from './tensor.ts';

test.each(ELEMENT_TYPES)('%s survives numbers and unaligned bytes', (type) => {
  const values = [1, type === 'f8E8M0FNU' ? 2 : 0, 1, 1].slice(0, 2 * componentCount(type));
  const bytes = tensorBytes(tensorFromValues(type, [2], values));
  expect(bytes.length).toBe(2 * elementSize(type));
  expect(tensorToNumbers(tensorFromBytes(type, [2], Uint8Array.of(0, ...bytes).subarray(1)))).toEqual(values);
});

test('64-bit integers keep every bit', () => {
  expect(tensorFromValues('ui64', [3], [2n ** 64n - 1n, 7, true]).data).toEqual(
    BigUint64Array.of(2n ** 64n - 1n, 7n, 1n),
  );
});

test.each([
  ['i8', 128],
  ['ui16', -1],
  ['i1', 2],
  ['i32', 1.5],
  ['i32', NaN],
  ['i64', 2n ** 63n],
] as const)('%s refuses %s', (type, value) => {
  expect(() => tensorFromValues(type, [], [value])).toThrow(`element 0 is ${value}, which ${type} cannot hold`);
});
