// The inverses of sine, cosine and tangent.
import { overI, timesI } from '../scalar/complex.ts';
import { Scalar } from '../scalar/scalar.ts';
import { asinh, atanh, rootsAboutOne } from './hyperbolic.ts';
import { inWorkingPrecision } from './precision.ts';

/** sqrt(1 - x²), without cancellation near ±1. */
function otherSide(x: Scalar): Scalar {
  return x.like(1).sub(x).mul(x.add(1)).sqrt();
}

export function asin(operand: Scalar): Scalar {
  if (operand.type.kind === 'complex') return overI(asinh(timesI(operand)));
  return inWorkingPrecision('asin', [operand], (x) => x.atan2(otherSide(x)));
}

export function acos(operand: Scalar): Scalar {
  if (operand.type.kind !== 'complex') return inWorkingPrecision('acos', [operand], (x) => otherSide(x).atan2(x));
  const [p, q] = rootsAboutOne(operand);
  return Scalar.complex(p.real.atan2(q.real).mul(2), asinh(q.real.mul(p.imag).sub(q.imag.mul(p.real))));
}

export function atan(operand: Scalar): Scalar {
  return operand.type.kind === 'complex' ? overI(atanh(timesI(operand))) : operand.atan2(1);
}
