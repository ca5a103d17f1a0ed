// Arithmetic on 64-bit integers that are held as two words.

import type { Routine, Value } from '../ir.ts';
import { i32, type KernelBuilder } from '../kernel-builder.ts';

export type Long = readonly [low: Value, high: Value];

const bit = (b: KernelBuilder, condition: Value): Value => b.select(condition, 1, 0);
const zero = (b: KernelBuilder): Long => [b.index(0), b.index(0)];

export function select(b: KernelBuilder, condition: Value, x: Long, y: Long): Long {
  return [b.select(condition, x[0], y[0]), b.select(condition, x[1], y[1])];
}

export function add(b: KernelBuilder, x: Long, y: Long): Long {
  const low = b.add(x[0], y[0]);
  return [low, b.add(b.add(x[1], y[1]), bit(b, b.apply('ltU', low, x[0])))];
}

export function subtract(b: KernelBuilder, x: Long, y: Long): Long {
  return [b.sub(x[0], y[0]), b.sub(b.sub(x[1], y[1]), bit(b, b.apply('ltU', x[0], y[0])))];
}

export function multiply(b: KernelBuilder, x: Long, y: Long): Long {
  const [low, high] = [(word: Value) => b.and(word, 0xffff), (word: Value) => b.shrU(word, 16)];
  const first = b.add(b.mul(high(x[0]), low(y[0])), high(b.mul(low(x[0]), low(y[0]))));
  const second = b.add(b.mul(low(x[0]), high(y[0])), low(first));
  const carried = b.add(b.mul(high(x[0]), high(y[0])), b.add(high(first), high(second)));
  return [b.mul(x[0], y[0]), b.add(carried, b.add(b.mul(x[0], y[1]), b.mul(x[1], y[0])))];
}

export function compare(b: KernelBuilder, op: 'lt' | 'le' | 'ltU' | 'leU', x: Long, y: Long): Value {
  const byLow = b.apply(op.startsWith('lt') ? 'ltU' : 'leU', x[0], y[0]);
  return b.select(b.eq(x[1], y[1]), byLow, b.apply(op.endsWith('U') ? 'ltU' : 'lt', x[1], y[1]));
}

/** Only the low six bits of `amount` count. */
export function shift(b: KernelBuilder, op: 'shl' | 'shr' | 'shrU', [low, high]: Long, amount: Value): Long {
  const [near, isFar] = [b.and(amount, 31), b.ne(b.and(amount, 32), 0)];
  // The bits that cross between the words move in two steps, since one might be by 32.
  const crossing = (towards: 'shl' | 'shrU', word: Value) =>
    b.apply(towards, b.apply(towards, word, 1), b.xor(near, 31));
  if (op === 'shl') {
    const moved = b.shl(low, near);
    return select(b, isFar, [b.index(0), moved], [moved, b.or(b.shl(high, near), crossing('shrU', low))]);
  }
  const [moved, fill] = [b.apply(op, high, near), op === 'shr' ? b.shr(high, 31) : b.index(0)];
  return select(b, isFar, [moved, fill], [b.or(b.shrU(low, near), crossing('shl', high)), moved]);
}

/** Gives the count as a word. */
export function countBits(b: KernelBuilder, op: 'clz' | 'ctz' | 'popcount', [low, high]: Long): Value {
  if (op === 'popcount') return b.add(b.apply(op, low), b.apply(op, high));
  const [first, second] = op === 'clz' ? [high, low] : [low, high];
  return b.select(b.eq(first, 0), b.add(b.apply(op, second), 32), b.apply(op, first));
}

const negateIf = (b: KernelBuilder, condition: Value, x: Long): Long =>
  select(b, condition, subtract(b, zero(b), x), x);

/** Gives the quotient and the remainder of unsigned numbers. Most that programs divide fit a word. */
const divideLongs: Routine = {
  name: 'divide_longs',
  parameters: [i32, i32, i32, i32],
  results: [i32, i32, i32, i32],
  build(b, [low, high, ...rest]) {
    const divisor: Long = [rest[0], rest[1]];
    const inWords = () => [b.divU(low, divisor[0]), b.index(0), b.remU(low, divisor[0]), b.index(0)];
    // The dividend leaves the top of the first pair as the quotient enters it.
    const bitByBit = () =>
      b.for(0, 64, 1, [low, high, ...zero(b)], (_, [bitsLow, bitsHigh, restLow, restHigh]) => {
        const [moved, doubled] = [
          shift(b, 'shl', [bitsLow, bitsHigh], b.index(1)),
          shift(b, 'shl', [restLow, restHigh], b.index(1)),
        ];
        const partial: Long = [b.or(doubled[0], b.shrU(bitsHigh, 31)), doubled[1]];
        const fits = b.or(b.lt(restHigh, 0), compare(b, 'leU', divisor, partial));
        return [b.or(moved[0], bit(b, fits)), moved[1], ...select(b, fits, subtract(b, partial, divisor), partial)];
      });
    return b.if(b.eq(b.or(high, divisor[1]), 0), inWords, bitByBit);
  },
};

/** The divisor is not zero. */
export function divide(b: KernelBuilder, op: 'div' | 'divU' | 'rem' | 'remU', x: Long, y: Long): Long {
  const [xIsNegative, yIsNegative] = [x, y].map(([, high]) => (op.endsWith('U') ? b.constant('i1', 0) : b.lt(high, 0)));
  const words = b.call(divideLongs, [...negateIf(b, xIsNegative, x), ...negateIf(b, yIsNegative, y)]);
  if (op.startsWith('rem')) return negateIf(b, xIsNegative, [words[2], words[3]]);
  return negateIf(b, b.xor(xIsNegative, yIsNegative), [words[0], words[1]]);
}

/** The nearest f32. */
export function toFloat(b: KernelBuilder, x: Long, isSigned: boolean): Value {
  const isNegative = isSigned ? b.lt(x[1], 0) : b.constant('i1', 0);
  const magnitude = negateIf(b, isNegative, x);
  // The top word of the number, with any loss noted in its last bit, rounds as the whole would.
  const spare = b.apply('clz', magnitude[1]);
  const [lost, top] = shift(b, 'shl', magnitude, spare);
  // The sign bit is the one above the exponent's eight.
  const scale = b.bitcast(b.shl(b.sub(b.select(isNegative, 256 + 127 + 32, 127 + 32), spare), 23), 'f32');
  return b.mul(b.convertU(b.or(top, bit(b, b.ne(lost, 0))), 'f32'), scale);
}

/** Drops the fraction of an f32 that is in range. */
export function fromFloat(b: KernelBuilder, x: Value): Long {
  const bits = b.bitcast(x, 'i32');
  const exponent = b.sub(b.and(b.shrU(bits, 23), 0xff), 127);
  const significand = b.or(b.shl(bits, 8), -(2 ** 31));
  const magnitude = shift(b, 'shrU', [b.index(0), significand], b.sub(63, exponent));
  return select(b, b.lt(exponent, 0), zero(b), negateIf(b, b.lt(bits, 0), magnitude));
}
