// The operations on one scalar: for each, its form in every domain and how it folds.
import { arith, math, type UnaryOp } from '@weft/dialect-standard';
import { domainOf, type Domain } from '../element-types.ts';
import * as complex from './complex.ts';
import { emit } from './emit.ts';
import type { Scalar } from './scalar.ts';

type Formula = (x: Scalar) => Scalar;

interface Rule extends Partial<Record<Domain | 'integer', UnaryOp | Formula>> {
  /** Only where IEEE 754 fixes the result, so that output never depends on the engine that compiles. */
  readonly onFloats?: (x: number) => number;
}

const same: Formula = (x) => x;
const logistic: Formula = (x) => x.like(1).div(x.neg().exp().add(1));

const RULES = {
  neg: { integer: (x) => x.like(0).sub(x), float: arith.negf, complex: (z) => complex.neg(z), onFloats: (x) => -x },
  abs: { signed: signedAbs, unsigned: same, float: math.absf, complex: (z) => complex.abs(z), onFloats: Math.abs },
  sign: { signed: (x) => x.clamp(-1, 1), unsigned: (x) => x.min(1), float: floatSign, complex: (z) => complex.sign(z) },
  not: { integer: (x) => x.xor(-1), boolean: (x) => x.xor(true) },
  countLeadingZeros: { integer: math.ctlz },
  populationCount: { integer: math.ctpop },
  floor: { integer: same, float: math.floor, onFloats: Math.floor },
  ceil: { integer: same, float: math.ceil, onFloats: Math.ceil },
  trunc: { integer: same, float: math.trunc, onFloats: Math.trunc },
  round: { integer: same, float: math.round },
  roundEven: { integer: same, float: math.roundeven },
  sqrt: { float: math.sqrt, complex: (z) => complex.sqrt(z), onFloats: Math.sqrt },
  rsqrt: { float: math.rsqrt, complex: (z) => z.like(1).div(z.sqrt()) },
  cbrt: { float: math.cbrt, complex: (z) => complex.cbrt(z) },
  exp: { float: math.exp, complex: (z) => complex.exp(z) },
  expm1: { float: math.expm1, complex: (z) => complex.expm1(z) },
  log: { float: math.log, complex: (z) => complex.log(z) },
  log1p: { float: math.log1p, complex: (z) => complex.log1p(z) },
  tanh: { float: math.tanh, complex: (z) => complex.tanh(z) },
  logistic: { float: logistic, complex: logistic },
  erf: { float: math.erf },
  erfc: { float: math.erfc },
  sin: { float: math.sin, complex: (z) => complex.sin(z) },
  cos: { float: math.cos, complex: (z) => complex.cos(z) },
  tan: { float: math.tan, complex: (z) => complex.tan(z) },
} satisfies Record<string, Rule>;

export type UnaryName = keyof typeof RULES;

export function applyUnary(name: UnaryName, x: Scalar): Scalar {
  const rule: Rule = RULES[name];
  const domain = domainOf(x.type);
  const form = rule[domain] ?? (domain === 'signed' || domain === 'unsigned' ? rule.integer : undefined);
  if (!form) return x.builder.invalid(`'${name}' is not defined for elements of type ${x.type.text}`);
  if (typeof form === 'function') return form(x);
  // A NaN's sign and payload would not survive a JavaScript number.
  const { constant } = x;
  if (typeof constant === 'number' && rule.onFloats && !Number.isNaN(constant)) return x.like(rule.onFloats(constant));
  return emit(x.builder, form, { operand: x.value }, x.type);
}

function signedAbs(x: Scalar): Scalar {
  return x.isKnown ? x.max(x.neg()) : emit(x.builder, math.absi, { operand: x.value }, x.type);
}

function floatSign(x: Scalar): Scalar {
  return x.gt(0).select(1, x.lt(0).select(-1, x));
}
