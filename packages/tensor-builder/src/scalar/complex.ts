// Complex arithmetic on pairs of reals. The formulas avoid overflow and cancellation where the result itself has none,
// and a real argument gives the real function's result. Branch cuts follow the sign of a zero, as in C and NumPy.
import { mantissaWidthOf, realTypeOf } from '../element-types.ts';
import { cosh, sinh } from '../special/hyperbolic.ts';
import { exactSum } from './exact.ts';
import { Scalar } from './scalar.ts';

export function add(a: Scalar, b: Scalar): Scalar {
  return Scalar.complex(a.real.add(b.real), a.imag.add(b.imag));
}

export function sub(a: Scalar, b: Scalar): Scalar {
  return Scalar.complex(a.real.sub(b.real), a.imag.sub(b.imag));
}

export function neg(z: Scalar): Scalar {
  return Scalar.complex(z.real.neg(), z.imag.neg());
}

export function mul({ real: a, imag: b }: Scalar, { real: c, imag: d }: Scalar): Scalar {
  return Scalar.complex(a.mul(c).sub(b.mul(d)), a.mul(d).add(b.mul(c)));
}

export function timesI({ real, imag }: Scalar): Scalar {
  return Scalar.complex(imag.neg(), real);
}

export function overI({ real, imag }: Scalar): Scalar {
  return Scalar.complex(imag, real.neg());
}

/** Smith's method, which divides through by the larger part of the divisor. */
export function div(dividend: Scalar, divisor: Scalar): Scalar {
  const [{ real: a, imag: b }, { real: c, imag: d }] = [dividend, divisor];
  const isWide = c.abs().ge(d.abs());
  const [large, small] = [isWide.select(c, d), isWide.select(d, c)];
  const [p, q] = [isWide.select(a, b), isWide.select(b, a)];
  const ratio = small.div(large);
  const scale = large.add(small.mul(ratio));
  const cross = q.sub(p.mul(ratio)).div(scale);
  const quotient = Scalar.complex(p.add(q.mul(ratio)).div(scale), isWide.select(cross, cross.neg()));
  const vanishes = divisor.isInfinite().and(dividend.isFinite());
  return divisor.eq(0).select(Scalar.complex(a.div(c), b.div(c)), vanishes.select(0, quotient));
}

/** The larger magnitude of the two, and the square of the smaller's ratio to it. */
function proportions(x: Scalar, y: Scalar): { large: Scalar; ratioSquared: Scalar } {
  const [large, small] = [x.abs().max(y.abs()), x.abs().min(y.abs())];
  return { large, ratioSquared: large.eq(small).select(1, small.div(large).square()) };
}

export function hypot(x: Scalar, y: Scalar): Scalar {
  const { large, ratioSquared } = proportions(x, y);
  return x
    .isInfinite()
    .or(y.isInfinite())
    .select(Infinity, large.mul(ratioSquared.add(1).sqrt()));
}

export function abs(z: Scalar): Scalar {
  return hypot(z.real, z.imag);
}

export function sign(z: Scalar): Scalar {
  const size = abs(z);
  return size.eq(0).select(z, Scalar.complex(z.real.div(size), z.imag.div(size)));
}

/** A product in which an exact zero beats an infinity or a NaN. */
function scaleUnlessZero(factor: Scalar, scale: Scalar): Scalar {
  return factor.eq(0).select(factor, factor.mul(scale));
}

export function exp({ real: x, imag: y }: Scalar): Scalar {
  const [size, root] = [x.exp(), x.mul(0.5).exp()];
  // Where the modulus overflows, a part may yet be finite.
  const part = (factor: Scalar): Scalar => size.eq(Infinity).select(factor.mul(root).mul(root), factor.mul(size));
  return x.eq(-Infinity).select(0, Scalar.complex(part(y.cos()), y.eq(0).select(y, part(y.sin()))));
}

export function expm1(z: Scalar): Scalar {
  const { real: x, imag: y } = z;
  const whole = exp(z);
  const near = x.expm1().mul(y.cos()).sub(y.mul(0.5).sin().square().mul(2));
  return Scalar.complex(x.lt(1).select(near, whole.real.sub(1)), whole.imag);
}

export function log(z: Scalar): Scalar {
  const { real: x, imag: y } = z;
  const { large, ratioSquared } = proportions(x, y);
  const far = large.log().add(ratioSquared.log1p().mul(0.5));
  return Scalar.complex(z.isInfinite().select(Infinity, far), y.atan2(x));
}

