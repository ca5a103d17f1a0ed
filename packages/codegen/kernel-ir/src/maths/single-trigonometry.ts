// sin, cos, tan and atan2 of a scalar f32, for a target that has no f64 to widen it to.

import type { Routine, Value } from '../ir.ts';
import { i32, type KernelBuilder } from '../kernel-builder.ts';
import type { ValueType } from '../types.ts';
import { atanTail, cosTail, sinTail } from './coefficients.ts';
import { quotientError } from './division.ts';
import { floatOf, INFINITY, magnitudeOf, partsOf } from './float-bits.ts';
import { extendedProduct, extendedSum, polynomial, type Extended } from './float-format.ts';
import { hasBit, isNegative, negateIf, twoOverPi } from './trigonometry.ts';

const f32: ValueType = { type: 'f32', lanes: 1 };

/** A number as the sum of two f32. */
const inTwoParts = (number: number): [number, number] => [Math.fround(number), number - Math.fround(number)];

/** Payne and Hanek's reduction: an angle of at least 1/2, as a 64-bit fraction of a turn. */
function fractionOfTurn(b: KernelBuilder, magnitude: Value): Value {
  const { exponent, significand } = partsOf(b, magnitude);
  // The angle is significand × 2^e. Digits of 2 / π before the (e - 1)th contribute whole turns.
  const position = b.add(exponent, 64 - 2 - 150);
  const [first, shift] = [b.shr(position, 5), b.and(position, 31)];
  const digits = twoOverPi.flatMap((long) => [long >> 32n, long]);
  const words = [0, 1, 2, 3].map((offset) =>
    [2, 3, 4, 5].reduce(
      (word, at) => b.select(b.eq(first, at), digits[at + offset], word),
      b.index(digits[1 + offset]),
    ),
  );
  const [top, middle, bottom] = [0, 1, 2].map((at) => {
    const window = b.or(b.shl(words[at], shift), b.shrU(words[at + 1], b.sub(32, shift)));
    return b.mul(b.convertU(window, 'i64'), b.convertU(significand, 'i64'));
  });
  return b.add(b.add(b.shl(top, 32), middle), b.shrU(bottom, 32));
}

/** Writes |x| as a count of quarter turns and a rest within ±π / 4. The rest of infinity is NaN. */
function reduceAngle(b: KernelBuilder, x: Value): { rest: Extended; quarters: Value } {
  const [angle, magnitude] = [b.abs(x), magnitudeOf(b, x)];
  const turn = fractionOfTurn(b, magnitude);
  // What is left of a quarter turn, in three pieces that an f32 holds exactly.
  const [top, middle, bottom] = [42, 21, 0].map((place) => {
    const bits = b.convert(b.shr(b.shl(turn, 2), place), 'i32');
    return b.mul(b.convert(place === 42 ? bits : b.and(bits, 2 ** 21 - 1), 'f32'), 2 ** (place - 64));
  });
  const [sum, lost] = extendedSum(b, top, middle);
  const [fraction, fractionLow] = extendedSum(b, sum, b.add(lost, bottom));
  const [quarter, quarterLow] = inTwoParts(Math.PI / 2);
  const [high, error] = extendedProduct(b, fraction, b.constant('f32', quarter));
  const low = b.mulAdd(fraction, quarterLow, b.mulAdd(fractionLow, quarter, error));

  const isSmall = b.lt(angle, Math.PI / 4);
  return {
    rest: [b.select(isSmall, angle, b.select(b.lt(magnitude, INFINITY), high, NaN)), b.select(isSmall, 0, low)],
    quarters: b.select(isSmall, 0, b.convert(b.shrU(b.add(turn, 2 ** 61), 62), 'i32')),
  };
}

