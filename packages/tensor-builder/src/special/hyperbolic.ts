// Hyperbolic functions and their inverses.
import * as complex from '../scalar/complex.ts';
import { Scalar } from '../scalar/scalar.ts';
import { inWorkingPrecision } from './precision.ts';

/** Past this, adding 1 changes nothing in any precision, while a square still fits an `f32`. */
const LARGE = 2 ** 56;

/** Half of e^x, which is finite a little further than e^x is. */
function halfExp(x: Scalar): Scalar {
  const root = x.mul(0.5).exp();
  return root.mul(0.5).mul(root);
}

export function sinh(operand: Scalar): Scalar {
  if (operand.type.kind === 'complex') return complex.overI(complex.timesI(operand).sin());
  return inWorkingPrecision('sinh', [operand], (x) => {
    const size = x.abs();
    const grown = size.expm1();
    const near = grown.add(grown.div(grown.add(1))).mul(0.5);
    return size.gt(40).select(halfExp(size), near).copySign(x);
  });
}

export function cosh(operand: Scalar): Scalar {
  if (operand.type.kind === 'complex') return complex.timesI(operand).cos();
  return inWorkingPrecision('cosh', [operand], (x) => {
    const half = halfExp(x.abs());
    return half.add(x.like(0.25).div(half)).max(1);
  });
}

export function asinh(operand: Scalar): Scalar {
  if (operand.type.kind === 'complex') return complexAsinh(operand);
  return inWorkingPrecision('asinh', [operand], (x) => {
    const [size, square] = [x.abs(), x.square()];
    const excess = size.add(square.div(square.add(1).sqrt().add(1)));
    return logOfSum(size, excess).copySign(x);
  });
}

export function acosh(operand: Scalar): Scalar {
  if (operand.type.kind === 'complex') return complexAcosh(operand);
  return inWorkingPrecision('acosh', [operand], (x) => {
    const above = x.sub(1);
    return x.lt(1).select(NaN, logOfSum(x, above.add(above.mul(x.add(1)).sqrt())));
  });
}

/** log(1 + excess), where 1 + excess tends to 2x. */
function logOfSum(x: Scalar, excess: Scalar): Scalar {
  const isLarge = x.gt(LARGE);
  return isLarge
    .select(x, excess)
    .log1p()
    .add(isLarge.select(x.like(Math.LN2), 0));
}

export function atanh(operand: Scalar): Scalar {
  if (operand.type.kind === 'complex') return complexAtanh(operand);
  return inWorkingPrecision('atanh', [operand], (x) => {
    const size = x.abs();
    return size.mul(2).div(x.like(1).sub(size)).log1p().mul(0.5).copySign(x);
  });
}

// The complex inverses are Kahan's formulas in square roots, which are accurate on both sides of each branch cut.

/** sqrt(1 - z) and sqrt(1 + z). */
export function rootsAboutOne({ real, imag }: Scalar): [Scalar, Scalar] {
  return [Scalar.complex(real.like(1).sub(real), imag.neg()).sqrt(), Scalar.complex(real.add(1), imag).sqrt()];
}

function complexAsinh(z: Scalar): Scalar {
  const [p, q] = rootsAboutOne(complex.timesI(z));
  const angle = z.imag.atan2(p.real.mul(q.real).sub(p.imag.mul(q.imag)));
  return Scalar.complex(asinh(p.real.mul(q.imag).sub(p.imag.mul(q.real))), angle);
}

function complexAcosh({ real, imag }: Scalar): Scalar {
  const [p, q] = [-1, 1].map((shift) => Scalar.complex(real.add(shift), imag).sqrt());
  return Scalar.complex(asinh(p.real.mul(q.real).add(p.imag.mul(q.imag))), p.imag.atan2(q.real).mul(2));
}

function complexAtanh({ real, imag: y }: Scalar): Scalar {
  const x = real.abs();
  const below = x.like(1).sub(x);
  const distance = complex.hypot(below, y);
  const ratio = x.div(distance).mul(4).div(distance);
  const stretch = distance.lt(1 / LARGE).select(distance.mul(0.5).log().mul(-0.5), ratio.log1p().mul(0.25));
  const angle = y
    .mul(2)
    .atan2(below.mul(x.add(1)).sub(y.square()))
    .mul(0.5);
  const isFar = distance.gt(LARGE);
  return Scalar.complex(
    distance.eq(Infinity).select(0, stretch).copySign(real),
    isFar.select(y.like(Math.PI / 2).copySign(y), angle),
  );
}
