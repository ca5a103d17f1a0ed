// The ops that compute each element from the operands' elements at its position.
import { chlo, mhlo, stablehlo, type BinaryOp, type UnaryOp } from '@weft/dialect-stablehlo';
import { type FieldsOf } from '@weft/ir-core';
import {
  bitcast,
  conform,
  fusedMultiplyAdd,
  log2,
  map,
  multiplyHigh,
  reducePrecision,
  special,
  Tensor,
  type Scalar,
} from '@weft/tensor-builder';
import { elementTypeOf, lower, onScalars, type Lowering } from '../lowering.ts';
import { cosh, sinh } from './hyperbolic.ts';

/** StableHLO broadcasts nothing but rank 0, so even dynamic sizes must be equal. */
export function ofOneShape(tensors: readonly Tensor[]): Tensor[] {
  const { shape } = tensors.find((tensor) => tensor.rank > 0) ?? tensors[0];
  return tensors.map((tensor) => (tensor.rank === 0 || tensor.shape === shape ? tensor : conform(tensor, shape)));
}

export const UNARY: readonly (readonly [UnaryOp, (x: Scalar) => Scalar])[] = [
  [stablehlo.abs, (x) => x.abs()],
  [stablehlo.cbrt, (x) => x.cbrt()],
  [stablehlo.ceil, (x) => x.ceil()],
  [stablehlo.cosine, (x) => x.cos()],
  [stablehlo.countLeadingZeros, (x) => x.countLeadingZeros()],
  [stablehlo.exp2, (x) => x.like(2).pow(x)],
  [stablehlo.exponential, (x) => x.exp()],
  [stablehlo.exponentialMinusOne, (x) => x.expm1()],
  [stablehlo.floor, (x) => x.floor()],
  [stablehlo.isFinite, (x) => x.isFinite()],
  [stablehlo.log, (x) => x.log()],
  [stablehlo.log2, log2],
  [stablehlo.logPlusOne, (x) => x.log1p()],
  [stablehlo.logistic, (x) => x.logistic()],
  [stablehlo.negate, (x) => x.neg()],
  [stablehlo.not, (x) => x.not()],
  [stablehlo.popcnt, (x) => x.populationCount()],
  [stablehlo.roundNearestAfz, (x) => x.round()],
  [stablehlo.roundNearestEven, (x) => x.roundEven()],
  [stablehlo.rsqrt, (x) => x.rsqrt()],
  [stablehlo.sign, (x) => x.sign()],
  [stablehlo.sine, (x) => x.sin()],
  [stablehlo.sqrt, (x) => x.sqrt()],
  [stablehlo.tan, (x) => x.tan()],
  [stablehlo.tanh, (x) => x.tanh()],
  [chlo.acos, (x) => special.acos(x)],
  [chlo.acosh, (x) => special.acosh(x)],
  [chlo.asin, (x) => special.asin(x)],
  [chlo.asinh, (x) => special.asinh(x)],
  [chlo.atan, (x) => special.atan(x)],
  [chlo.atanh, (x) => special.atanh(x)],
  [chlo.besselI1e, (x) => special.besselI1e(x)],
  [chlo.conj, (x) => x.conjugate()],
  [chlo.cosh, cosh],
  [chlo.digamma, (x) => special.digamma(x)],
  [chlo.erf, (x) => x.erf()],
  [chlo.erfInv, (x) => special.erfInv(x)],
  [chlo.erfc, (x) => x.erfc()],
  [chlo.isInf, (x) => x.isInfinite()],
  [chlo.isNegInf, (x) => x.eq(-Infinity)],
  [chlo.isPosInf, (x) => x.eq(Infinity)],
  [chlo.lgamma, (x) => special.lgamma(x)],
  [chlo.sinh, sinh],
  [chlo.square, (x) => x.square()],
  [chlo.tan, (x) => x.tan()],
];

/** By the names, less the dialect's, under which JAX writes them as composites and custom calls. */
export const CHLO_FUNCTIONS = UNARY.flatMap(([{ name }, compute]) =>
  name.startsWith('chlo.') ? [[name.slice('chlo.'.length), compute] as const] : [],
);

