// Counter-based random bits: Threefry and Philox, from Salmon et al., "Parallel random numbers: as easy as 1, 2, 3".
import { integerType } from '@weft/ir-core';
import type { Scalar } from '../scalar/scalar.ts';

const u32 = integerType(32, 'unsigned');
const u64 = integerType(64, 'unsigned');

/** The low and the high 32 bits of a 64-bit word. */
export const halves = (word: Scalar): Scalar[] => [word.convert(u32), word.shiftRightLogical(32).convert(u32)];
/** The inverse of `halves`. */
export const joined = (low: Scalar, high: Scalar): Scalar => low.convert(u64).or(high.convert(u64).shiftLeft(32));

const THREEFRY_ROTATIONS = [13, 15, 26, 6, 17, 29, 16, 24];
const THREEFRY_PARITY = 0x1bd11bda;

/** Two random 32-bit words, from two of key and two of counter. */
export function threefry2x32(key: readonly Scalar[], counter: readonly Scalar[]): Scalar[] {
  const schedule = [...key, key[0].xor(key[1]).xor(THREEFRY_PARITY)];
  let [a, b] = [counter[0].add(key[0]), counter[1].add(key[1])];
  for (let round = 1; round <= 20; round++) {
    const rotation = THREEFRY_ROTATIONS[(round - 1) % 8];
    a = a.add(b);
    b = b
      .shiftLeft(rotation)
      .or(b.shiftRightLogical(32 - rotation))
      .xor(a);
    if (round % 4 > 0) continue;
    const injection = round / 4;
    [a, b] = [a.add(schedule[injection % 3]), b.add(schedule[(injection + 1) % 3]).add(injection)];
  }
  return [a, b];
}

const PHILOX_MULTIPLIERS = [0xd2511f53, 0xcd9e8d57];
const PHILOX_KEY_STEPS = [0x9e3779b9, 0xbb67ae85];

/** Four random 32-bit words, from two of key and four of counter. */
export function philox4x32(key: readonly Scalar[], counter: readonly Scalar[]): readonly Scalar[] {
  for (let round = 0; round < 10; round++) {
    const [[low0, high0], [low1, high1]] = [counter[0], counter[2]].map((word, at) =>
      halves(word.convert(u64).mul(PHILOX_MULTIPLIERS[at])),
    );
    counter = [high1.xor(counter[1]).xor(key[0]), low1, high0.xor(counter[3]).xor(key[1]), low0];
    key = key.map((word, at) => word.add(PHILOX_KEY_STEPS[at]));
  }
  return counter;
}
