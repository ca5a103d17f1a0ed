// The exact remainder of two scalar floats, by long division in base two.

import type { Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';

export function remainder(b: KernelBuilder, x: Value, y: Value): Value {
  const [dividend, divisor] = [b.abs(x), b.abs(y)];
  const divide = () => {
    const [largest] = b.while(
      [divisor],
      ([multiple]) => b.le(b.mul(multiple, 2), dividend),
      ([multiple]) => [b.mul(multiple, 2)],
    );
    const [rest] = b.while(
      [dividend, largest],
      ([rest]) => b.ge(rest, divisor),
      ([rest, multiple]) => [b.select(b.ge(rest, multiple), b.sub(rest, multiple), rest), b.mul(multiple, 0.5)],
    );
    return [b.apply('copysign', rest, x)];
  };
  const defined = b.and(b.lt(dividend, Infinity), b.gt(divisor, 0));
  return b.if(defined, divide, () => [b.constant(x.type, NaN)])[0];
}
