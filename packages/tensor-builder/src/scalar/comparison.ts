// Comparing scalars, and choosing between them.
import { arith } from '@weft/dialect-standard';
import { dims, f32, i1, integerType, type Dim, type ScalarValue } from '@weft/ir-core';
import { domainOf, rangeOf } from '../element-types.ts';
import { emit } from './emit.ts';
import { Scalar } from './scalar.ts';
import { choose, exactDimsOf, isRepresentable } from './symbolic.ts';

/** How two scalars may be compared. */
export type Comparison = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge';

const ON_CONSTANTS: Record<Comparison, (a: ScalarValue, b: ScalarValue) => boolean> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

export function compare(comparison: Comparison, a: Scalar, b: Scalar): Scalar {
  const { builder } = a;
  const domain = domainOf(a.type);
  if (domain === 'complex') return compareComplex(comparison, a, b);
  if (a.constant !== undefined && b.constant !== undefined) {
    return builder.scalar(ON_CONSTANTS[comparison](a.constant, b.constant), i1);
  }
  const exact = exactDimsOf(a, b);
  if (exact) {
    const truth = compareSizes(comparison, a, exact[0], exact[1]);
    // In a kernel, one comparison is cheaper than the arithmetic that stands for it.
    if (typeof truth === 'number' || (a.isKnown && b.isKnown && isRepresentable(truth, i1)))
      return builder.scalar(truth, i1);
  }
  const operands = { lhs: a.value, rhs: b.value };
  if (domain === 'float') {
    return emit(builder, arith.cmpf, { ...operands, predicate: comparison === 'ne' ? 'une' : `o${comparison}` }, i1);
  }
  if (comparison === 'eq' || comparison === 'ne')
    return emit(builder, arith.cmpi, { ...operands, predicate: comparison }, i1);
  return emit(builder, arith.cmpi, { ...operands, predicate: `${domain === 'signed' ? 's' : 'u'}${comparison}` }, i1);
}

function compareSizes(comparison: Comparison, { builder: { facts } }: Scalar, a: Dim, b: Dim): Dim {
  if (comparison === 'ne') return dims.sub(1, dims.equal(a, b));
  if (comparison === 'eq') return facts.conditionOf({ predicate: 'eq', lhs: a, rhs: b });
  const [lesser, greater] = comparison === 'lt' || comparison === 'le' ? [a, b] : [b, a];
  const isStrict = comparison === 'lt' || comparison === 'gt';
  return facts.conditionOf({ predicate: 'sle', lhs: dims.add(lesser, isStrict ? 1 : 0), rhs: greater });
}

function compareComplex(comparison: Comparison, a: Scalar, b: Scalar): Scalar {
  const byReal = a.real.compare(comparison, b.real);
  const byImag = a.imag.compare(comparison, b.imag);
  if (comparison === 'eq') return byReal.and(byImag);
  return comparison === 'ne' ? byReal.or(byImag) : a.real.eq(b.real).select(byImag, byReal);
}

export function select(condition: Scalar, whenTrue: Scalar, whenFalse: Scalar): Scalar {
  const { builder, type } = whenTrue;
  if (condition.constant !== undefined) return condition.constant ? whenTrue : whenFalse;
  if (type.kind === 'complex') {
    return Scalar.complex(
      select(condition, whenTrue.real, whenFalse.real),
      select(condition, whenTrue.imag, whenFalse.imag),
    );
  }
  if (whenTrue.isSameAs(whenFalse)) return whenTrue;
  if (condition.dim !== undefined && whenTrue.dim !== undefined && whenFalse.dim !== undefined) {
    const chosen =
      type === i1
        ? chooseBit(condition.dim, whenTrue.dim, whenFalse.dim)
        : choose(condition.dim, whenTrue.dim, whenFalse.dim);
    if (isRepresentable(chosen, type)) return whenTrue.like(chosen);
  }
  const fields = { condition: condition.value, whenTrue: whenTrue.value, whenFalse: whenFalse.value };
  return emit(builder, arith.select, fields, type);
}

/** Unlike a sum of products, this keeps the bounds 0 and 1. */
function chooseBit(condition: Dim, whenTrue: Dim, whenFalse: Dim): Dim {
  return dims.max(dims.min(condition, whenTrue), dims.min(dims.sub(1, condition), whenFalse));
}

/** A float's bits are a sign and a magnitude, so flipping a negative magnitude orders them as two's complement. */
export function totalOrderKey(x: Scalar): Scalar {
  if (x.type.kind !== 'float') return x;
  // These have no sign bit, or a width that no integer has.
  if (x.type.text === 'f8E8M0FNU' || x.type.width === 6) return totalOrderKey(x.convert(f32));
  const integer = integerType(x.type.width);
  const bits = x.bitcast(integer);
  return bits.xor(bits.shiftRightArithmetic(integer.width - 1).and(rangeOf(integer)[1]));
}
