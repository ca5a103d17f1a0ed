import { describe, expect, test } from 'vitest';
import { decodeNarrowFloat, encodeNarrowFloat, NARROW_FLOATS } from './narrow-float.ts';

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

// The least and greatest magnitudes, and the bits of each of `SAMPLES`, are as ml_dtypes gives them.
const SAMPLES = [NaN, Infinity, -1e30, 0, -0, -1, 0.3, 0.75, 3, 5, 464, 465];

describe.each([
  ['f8E3M4', 2 ** -6, 15.5, [120, 112, 240, 0, 128, 176, 19, 40, 72, 84, 112, 112]],
  ['f8E4M3', 2 ** -9, 240, [124, 120, 248, 0, 128, 184, 42, 52, 68, 74, 120, 120]],
  ['f8E4M3FN', 2 ** -9, 448, [127, 127, 255, 0, 128, 184, 42, 52, 68, 74, 126, 127]],
  ['f8E4M3FNUZ', 2 ** -10, 240, [128, 128, 128, 0, 0, 192, 50, 60, 76, 82, 128, 128]],
  ['f8E4M3B11FNUZ', 2 ** -13, 30, [128, 128, 128, 0, 0, 216, 74, 84, 100, 106, 128, 128]],
  ['f8E5M2', 2 ** -16, 57344, [126, 124, 252, 0, 128, 188, 53, 58, 66, 69, 95, 95]],
  ['f8E5M2FNUZ', 2 ** -17, 57344, [128, 128, 128, 0, 0, 192, 57, 62, 70, 73, 99, 99]],
  ['f8E8M0FNU', 2 ** -127, 2 ** 127, [255, 255, 255, 255, 255, 255, 125, 127, 129, 129, 136, 136]],
  ['f6E2M3FN', 2 ** -3, 7.5, [32, 31, 63, 0, 32, 40, 2, 6, 20, 26, 31, 31]],
  ['f6E3M2FN', 2 ** -4, 28, [32, 31, 63, 0, 32, 44, 5, 10, 18, 21, 31, 31]],
  ['f4E2M1FN', 2 ** -1, 6, [8, 7, 15, 0, 8, 10, 1, 2, 5, 6, 7, 7]],
] as const)('%s', (type, least, greatest, patterns) => {
  const values = Array.from({ length: NARROW_FLOATS[type].greatest + 1 }, (_, bits) => decodeNarrowFloat(type, bits));

  test('known values', () => {
    expect([values.find((value) => value > 0), values.at(-1)]).toEqual([least, greatest]);
    expect(SAMPLES.map((x) => encodeNarrowFloat(type, x))).toEqual(patterns);
  });

  test('every value, tie and near-tie', () => {
    values.slice(1).forEach((next, bits) => {
      const tie = (values[bits] + next) / 2;
      const rounded = [values[bits], tie * (1 - 2 ** -52), tie, tie * (1 + 2 ** -52), next];
      const even = type === 'f8E8M0FNU' ? bits + 1 : bits + (bits & 1);
      expect(rounded.map((x) => encodeNarrowFloat(type, x))).toEqual([bits, bits, even, bits + 1, bits + 1]);
    });
  });
});
