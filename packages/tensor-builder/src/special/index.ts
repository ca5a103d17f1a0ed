// Functions of scalars that the math dialect lacks. Each is accurate in f32 and f64, and computes narrower floats in f32.
export { besselI0e, besselI1e } from './bessel.ts';
export { digamma, lgamma, polygamma, zeta } from './gamma.ts';
export { acosh, asinh, atanh, cosh, sinh } from './hyperbolic.ts';
export { erfInv } from './inverse-erf.ts';
export { acos, asin, atan } from './inverse-trigonometry.ts';
export { nextAfter } from './next-after.ts';
