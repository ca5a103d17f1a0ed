// Functions of one tensor, element by element.
import { f32, f64, i1, i64 } from '@weft/ir-core';
import { fractionAndExponent, log2, mapMany, realTypeOf, Scalar, special, workingTypeOf } from '@weft/tensor-builder';
import { aten, type Definition } from '../lowering.ts';
import { calculate, floatTypeOf, operate } from '../promotion.ts';

type Unary = (x: Scalar) => Scalar;

/** Applies a function of reals to each part of a complex number. */
function onParts(x: Scalar, formula: Unary): Scalar {
  return x.type.kind === 'complex' ? Scalar.complex(formula(x.real), formula(x.imag)) : formula(x);
}

/** Unlike the scalar's own, it is 0 for NaN. */
function sign(x: Scalar): Scalar {
  if (x.type.kind === 'float') return x.gt(0).select(1, x.lt(0).select(x.like(-1), 0));
  return x.type === i1 ? x : x.sign();
}

function logit(x: Scalar, margin?: number): Scalar {
  const p = margin === undefined || margin < 0 ? x : x.lt(margin).select(margin, x.min(1 - margin));
  return p.div(p.like(1).sub(p)).log();
}

/** The greatest finite value of a float type of PyTorch's. */
function greatestOf({ text }: Scalar['type']): number {
  return { f16: 65504, bf16: 2 ** 128 - 2 ** 120, f64: Number.MAX_VALUE }[text] ?? 2 ** 128 - 2 ** 104;
}

/** Those that keep an integer type. */
const EXACT: Readonly<Record<string, Unary>> = {
  'abs|absolute': (x) => x.abs(),
  'neg|negative': (x) => x.neg(),
  positive: (x) => x,
  'sign|sgn': sign,
  floor: (x) => x.floor(),
  ceil: (x) => x.ceil(),
  'trunc|fix': (x) => x.trunc(),
  round: (x) => x.roundEven(),
  frac: (x) => x.sub(x.trunc()),
  square: (x) => (x.type === i1 ? x.convert(i64) : x.square()),
  bitwise_not: (x) => x.not(),
  'conj|_conj|conj_physical|_conj_physical': (x) => x.conjugate(),
};

/** Those that give floats, in one operation. */
const PRIMITIVE: Readonly<Record<string, Unary>> = {
  reciprocal: (x) => x.like(1).div(x),
  'sqrt|prims.sqrt': (x) => x.sqrt(),
  rsqrt: (x) => x.rsqrt(),
  exp: (x) => x.exp(),
  'expm1|special_expm1': (x) => x.expm1(),
  log: (x) => x.log(),
  'log1p|special_log1p': (x) => x.log1p(),
  sin: (x) => x.sin(),
  cos: (x) => x.cos(),
  tan: (x) => x.tan(),
  tanh: (x) => x.tanh(),
  'erf|special_erf': (x) => x.erf(),
  'erfc|special_erfc': (x) => x.erfc(),
};

const FORMULAS: Readonly<Record<string, Unary>> = {
  'sigmoid|special_expit': (x) => x.logistic(),
  'exp2|special_exp2': (x) => x.like(2).pow(x),
  log2,
  log10: (x) => onParts(x.log(), (part) => part.mul(Math.LOG10E)),
  'asin|arcsin': special.asin,
  'acos|arccos': special.acos,
  'atan|arctan': special.atan,
  sinh: special.sinh,
  cosh: special.cosh,
  'asinh|arcsinh': special.asinh,
  'acosh|arccosh': special.acosh,
  'atanh|arctanh': special.atanh,
  'sinc|special_sinc': (x) => x.eq(0).select(1, x.mul(Math.PI).sin().div(x.mul(Math.PI))),
  deg2rad: (x) => x.mul(Math.PI / 180),
  rad2deg: (x) => x.mul(180 / Math.PI),
  angle: (x) =>
    x.type.kind === 'complex' ? x.imag.atan2(x.real) : x.isNaN().select(x, x.lt(0).convert(x.type).mul(Math.PI)),
  'erfinv|special_erfinv': special.erfInv,
  'lgamma|special_gammaln': special.lgamma,
  'digamma|special_digamma|special_psi': (x) => x.eq(0).select(x.like(-1).div(x), special.digamma(x)),
  special_i0e: special.besselI0e,
  'i0|special_i0|special_modified_bessel_i0': (x) => special.besselI0e(x).mul(x.abs().exp()),
  special_i1e: special.besselI1e,
  'special_i1|special_modified_bessel_i1': (x) => special.besselI1e(x).mul(x.abs().exp()),
  special_ndtr: (x) => x.mul(-Math.SQRT1_2).erfc().mul(0.5),
  special_ndtri: (x) => special.erfInv(x.convert(f64).mul(2).sub(1)).mul(Math.SQRT2).convert(x.type),
  special_entr: (x) => x.lt(0).select(-Infinity, x.eq(0).select(0, x.mul(x.log()).neg())),
  special_spherical_bessel_j0: (x) => x.eq(0).select(1, x.isInfinite().select(0, x.sin().div(x))),
};

function table(formulas: Readonly<Record<string, Unary>>, apply: typeof calculate): Definition[] {
  return Object.entries(formulas).map(([names, formula]) =>
    aten(`${names}(Tensor)`, ([x]) => apply(floatTypeOf(x.type), [x], formula)),
  );
}

export const functions: readonly Definition[] = [
  ...Object.entries(EXACT).map(([names, formula]) => aten(`${names}(Tensor)`, ([x]) => x.map(formula))),
  ...table(PRIMITIVE, operate),
  ...table(FORMULAS, calculate),

  aten('round.decimals|special_round(Tensor, int=0)', ([x, decimals]) => {
    const scale = 10 ** Math.abs(decimals);
    if (x.type.kind === 'integer') return x;
    return calculate(x.type, [x], (value) =>
      decimals < 0 ? value.div(scale).roundEven().mul(scale) : value.mul(scale).roundEven().div(scale),
    );
  }),
  aten('logit|special_logit(Tensor, float?)', ([x, eps]) => calculate(floatTypeOf(x.type), [x], (p) => logit(p, eps))),
  aten('polygamma|special_polygamma(int, Tensor)', ([order, x]) =>
    calculate(floatTypeOf(x.type), [x], (value) => special.polygamma(value.like(order), value)),
  ),
  aten('mvlgamma|special_multigammaln(Tensor, int)', ([x, count]) =>
    calculate(floatTypeOf(x.type), [x], (value) =>
      Array.from({ length: count }, (_, at) => special.lgamma(value.sub(at / 2))).reduce(
        (sum, term) => sum.add(term),
        value.like((count * (count - 1) * Math.log(Math.PI)) / 4),
      ),
    ),
  ),
  aten('nan_to_num(Tensor, float?, float?, float?)', ([x, nan = 0, high, low]) => {
    const greatest = greatestOf(realTypeOf(x.type));
    const replace: Unary = (value) => {
      const finite = value.eq(Infinity).select(high ?? greatest, value.eq(-Infinity).select(low ?? -greatest, value));
      return value.isNaN().select(nan, finite);
    };
    return x.type.kind === 'integer' ? x : x.map((value) => onParts(value, replace));
  }),
  aten('frexp.Tensor(Tensor)', ([x]) =>
    mapMany([x], (value) => {
      const [fraction, exponent] = fractionAndExponent(value.convert(workingTypeOf(floatTypeOf(x.type))));
      return [fraction.convert(x.type.kind === 'float' ? x.type : f32), exponent];
    }),
  ),
];
