// The error function and its complement, to within a few units in the last place of a double.

const TWO_OVER_ROOT_PI = 2 / Math.sqrt(Math.PI);

export function erf(x: number): number {
  return Math.abs(x) < 1.5 ? series(x) : Math.sign(x) * (1 - tail(Math.abs(x)));
}

export function erfc(x: number): number {
  return x > 0.5 ? tail(x) : 1 - erf(x);
}

/** erf(x) is 2/√π exp(-x²) times the sum of 2ⁿ x²ⁿ⁺¹ / (2n+1)!!, whose terms have one sign and so never cancel. */
function series(x: number): number {
  let sum = 1;
  for (let n = 10 + Math.ceil(12 * Math.abs(x)); n > 0; n--) sum = 1 + (sum * 2 * x * x) / (2 * n + 1);
  return TWO_OVER_ROOT_PI * gaussian(x) * sum * x;
}

/** erfc(x) for a positive x, by the even part of Laplace's continued fraction. The error after n terms is near exp(-4x√n). */
function tail(x: number): number {
  if (x > 28) return 0;
  let rest = 0;
  for (let n = 8 + Math.ceil(110 / (x * x)); n > 0; n--) rest = ((2 * n - 1) * 2 * n) / (2 * x * x + 4 * n + 1 - rest);
  return ((TWO_OVER_ROOT_PI * x) / (2 * x * x + 1 - rest)) * gaussian(x);
}

/** exp(-x²). The exponential would magnify the rounding of x², so x is split into a part whose square is exact, and the rest. */
function gaussian(x: number): number {
  const head = Math.fround(x);
  return Math.exp(-head * head) * Math.exp((head - x) * (head + x));
}
