// The bits of a product of integers that wrapping drops.
import { integerType } from '@weft/ir-core';
import type { Scalar } from './scalar.ts';

/** The high half of the full product, signed unless the type is unsigned. */
export function multiplyHigh(a: Scalar, b: Scalar): Scalar {
  const { type } = a;
  if (type.kind !== 'integer')
    return a.builder.unsupported(`the high half of a product of ${type.text} is not supported`);
  if (type.width <= 32) {
    const wide = integerType(64, type.signedness);
    return a.convert(wide).mul(b.convert(wide)).shiftRightLogical(type.width).convert(type);
  }
  const low = (x: Scalar): Scalar => x.and(0xffffffff);
  const high = (x: Scalar): Scalar => x.shiftRightLogical(32);
  const first = high(a)
    .mul(low(b))
    .add(high(low(a).mul(low(b))));
  const second = low(a).mul(high(b)).add(low(first));
  const unsigned = high(a).mul(high(b)).add(high(first)).add(high(second));
  if (type.signedness === 'unsigned') return unsigned;
  return unsigned.sub(a.shiftRightArithmetic(63).and(b)).sub(b.shiftRightArithmetic(63).and(a));
}
