// What a correct implementation may do to the result of each op. Runs in f64 with that much random error show how far
// its results may stray, whatever order it adds in and wherever it fuses.
import { isNarrowFloat, NARROW_FLOATS } from '@weft/module-format';
import { f32, roundFloat, type FloatType } from '@weft/ir-core';
import { STORE, type Rounding } from './widen.ts';

type Adjustment = (value: number) => number;

const names = (dialect: string, list: string): string[] => list.split(' ').map((name) => `${dialect}.${name}`);

/** These round to nearest in every run: the program asks for it. */
const CONVERSIONS = new Set(names('arith', 'truncf sitofp uitofp'));
const ARITHMETIC = new Set([STORE, 'math.sqrt', ...names('arith', 'addf subf mulf divf')]);
const FUNCTIONS = new Set(names('math', 'rsqrt cbrt exp expm1 log log1p tanh erf erfc sin cos tan atan2 powf'));
const EXTREMES = new Set(names('arith', 'maximumf minimumf maxnumf minnumf'));

/** The largest error of the maths library, in ulps. */
const FUNCTION_ULPS = 4;

/** The spacing of a type's numbers just above 1, and its least normal number. */
export function precisionOf(type: string): { ulp: number; leastNormal: number } {
  const [mantissaBits, bias] = isNarrowFloat(type)
    ? [NARROW_FLOATS[type].mantissaBits, NARROW_FLOATS[type].bias]
    : type.includes('f32')
      ? [23, 127]
      : [52, 1023];
  return { ulp: 2 ** -mantissaBits, leastNormal: 2 ** (1 - bias) };
}

/** For the run without noise. */
export function exactly({ op, type }: Rounding): Adjustment | undefined {
  return CONVERSIONS.has(op) ? (value) => roundFloat(value, type) : undefined;
}

/**
 * `run` seeds the noise, and decides the choices that are all or nothing. A `foreign` implementation has coarser functions,
 * and neither its conversions nor its sums need round where Weft's do.
 */
export function noisily(rounding: Rounding, run: number, isForeign: boolean): Adjustment | undefined {
  const { op, isAccumulation } = rounding;
  const isOdd = run % 2 === 1;
  if (EXTREMES.has(op)) return isOdd && (isForeign || isAccumulation) ? (value) => value || value * -1 : undefined;
  if (CONVERSIONS.has(op) && !isForeign) return exactly(rounding);
  const isFunction = FUNCTIONS.has(op);
  if (!isFunction && !ARITHMETIC.has(op) && !CONVERSIONS.has(op)) return undefined;

  const computed: FloatType = rounding.type.width < 32 ? f32 : rounding.type;
  const type = isAccumulation && !isForeign ? computed : rounding.type;
  const [stored, working] = [precisionOf(type.text), precisionOf(computed.text)];
  const noise = noiseOf(run * 64 + [...op].reduce((sum, letter) => sum + letter.charCodeAt(0), 0));
  const isExact = (value: number): boolean => roundFloat(value, type.width === 64 ? f32 : type) === value;
  // A result that needs no rounding has no error, unless it may have been reached another way.
  const isOrderly = !isFunction && !isAccumulation && (!isForeign || CONVERSIONS.has(op));
  // Results that are equal here need not be elsewhere: an f64 total absorbs small terms, and a function saturates at 1.
  let steps = 0;
  const draw = (value: number): number =>
    noise((isAccumulation && type.width === 64) || (isFunction && Math.abs(value) === 1) ? steps++ : value);
  return (value) => {
    if (value === 0 && isAccumulation) return isOdd ? -value : value;
    if (!Number.isFinite(value) || (isOrderly && isExact(value))) return value;
    const size = Math.abs(value);
    // Activations and softmax take the exponential as 2^(x log e), which rounds that product.
    const ulps = !isFunction ? 1 : FUNCTION_ULPS + (op === 'math.exp' && size > 0 ? Math.abs(Math.log(size)) : 0);
    const moved = value * (1 + draw(value) * Math.max(stored.ulp, ulps * (isForeign ? 4 : 1) * working.ulp));
    // A kernel may flush what underflows its own type, and keep what only a narrower one can't hold.
    if (size < working.leastNormal) return isOdd ? 0 * value : roundFloat(moved, type);
    const isOutOfRange =
      size < stored.leastNormal ||
      !(Math.abs(roundFloat(moved, type)) >= size / (1 + 4 * stored.ulp) && Number.isFinite(roundFloat(moved, type)));
    return isOutOfRange ? roundFloat(moved, isOdd ? computed : type) : moved;
  };
}

const [double, words] = ((buffer) => [new Float64Array(buffer), new Int32Array(buffer)])(new ArrayBuffer(8));

/** From -1 to 1. It depends on the value, since an implementation gives equal results for equal operands. */
function noiseOf(seed: number): (value: number) => number {
  return (value) => {
    double[0] = value;
    let bits = Math.imul(words[0] ^ Math.imul(seed + 1, 0x9e3779b9), 0x21f0aaad) ^ words[1];
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) / 2 ** 31;
  };
}
