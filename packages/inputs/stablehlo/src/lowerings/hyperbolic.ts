// CHLO's sinh and cosh, by the formulas that CHLO expands them to. Those round x + ln ½, which moves a large result by
// several ulps from the true one, and JAX's programs see that result.
import { f32, f64 } from '@weft/ir-core';
import { special, type Scalar } from '@weft/tensor-builder';

const showsRounding = ({ type }: Scalar): boolean => type === f32 || type === f64;
const halfExp = (x: Scalar): Scalar => x.sub(Math.LN2).exp();

export function sinh(x: Scalar): Scalar {
  if (!showsRounding(x)) return special.sinh(x);
  return x
    .abs()
    .lt(1)
    .select(special.sinh(x), halfExp(x).sub(halfExp(x.neg())));
}

export function cosh(x: Scalar): Scalar {
  return showsRounding(x) ? halfExp(x).add(halfExp(x.neg())).max(1) : special.cosh(x);
}
