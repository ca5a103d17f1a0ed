// Modified Bessel functions of the first kind.
import type { Scalar } from '../scalar/scalar.ts';
import { inWorkingPrecision, isDouble, polynomial } from './precision.ts';

/** The first `count` terms of the series that starts at 1, and whose k-th term is `ratio(k)` times the one before. */
function series(count: number, ratio: (k: number) => number): number[] {
  const terms = [1];
  for (let k = 1; k < count; k++) terms.push(terms[k - 1] * ratio(k));
  return terms;
}

/** I₀(x) e^-|x|. */
export function besselI0e(operand: Scalar): Scalar {
  return scaledBessel(0, operand);
}

/** I₁(x) e^-|x|. */
export function besselI1e(operand: Scalar): Scalar {
  return scaledBessel(1, operand);
}

function scaledBessel(order: 0 | 1, operand: Scalar): Scalar {
  return inWorkingPrecision(`besselI${order}e`, [operand], (x) => {
    // The asymptotic series can get no closer than about e^-2x, which decides where it takes over.
    const [from, nearTerms, farTerms] = isDouble(x) ? [20, 36, 26] : [10, 17, 10];
    const size = x.abs();
    const half = size.mul(0.5);
    const powers = series(nearTerms, (k) => 1 / (k * (k + order)));
    const inversePowers = series(farTerms, (k) => ((2 * k - 1) ** 2 - 4 * order) / (8 * k));
    const sum = polynomial(half.square(), powers);
    const near = (order === 0 ? sum : sum.mul(half)).mul(size.neg().exp());
    const far = polynomial(x.like(1).div(size), inversePowers).div(size.sqrt().mul(Math.sqrt(2 * Math.PI)));
    const magnitude = size.lt(from).select(near, far);
    return order === 0 ? magnitude : magnitude.copySign(x);
  });
}
