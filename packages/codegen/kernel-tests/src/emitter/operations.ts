// Runs the checks of the exact operations on a CPU.

import type { ArithmeticOp, Literal } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import type { Processor } from '../processor.ts';
import { bitCasts, conversions, floatArithmetic, integerArithmetic, integerTypes } from './checks.ts';
import { multiplyAdd, narrowFloats, selection } from './checks.ts';
import { integerDefinitions, samplesOf } from './definitions.ts';
import { expectLanes, mapLanes, pairs, type Variant } from './map-lanes.ts';

const floatTypes = ['f32', 'f64'] as const;
const types = [...integerTypes, ...floatTypes];

/** With `byConstants`, an operation's last operand is also each constant, which folds or lowers differently. */
export function testOperations(variant: Variant, byConstants = true): void {
  test.each(integerTypes)('arithmetic on %s', (type) => expectLanes(variant, integerArithmetic(type, byConstants)));

  test.each(floatTypes)('arithmetic and comparisons on %s', (type) =>
    expectLanes(variant, floatArithmetic(type, byConstants)),
  );

  test('conversions', () =>
    expectLanes(
      variant,
      types.flatMap((from) => conversions(from, types)),
    ));

  test('selections, multiply-adds and bit casts', () =>
    expectLanes(variant, [...types.map(selection), ...types.slice(1).map(multiplyAdd), ...bitCasts(floatTypes)]));

  test.each(['f16', 'bf16'] as const)('%s widens exactly and rounds once', (format) =>
    expectLanes(variant, narrowFloats(format, floatTypes)),
  );

  if (variant.lanes > 1) {
    test('a dot product of bytes is exact on seven bits, or else gives its addend', () => {
      const words = (mask: number, seed: number) =>
        Array.from({ length: 64 }, (_, at) => Math.imul(at + seed, 0x9e3779b1) & mask);
      const [xs, ys, addends] = [words(-1, 1), words(0x7f7f7f7f, 99), words(-1, 777)];
      const byte = (word: number, at: number) => (word << (8 * at)) >> 24;
      const sums = addends.map((addend, at) =>
        [0, 1, 2, 3].reduce((sum, i) => (sum + byte(xs[at], i) * byte(ys[at], i)) | 0, addend),
      );
      const inputs = [xs, ys, addends].map((values) => ({ type: 'i32' as const, values }));
      expect([sums, addends]).toContainEqual(
        mapLanes(variant, inputs, (b, ...operands) => b.apply('dotBytes', ...operands)),
      );
    });
  }
}

/** The folder is the same for every target, so one of them need run this. */
export function testFolding(processor: Processor): void {
  test.each(integerTypes)('constants of %s fold to what the kernel computes', (type) => {
    const [xs, ys] = pairs(samplesOf(type));
    const columns = [xs, ys].map((values) => ({ type, values }));
    for (const [name, { length }] of Object.entries(integerDefinitions(0))) {
      const op = name as ArithmeticOp;
      let folded: (Literal | undefined)[] = [];
      const computed = mapLanes({ processor, lanes: 1 }, columns.slice(0, length), (b, ...operands) => {
        folded = xs.map((x, at) => b.apply(op, ...[b.constant(type, x), ys[at]].slice(0, length)).literal);
        return b.apply(op, ...operands);
      });
      expect(
        folded.map((literal, at) => literal ?? computed[at]),
        op,
      ).toEqual(computed);
    }
  });
}