export const BINARY: readonly (readonly [BinaryOp, (a: Scalar, b: Scalar) => Scalar])[] = [
  [stablehlo.add, (a, b) => a.add(b)],
  [stablehlo.and, (a, b) => a.and(b)],
  [stablehlo.atan2, (a, b) => a.atan2(b)],
  [stablehlo.divide, (a, b) => a.div(b)],
  [stablehlo.maximum, (a, b) => a.max(b)],
  [stablehlo.minimum, (a, b) => a.min(b)],
  [stablehlo.multiply, (a, b) => a.mul(b)],
  [stablehlo.or, (a, b) => a.or(b)],
  [stablehlo.power, (a, b) => a.pow(b)],
  [stablehlo.remainder, (a, b) => a.rem(b)],
  [stablehlo.shiftLeft, (a, b) => a.shiftLeft(b)],
  [stablehlo.shiftRightArithmetic, (a, b) => a.shiftRightArithmetic(b)],
  [stablehlo.shiftRightLogical, (a, b) => a.shiftRightLogical(b)],
  [stablehlo.subtract, (a, b) => a.sub(b)],
  [stablehlo.xor, (a, b) => a.xor(b)],
  [chlo.mulhi, multiplyHigh],
  [mhlo.mulhi, multiplyHigh],
  [chlo.nextAfter, (a, b) => special.nextAfter(a, b)],
  [chlo.polygamma, (a, b) => special.polygamma(a, b)],
  [chlo.zeta, (a, b) => special.zeta(a, b)],
];

const PREDICATES = { EQ: 'eq', NE: 'ne', LT: 'lt', LE: 'le', GT: 'gt', GE: 'ge' } as const;

export function comparison({
  comparison_direction,
  compare_type,
}: Pick<FieldsOf<typeof stablehlo.compare>, 'comparison_direction' | 'compare_type'>): (
  a: Scalar,
  b: Scalar,
) => Scalar {
  const key = (x: Scalar): Scalar => (compare_type === 'TOTALORDER' ? x.totalOrderKey() : x);
  return (a, b) => key(a).compare(PREDICATES[comparison_direction], key(b));
}

export const elementwise: readonly Lowering[] = [
  ...UNARY.flatMap(([op, compute]) =>
    [op, mhlo.twins.get(op) ?? []].flat().map((each) => lower(each, ({ operand }) => operand.map(compute))),
  ),
  ...BINARY.map(([op, compute]) => lower(op, ({ lhs, rhs }) => map(ofOneShape([lhs, rhs]), compute))),

  lower(stablehlo.fma, ({ a, b, c }) => map(ofOneShape([a, b, c]), fusedMultiplyAdd)),
  lower(stablehlo.compare, (fields) => map(ofOneShape([fields.lhs, fields.rhs]), comparison(fields))),
  lower(stablehlo.select, ({ pred, on_true, on_false }) =>
    map(ofOneShape([pred, on_true, on_false]), (condition, a, b) => condition.select(a, b)),
  ),
  lower(stablehlo.clamp, ({ min, operand, max }) =>
    map(ofOneShape([operand, min, max]), (x, low, high) => x.max(low).min(high)),
  ),
  lower(stablehlo.map, ({ inputs }, context) => {
    const compute = onScalars(context, context.op.regions[0]);
    return map(ofOneShape(inputs), (...elements) => compute(elements)[0]);
  }),

  lower(stablehlo.complex, ({ lhs, rhs }) => Tensor.complex(lhs, conform(rhs, lhs.shape))),
  lower(stablehlo.real, ({ operand }) => operand.real),
  lower(stablehlo.imag, ({ operand }) => operand.imag),

  lower(stablehlo.convert, ({ operand }, { op }) => {
    const type = elementTypeOf(op.result);
    return (type.kind === 'complex' ? operand : operand.real).convert(type);
  }),
  lower(stablehlo.bitcastConvert, ({ operand }, { op }) => bitcast(operand, elementTypeOf(op.result))),
  lower(stablehlo.reducePrecision, ({ operand, exponent_bits, mantissa_bits }) =>
    operand.map((x) => reducePrecision(x, exponent_bits, mantissa_bits)),
  ),
];