/** The sine and the cosine of what is left of |x|, each with its rounding error, then the count of quarter turns. */
const quadrant: Routine = {
  name: 'quadrant_f32',
  parameters: [f32],
  results: [f32, f32, f32, f32, i32],
  build(b, [x]) {
    const { rest, quarters } = reduceAngle(b, x);
    const [r, low] = rest;
    const z = b.mul(r, r);
    const [head, lost] = extendedSum(b, b.constant('f32', 1), b.mul(z, cosTail.f32[0]));
    const cosineTail = b.mulAdd(b.mul(z, z), polynomial(b, z, cosTail.f32.slice(1)), b.sub(lost, b.mul(r, low)));
    const sineTail = b.mulAdd(b.mul(r, z), polynomial(b, z, sinTail.f32), b.mul(low, head));
    return [...extendedSum(b, r, sineTail), ...extendedSum(b, head, cosineTail), quarters];
  },
};

/** sin(|x| + phase π / 2). */
function shiftedSine(b: KernelBuilder, x: Value, phase: number): Value {
  const [sine, , cosine, , quarters] = b.call(quadrant, [x]);
  const shifted = b.add(quarters, phase);
  return negateIf(b, hasBit(b, shifted, 2), b.select(hasBit(b, shifted, 1), cosine, sine));
}

export function singleSin(b: KernelBuilder, x: Value): Value {
  return negateIf(b, isNegative(b, x), shiftedSine(b, x, 0));
}

export function singleCos(b: KernelBuilder, x: Value): Value {
  return shiftedSine(b, x, 1);
}

export function singleTan(b: KernelBuilder, x: Value): Value {
  const [sine, sineLow, cosine, cosineLow, quarters] = b.call(quadrant, [x]);
  const odd = hasBit(b, quarters, 1);
  const [rise, riseLow] = [b.select(odd, cosine, sine), b.select(odd, cosineLow, sineLow)];
  const [run, runLow] = [b.select(odd, sine, cosine), b.select(odd, sineLow, cosineLow)];
  const ratio = b.div(rise, run);
  const corrected = b.mulAdd(b.sub(riseLow, b.mul(ratio, runLow)), b.apply('quickReciprocal', run), ratio);
  return negateIf(b, b.xor(odd, isNegative(b, x)), corrected);
}

export function singleAtan2(b: KernelBuilder, y: Value, x: Value): Value {
  const [rise, run] = [magnitudeOf(b, y), magnitudeOf(b, x)];
  const steep = b.gt(rise, run);
  const [shorter, longer] = [b.min(rise, run), b.max(rise, run)];
  const quotient = b.div(floatOf(b, shorter), floatOf(b, longer));
  // Two zeros lie on the axis, and two infinities on the diagonal.
  const ratio = b.select(b.and(b.eq(rise, run), b.le(rise, INFINITY)), b.convertU(b.ne(rise, 0), 'f32'), quotient);
  // A wide angle is measured from atan(1/2), which makes the numerator exact.
  const wide = b.gt(ratio, Math.SQRT2 - 1);
  const t = b.select(wide, b.div(b.mulAdd(ratio, 2, -1), b.add(ratio, 2)), ratio);
  const z = b.mul(t, t);
  const [base, baseLow] = inTwoParts(Math.atan(0.5)).map((part) => b.select(wide, b.constant('f32', part), 0));
  const slope = b.apply('quickReciprocal', b.mulAdd(ratio, ratio, 1));
  const low = b.mulAdd(quotientError(b, shorter, longer, ratio), slope, baseLow);
  const octant = b.add(base, b.add(t, b.mulAdd(b.mul(t, z), polynomial(b, z, atanTail.f32), low)));

  const isBehind = isNegative(b, x);
  const [axis, axisLow] = inTwoParts(Math.PI).map((part) =>
    b.select(steep, part / 2, b.select(isBehind, b.constant('f32', part), 0)),
  );
  return b.apply('copysign', b.add(axis, b.add(negateIf(b, b.xor(steep, isBehind), octant), axisLow)), y);
}
