// sin, cos, tan and atan2. An f32 is widened to f64, where shorter polynomials serve and rounding costs nothing.

import type { Routine, Value } from '../ir.ts';
import { i32, type KernelBuilder } from '../kernel-builder.ts';
import type { ValueType } from '../types.ts';
import { atanTail, cosTail, sinTail } from './coefficients.ts';
import { formatOf, polynomial } from './float-format.ts';

/** π / 2 as a sum. The first three parts have 33 bits, so their products with a count below 2^20 are exact. */
const quarterTurnParts = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32];

/** The binary digits of 2 / π, 64 to a word, after one word for the integer part. */
export const twoOverPi = [
  0n,
  0xa2f9836e4e441529n,
  0xfc2757d1f534ddc0n,
  0xdb6295993c439041n,
  0xfe5163abdebbc561n,
  0xb7246e3a424dd2e0n,
  0x06492eea09d1921cn,
  0xfe1deb1cb129a73en,
  0xe88235f52ebb4484n,
  0xe99c7026b45f7e41n,
  0x3991d639835339f4n,
  0x9c845f8bbdf9283bn,
  0x1ff897ffde05980fn,
  0xef2f118b5a0a6d1fn,
  0x6d367ecf27cb09b7n,
  0x4f463f669e5fea2dn,
  0x7527bac7ebe5f17bn,
  0x3d0739f78a5292ean,
  0x6bfb5fb11f8d5d08n,
  0x56033046fc7b6babn,
];

const f64: ValueType = { type: 'f64', lanes: 1 };

/** The upper 64 bits of an unsigned product. */
function multiplyHigh(b: KernelBuilder, x: Value, y: Value): Value {
  const low = (value: Value) => b.and(value, 0xffffffff);
  const high = (value: Value) => b.shrU(value, 32);
  const first = b.add(b.mul(high(x), low(y)), high(b.mul(low(x), low(y))));
  const second = b.add(b.mul(low(x), high(y)), low(first));
  return b.add(b.mul(high(x), high(y)), b.add(high(first), high(second)));
}

/** Payne and Hanek's reduction, for large angles: multiplies by just those digits of 2 / π that affect the result. */
const reduceLargeAngle: Routine = {
  name: 'reduce_large_angle',
  parameters: [f64],
  results: [f64, i32],
  build(b, [angle]) {
    const bits = b.bitcast(angle, 'i64');
    const significand = b.or(b.and(bits, 2 ** 52 - 1), 2 ** 52);
    // The angle is significand × 2^e. Digits before the (e - 1)th contribute whole turns.
    const position = b.add(b.shrU(bits, 52), 64 - 2 - 1075);
    const [first, shift] = [b.shrU(position, 6), b.and(position, 63)];
    const words = [0, 1, 2, 3].map((offset) =>
      twoOverPi.reduce((word, digits, at) => b.select(b.eq(first, at - offset), digits, word), b.constant('i64', 0)),
    );
    const [top, middle, bottom] = [0, 1, 2].map((at) =>
      b.or(b.shl(words[at], shift), b.shrU(words[at + 1], b.sub(64, shift))),
    );
    // The angle as a 128-bit fraction of a turn.
    const partial = b.mul(significand, middle);
    const low = b.add(partial, multiplyHigh(b, significand, bottom));
    const carry = b.convertU(b.apply('ltU', low, partial), 'i64');
    const high = b.add(b.add(b.mul(significand, top), multiplyHigh(b, significand, middle)), carry);

    const rest = b.convert(b.or(b.shl(high, 2), b.shrU(low, 62)), 'f64');
    const fraction = b.mulAdd(b.convertU(b.shl(low, 2), 'f64'), 2 ** -64, rest);
    return [b.mul(fraction, Math.PI * 2 ** -65), b.convert(b.shrU(b.add(high, 2 ** 61), 62), 'i32')];
  },
};

