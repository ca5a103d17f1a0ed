// Stepping from one float to its neighbour.
import { integerType } from '@weft/ir-core';
import type { Scalar } from '../scalar/scalar.ts';

/** The float next to `x` in the direction of `target`. */
export function nextAfter(x: Scalar, target: Scalar): Scalar {
  const { builder, type } = x;
  if (type.kind !== 'float') return builder.invalid(`'nextAfter' is not defined for elements of type ${type.text}`);
  const bits = x.bitcast(integerType(type.width));
  const isOutward = x.lt(target).eq(x.gt(0));
  const neighbour = bits.add(isOutward.select(bits.like(1), -1)).bitcast(type);
  const least = bits.like(1).bitcast(type).copySign(target);
  return x
    .isNaN()
    .or(target.isNaN())
    .select(NaN, x.eq(target).select(target, x.eq(0).select(least, neighbour)));
}
