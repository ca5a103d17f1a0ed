// The logarithm of the gamma function, its derivatives, and the Hurwitz zeta function.
import type { Scalar } from '../scalar/scalar.ts';
import { range } from '../shapes.ts';
import { LOG_GAMMA } from './coefficients.ts';
import { inWorkingPrecision, isDouble, polynomial } from './precision.ts';

/** B₂, B₄, and so on. */
// prettier-ignore
const BERNOULLI = [
  1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510, 43867 / 798, -174611 / 330,
];

/** From this argument on, the asymptotic series below reach an ulp with the Bernoulli numbers given. */
function asymptotics(x: Scalar): { from: number; bernoulli: readonly number[] } {
  return isDouble(x) ? { from: 10, bernoulli: BERNOULLI } : { from: 5, bernoulli: BERNOULLI.slice(0, 4) };
}

function isWhole(x: Scalar): Scalar {
  return x.eq(x.floor());
}

/** π times the distance from the nearest integer, which keeps the precision that πx would lose. */
function reducedAngle(x: Scalar): Scalar {
  return x.sub(x.roundEven()).mul(Math.PI);
}

/** log |Γ(x)|. */
export function lgamma(operand: Scalar): Scalar {
  return inWorkingPrecision('lgamma', [operand], (x) => {
    const size = x.abs();
    const direct = size.lt(asymptotics(x).from).select(lgammaByRecurrence(size), stirling(size));
    const reflected = x.like(Math.log(Math.PI)).sub(reducedAngle(x).sin().abs().log()).sub(size.log()).sub(direct);
    return x.isInfinite().select(Infinity, x.lt(0).select(reflected, direct));
  });
}

/** Steps to an argument between 1 and 2, where a polynomial keeps the relative error small near both zeros. */
function lgammaByRecurrence(x: Scalar): Scalar {
  const t = x.sub(x.floor());
  const base = polynomial(t.sub(0.5), LOG_GAMMA[isDouble(x) ? 'double' : 'single']).mul(t.mul(t.sub(1)));
  const factors = range(asymptotics(x).from - 2).map((step) => x.sub(step + 1).max(1));
  const isBelow = x.lt(1);
  const steps = isBelow
    .select(
      x,
      factors.reduce((a, b) => a.mul(b)),
    )
    .log();
  return base.add(isBelow.select(steps.neg(), steps));
}

function stirling(x: Scalar): Scalar {
  const reciprocal = x.like(1).div(x);
  const coefficients = asymptotics(x).bernoulli.map((number, k) => number / ((2 * k + 2) * (2 * k + 1)));
  const correction = polynomial(reciprocal.square(), coefficients).mul(reciprocal);
  return x
    .sub(0.5)
    .mul(x.log().sub(1))
    .add(correction.add((Math.log(2 * Math.PI) - 1) / 2));
}

/** The derivative of `lgamma`. NaN at the poles, where the two sides disagree. */
export function digamma(operand: Scalar): Scalar {
  return inWorkingPrecision('digamma', [operand], (x) => {
    const { from, bernoulli } = asymptotics(x);
    const [one, isReflected] = [x.like(1), x.le(0)];
    const positive = isReflected.select(one.sub(x), x);
    const shifted = positive.add(from);
    const [reciprocal, coefficients] = [one.div(shifted), [0, ...bernoulli.map((number, k) => number / (2 * k + 2))]];
    const series = polynomial(reciprocal.square(), coefficients).add(reciprocal.mul(0.5));
    const direct = shifted.log().sub(range(from).reduceRight((sum, k) => sum.add(one.div(positive.add(k))), series));
    const reflected = direct.sub(x.like(Math.PI).div(reducedAngle(x).tan()));
    return isReflected.select(isWhole(x).select(NaN, reflected), direct);
  });
}

/** The sum of (q + k)⁻ˢ over the natural numbers k. */
export function zeta(exponent: Scalar, offset: Scalar): Scalar {
  return inWorkingPrecision('zeta', [exponent, offset], (s, q) => {
    const [one, isNegative, isEven] = [s.like(1), q.le(0), isWhole(s.mul(0.5))];
    // For a negative q, the terms of negative base are the difference of two sums in the other direction.
    const fraction = q.sub(q.floor());
    const ahead = eulerMaclaurin(s, isNegative.select(fraction, q));
    const behind = eulerMaclaurin(s, q.ceil().sub(q)).sub(eulerMaclaurin(s, one.sub(q)));
    const whole = isWhole(s).select(ahead.add(isEven.select(behind, behind.neg())), NaN);
    const sum = isNegative.select(isWhole(q).select(isEven.select(s.like(Infinity), NaN), whole), ahead);
    return s.eq(1).select(Infinity, s.lt(1).select(NaN, sum));
  });
}

/** For a positive q: the first terms as they are, and the rest as an integral with corrections. */
function eulerMaclaurin(s: Scalar, q: Scalar): Scalar {
  const { from, bernoulli } = asymptotics(s);
  const [power, edge] = [s.neg(), q.add(from)];
  const step = s.like(1).div(edge.square());
  const corrections = bernoulli.reduceRight((inner, number, k) => {
    const growth = s
      .add(2 * k + 1)
      .mul(s.add(2 * k + 2))
      .mul(step)
      .div((2 * k + 3) * (2 * k + 4));
    return inner.mul(growth).add(number);
  }, s.like(0));
  const first = edge.pow(power);
  const rest = edge
    .pow(power.add(1))
    .div(s.sub(1))
    .add(first.eq(0).select(0, first.mul(corrections.mul(s).div(edge).add(1).mul(0.5))));
  return range(from).reduceRight((sum, k) => sum.add(q.add(k).pow(power)), rest);
}

/** The derivative of `digamma` of this order, which must be a natural number. */
export function polygamma(order: Scalar, operand: Scalar): Scalar {
  return inWorkingPrecision('polygamma', [order, operand], (n, x) => {
    if (n.constant === 0) return digamma(x);
    const size = lgamma(n.add(1))
      .exp()
      .round()
      .mul(zeta(n.add(1), x));
    const derivative = n.eq(0).select(digamma(x), isWhole(n.mul(0.5)).select(size.neg(), size));
    return isWhole(n).and(n.ge(0)).select(derivative, NaN);
  });
}