/** Writes a non-negative f64 as a count of quarter turns and a rest within ±π / 4. The rest of infinity is NaN. */
function reduceAngle(b: KernelBuilder, angle: Value): readonly Value[] {
  const count = b.apply('roundEven', b.mul(angle, 2 / Math.PI));
  const rest = quarterTurnParts.reduce((sum, part) => b.mulAdd(count, -part, sum), angle);
  const reduced = [rest, b.convert(count, 'i32')];
  const large = b.and(b.gt(angle, 2 ** 20), b.lt(angle, Infinity));
  const reduceEachLane = () => {
    const lanes = b.unpack(angle).map((lane) => b.call(reduceLargeAngle, [lane]));
    return reduced.map((near, at) => b.select(large, b.pack(lanes.map((results) => results[at])), near));
  };
  return b.if(b.any(large), reduceEachLane, () => reduced);
}

/** The sine and cosine of what is left of |x| after the returned number of quarter turns. */
function quadrantOf(b: KernelBuilder, x: Value): { sine: Value; cosine: Value; quarters: Value } {
  const { type } = formatOf(x);
  const [r, quarters] = reduceAngle(b, b.convert(b.abs(x), 'f64'));
  const z = b.mul(r, r);
  const sine = b.mulAdd(b.mul(r, z), polynomial(b, z, sinTail[type]), r);
  return { sine, cosine: b.mulAdd(z, polynomial(b, z, cosTail[type]), 1), quarters };
}

export const hasBit = (b: KernelBuilder, x: Value, bit: number): Value => b.ne(b.and(x, bit), 0);
export const negateIf = (b: KernelBuilder, condition: Value, x: Value): Value => b.select(condition, b.neg(x), x);
export const isNegative = (b: KernelBuilder, x: Value): Value => b.lt(b.bitcast(x, formatOf(x).integer), 0);

/** sin(|x| + phase π / 2). */
function shiftedSine(b: KernelBuilder, x: Value, phase: number): Value {
  const { sine, cosine, quarters } = quadrantOf(b, x);
  const shifted = b.add(quarters, phase);
  return negateIf(b, hasBit(b, shifted, 2), b.convert(b.select(hasBit(b, shifted, 1), cosine, sine), formatOf(x).type));
}

export function sin(b: KernelBuilder, x: Value): Value {
  return negateIf(b, isNegative(b, x), shiftedSine(b, x, 0));
}

export function cos(b: KernelBuilder, x: Value): Value {
  return shiftedSine(b, x, 1);
}

export function tan(b: KernelBuilder, x: Value): Value {
  const { sine, cosine, quarters } = quadrantOf(b, x);
  const odd = hasBit(b, quarters, 1);
  const ratio = b.div(b.select(odd, b.neg(cosine), sine), b.select(odd, sine, cosine));
  return negateIf(b, isNegative(b, x), b.convert(ratio, formatOf(x).type));
}

export function atan2(b: KernelBuilder, y: Value, x: Value): Value {
  const { type } = formatOf(x);
  const [rise, run] = [y, x].map((side) => b.convert(b.abs(side), 'f64'));
  const steep = b.gt(rise, run);
  const quotient = b.div(b.select(steep, run, rise), b.select(steep, rise, run));
  // Two zeros lie on the axis, and two infinities on the diagonal.
  const ratio = b.select(b.eq(rise, run), b.convertU(b.ne(rise, 0), 'f64'), quotient);
  const wide = b.gt(ratio, Math.SQRT2 - 1);
  const t = b.select(wide, b.div(b.sub(ratio, 1), b.add(ratio, 1)), ratio);
  const z = b.mul(t, t);
  const narrow = b.mulAdd(b.mul(t, z), polynomial(b, z, atanTail[type]), t);
  const octant = b.select(wide, b.add(narrow, Math.PI / 4), narrow);
  const quadrant = b.select(steep, b.sub(Math.PI / 2, octant), octant);
  return b.apply('copysign', b.convert(b.select(isNegative(b, x), b.sub(Math.PI, quadrant), quadrant), type), y);
}
