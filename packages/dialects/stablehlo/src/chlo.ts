// CHLO: the higher-level ops that StableHLO producers use for special functions.
import { attr, defineOp, type Codec, type ScalarAttribute } from '@weft/ir-core';
import { Constraints, INEXACT, INTEGER, shapeOf, type ElementClass } from './constraints.ts';
import { binary, toBoolean, unary } from './families.ts';
import { topKOp } from './top-k.ts';

export * from './chlo-ragged-dot.ts';
export * from './chlo-scan.ts';

const FLOAT: readonly ElementClass[] = ['floating-point'];

export const acos = unary('chlo.acos', INEXACT);
export const acosh = unary('chlo.acosh', INEXACT);
export const asin = unary('chlo.asin', INEXACT);
export const asinh = unary('chlo.asinh', INEXACT);
export const atan = unary('chlo.atan', INEXACT);
export const atanh = unary('chlo.atanh', INEXACT);
export const besselI1e = unary('chlo.bessel_i1e', FLOAT);
export const conj = unary('chlo.conj', INEXACT);
export const cosh = unary('chlo.cosh', INEXACT);
export const digamma = unary('chlo.digamma', FLOAT);
export const erf = unary('chlo.erf', FLOAT);
export const erfInv = unary('chlo.erf_inv', FLOAT);
export const erfc = unary('chlo.erfc', FLOAT);
export const isInf = unary('chlo.is_inf', FLOAT, toBoolean);
export const isNegInf = unary('chlo.is_neg_inf', FLOAT, toBoolean);
export const isPosInf = unary('chlo.is_pos_inf', FLOAT, toBoolean);
export const lgamma = unary('chlo.lgamma', FLOAT);
export const sinh = unary('chlo.sinh', INEXACT);
export const square = unary('chlo.square', [...INTEGER, ...INEXACT]);
export const tan = unary('chlo.tan', INEXACT);

export const mulhi = binary('chlo.mulhi', INTEGER);
export const nextAfter = binary('chlo.next_after', FLOAT);
export const polygamma = binary('chlo.polygamma', FLOAT);
export const zeta = binary('chlo.zeta', FLOAT);

export const topK = topKOp('chlo.top_k');

export const constant = defineOp({
  name: 'chlo.constant',
  attributes: { value: attr.dense },
  traits: ['pure', 'constant'],
  format: 'attr-dict $value',
  infer: ({ value }) => [value.type],
});

const number: Codec<ScalarAttribute> = {
  description: 'an integer or a float',
  decode: (attribute) => (attribute.kind === 'integer' || attribute.kind === 'float' ? attribute : undefined),
  encode: (attribute) => attribute,
};

export const constantLike = defineOp({
  name: 'chlo.constant_like',
  operands: { operand: 'one' },
  attributes: { value: number },
  traits: ['pure'],
  verify({ operand, value }, op) {
    new Constraints(op).result(shapeOf(operand), value.type);
  },
});
