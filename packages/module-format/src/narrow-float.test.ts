import { describe, expect, test } from 'vitest';
import { decodeNarrowFloat, encodeNarrowFloat } from './narrow-float.ts';

test('known bit patterns', () => {
  const halves = [0x3c00, 0xc000, 0x7bff, 0x0001, 0x8000, 0xfc00, 0x7e00];
  expect(halves.map((bits) => decodeNarrowFloat('f16', bits))).toEqual([1, -2, 65504, 2 ** -24, -0, -Infinity, NaN]);
  for (let bits = 0; bits < 0x10000; bits += 7) {
    expect(decodeNarrowFloat('bf16', bits)).toBe(new Float32Array(Uint32Array.of(bits << 16).buffer)[0]);
  }
});

describe.each([
  ['f16', 0x7c00, 2 ** 16],
  ['bf16', 0x7f80, 2 ** 128],
] as const)('%s', (type, infinity, overflow) => {
  test('every value, tie and near-tie rounds to nearest, ties to even', () => {
    const wrong: number[] = [];
    for (let bits = 0; bits < infinity; bits++) {
      const value = decodeNarrowFloat(type, bits);
      const next = bits + 1 === infinity ? overflow : decodeNarrowFloat(type, bits + 1);
      const tie = (value + next) / 2;
      const cases = [
        [value, bits],
        [tie * (1 - 2 ** -52), bits],
        [tie, bits + (bits & 1)],
        [tie * (1 + 2 ** -52), bits + 1],
        [next * (1 - 2 ** -53), bits + 1],
      ];
      for (const [x, expected] of cases) {
        if (encodeNarrowFloat(type, x) !== expected || encodeNarrowFloat(type, -x) !== (expected | 0x8000))
          wrong.push(x);
      }
    }
    expect(wrong).toEqual([]);
  });

  test('extremes', () => {
    const values = [Infinity, -1e300, Number.MIN_VALUE, NaN];
    const rounded = values.map((x) => decodeNarrowFloat(type, encodeNarrowFloat(type, x)));
    expect(rounded).toEqual([Infinity, -Infinity, 0, NaN]);
  });
});
