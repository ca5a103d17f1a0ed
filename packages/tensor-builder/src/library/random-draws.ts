// Random draws, for the frameworks whose generator is hidden state. Each call of one of these is a new draw at run time.
import { f32, f64, i64, index, integerType, type Dim } from '@weft/ir-core';
import { nextDraw } from '../draw-count.ts';
import { mantissaWidthOf, workingTypeOf, type ElementType } from '../element-types.ts';
import { generate, map } from '../ops/elementwise.ts';
import type { Scalar } from '../scalar/scalar.ts';
import type { Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { halves, joined, threefry2x32 } from './random-bits.ts';
import { reduceExtreme } from './reductions.ts';

const u32 = integerType(32, 'unsigned');
const u64 = integerType(64, 'unsigned');

/** `compute` takes two random words. `seed` tells one stream from another. */
function draw(builder: TensorBuilder, shape: Shape, seed: number, compute: (words: Scalar[]) => Scalar): Tensor {
  const count = nextDraw(builder);
  const stream = builder.scalar(seed, f32).bitcast(u32);
  return generate(builder, shape, (position) => {
    const ordinal = position.reduce((outer, at, axis) => outer.mul(shape[axis]).add(at), builder.scalar(0, index));
    return compute(threefry2x32(halves(count.at([]).convert(u64)), [ordinal.convert(u32), stream]));
  });
}

function requireFloat(builder: TensorBuilder, type: ElementType): number {
  return type.kind === 'float'
    ? mantissaWidthOf(type) + 1
    : builder.unsupported(`random numbers of type ${type.text} are not supported`);
}

/** From 0 up to 1, with no more bits than `type` holds, so that it never rounds to 1. */
export function drawUniform(builder: TensorBuilder, shape: Shape, type: ElementType, seed = 0): Tensor {
  const bits = requireFloat(builder, type);
  return draw(builder, shape, seed, ([low, high]) => {
    const whole = bits > 32 ? joined(low, high).shiftRightLogical(64 - bits) : low.shiftRightLogical(32 - bits);
    return whole
      .convert(workingTypeOf(type))
      .mul(2 ** -bits)
      .convert(type);
  });
}

/** Of mean 0 and variance 1, by Box and Muller's method. */
export function drawNormal(builder: TensorBuilder, shape: Shape, type: ElementType, seed = 0): Tensor {
  requireFloat(builder, type);
  return draw(builder, shape, seed, (words) => {
    const [radial, angular] = words.map((word) =>
      word
        .convert(workingTypeOf(type))
        .add(0.5)
        .mul(2 ** -32),
    );
    return radial
      .log()
      .mul(-2)
      .sqrt()
      .mul(angular.mul(2 * Math.PI).cos())
      .convert(type);
  });
}

/** Integers from `low` up to `high`, as `i64`. */
export function drawIntegers(builder: TensorBuilder, shape: Shape, low: Tensor, high: Tensor): Tensor {
  builder.assert(
    map([low, high], (a, b) => a.lt(b)),
    'the range of a random integer is empty',
  );
  const bits = draw(builder, shape, 0, ([a, b]) => joined(a, b));
  return map([bits, low, high], (word, from, to) => word.rem(to.sub(from).convert(u64)).convert(i64).add(from));
}

/** `count` indices along the last axis, with replacement, each as likely as the exponential of its logit. It is Gumbel's trick. */
export function drawCategories(logits: Tensor, count: Dim, seed = 0): Tensor {
  const { builder, shape, rank } = logits;
  const type = logits.type === f64 ? f64 : f32;
  const noise = drawUniform(builder, shape.toSpliced(-1, 0, count), type, seed);
  const scores = map([logits.reshape(shape.toSpliced(-1, 0, 1)), noise], (logit, share) =>
    logit.convert(type).sub(
      share
        .max(2 ** -60)
        .log()
        .neg()
        .log(),
    ),
  );
  return reduceExtreme(scores, rank, { which: 'max' })[1];
}