/** Three terms whose sum is exactly x², since each is a product of halves of its significand (Veltkamp and Dekker). */
function squareInTerms(x: Scalar): Scalar[] {
  const product = x.mul(2 ** Math.ceil((mantissaWidthOf(realTypeOf(x.type)) + 1) / 2) + 1);
  // The choice keeps a target from fusing the product into the differences, which need it rounded.
  const spread = product.isFinite().select(product, NaN);
  const high = spread.sub(spread.sub(x));
  const low = x.sub(high);
  return [high.square(), high.mul(low).mul(2), low.square()];
}

/** A sum that survives cancellation: what each addition rounds away is added up apart. */
function compensatedSum([first, ...terms]: readonly Scalar[]): Scalar {
  let [sum, lost] = [first, first.like(0)];
  for (const term of terms) {
    const [next, error] = exactSum(sum, term);
    [sum, lost] = [next, lost.add(error)];
  }
  return sum.add(lost);
}

export function log1p(z: Scalar): Scalar {
  const { real: x, imag: y } = z;
  const far = log(Scalar.complex(x.add(1), y));
  // |1 + z|² - 1, whose terms cancel all along the circle about -1.
  const excess = compensatedSum([x.mul(2), ...squareInTerms(x), ...squareInTerms(y)]);
  const isNear = excess.gt(-0.75).and(excess.lt(Infinity));
  return Scalar.complex(isNear.select(excess.log1p().mul(0.5), far.real), far.imag);
}

export function sqrt(z: Scalar): Scalar {
  const { real: x, imag: y } = z;
  // Scaling by a power of 4 keeps |x| + |z| from overflowing, and its half from underflowing.
  const isLarge = x.abs().max(y.abs()).gt(1);
  const [scale, unscale] = [isLarge.select(x.like(1 / 4), 4), isLarge.select(x.like(2), 1 / 2)];
  const [u, v] = [x.mul(scale), y.mul(scale)];
  const large = u.abs().add(hypot(u, v)).mul(0.5).sqrt().mul(unscale);
  const small = large.eq(0).select(0, y.abs().div(large.mul(2)));
  const isLeft = x.lt(0);
  const root = Scalar.complex(isLeft.select(small, large), isLeft.select(large, small).copySign(y));
  return y.isInfinite().select(Scalar.complex(y.abs(), y), root);
}

export function cbrt(z: Scalar): Scalar {
  const [size, angle] = [abs(z).cbrt(), z.imag.atan2(z.real).div(3)];
  return Scalar.complex(angle.cos().mul(size), scaleUnlessZero(angle.sin(), size));
}

export function pow(base: Scalar, exponent: Scalar): Scalar {
  const power = exp(mul(exponent, log(base)));
  const vanishes = base.eq(0).and(exponent.real.gt(0));
  return exponent.eq(0).or(base.eq(1)).select(1, vanishes.select(0, power));
}

/** -i log((x + iy) / sqrt(x² + y²)). */
export function atan2(y: Scalar, x: Scalar): Scalar {
  return overI(log(div(add(x, timesI(y)), sqrt(x.square().add(y.square())))));
}

export function sin({ real: x, imag: y }: Scalar): Scalar {
  return Scalar.complex(scaleUnlessZero(x.sin(), cosh(y)), scaleUnlessZero(sinh(y), x.cos()));
}

export function cos({ real: x, imag: y }: Scalar): Scalar {
  return Scalar.complex(x.cos().mul(cosh(y)), scaleUnlessZero(x.sin(), sinh(y)).neg());
}

export function tan(z: Scalar): Scalar {
  return overI(tanh(timesI(z)));
}

/** (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), whose denominator never cancels. */
export function tanh(z: Scalar): Scalar {
  const { real: x, imag: y } = z;
  const [sinhX, cosY] = [sinh(x), y.cos()];
  const turn = y.sin().mul(cosY);
  const scale = sinhX.square().add(cosY.square());
  const near = Scalar.complex(sinhX.mul(sinhX.square().add(1).sqrt()).div(scale), turn.div(scale));
  // Beyond this, the real part rounds to 1, and the squares might overflow.
  const isFar = x.abs().gt(realTypeOf(z.type).width > 32 ? 20 : 10);
  const far = Scalar.complex(x.like(1).copySign(x), x.abs().mul(-2).exp().mul(turn).mul(4));
  return isFar.select(far, near);
}
