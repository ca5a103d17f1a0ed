// Converting a scalar to another type, by value or by bits.
import { arith, type UnaryOp } from '@weft/dialect-standard';
import { f16, f32, floatFromBits, i1, i32, integerType } from '@weft/ir-core';
import type { Dim, FloatType, ScalarType } from '@weft/ir-core';
import {
  domainOf,
  isSmallFloat,
  mantissaWidthOf,
  rangeOf,
  realTypeOf,
  storedTypeOf,
  type ElementType,
} from '../element-types.ts';
import { emit } from './emit.ts';
import { Scalar } from './scalar.ts';
import { checkedDimOf, isModerate, isRepresentable } from './symbolic.ts';

export function convert(x: Scalar, to: ElementType): Scalar {
  const from = x.type;
  if (to.kind === 'complex') return Scalar.complex(x.real.convert(realTypeOf(to)), x.imag.convert(realTypeOf(to)));
  if (to === i1) return x.ne(0);
  if (from.kind === 'complex') return x.real.convert(to);
  return fold(x, to) ?? (to.kind === 'index' ? toIndex(x, from, to) : cast(x, from, to));
}

function fold(x: Scalar, to: ScalarType): Scalar | undefined {
  const { builder, constant, dim } = x;
  if (to.kind === 'float') {
    // A wider integer would be rounded twice on its way through a double.
    const exact = typeof constant === 'number' ? constant : dim;
    return typeof exact === 'number' ? builder.scalar(exact, to) : undefined;
  }
  if (constant === undefined) {
    if (dim === undefined || !x.isKnown || !isRepresentable(dim, to.kind === 'index' ? i32 : to)) return undefined;
    if (to.kind === 'index' && !isModerate(dim)) return undefined;
    const isWidened = to.kind === 'index' || to.width > 32;
    return builder.scalar(isWidened ? (checkedDimOf(x) as Dim) : dim, to);
  }
  if (typeof constant === 'bigint' && to.kind !== 'index') return builder.scalar(constant, to);
  const [least, greatest] = rangeOf(to);
  const whole = typeof constant === 'number' ? Math.trunc(constant) || 0 : constant;
  return builder.scalar(whole <= least ? least : whole >= greatest ? greatest : whole, to);
}

/** Saturates, so that an index that is out of bounds stays so when a kernel holds it in 32 bits. */
function toIndex(x: Scalar, from: ScalarType, to: ScalarType): Scalar {
  if (from.kind === 'float') return x.convert(i32).convert(to);
  const [[least, greatest], [min, max]] = [rangeOf(to), rangeOf(from)];
  const below = max > greatest ? x.min(greatest) : x;
  const within = min < least ? below.max(least) : below;
  return emit(
    x.builder,
    domainOf(from) === 'signed' ? arith.indexCast : arith.indexCastui,
    { operand: within.value },
    to,
  );
}

function cast(x: Scalar, from: ScalarType, to: ScalarType): Scalar {
  const apply = (op: UnaryOp): Scalar => emit(x.builder, op, { operand: x.value }, to);
  const isSigned = domainOf(from) === 'signed';
  if (from.kind === 'index') return to.kind === 'float' ? x.convert(i32).convert(to) : apply(arith.indexCast);
  if (from.kind === 'float') {
    if (to.kind !== 'float') return apply(domainOf(to) === 'signed' ? arith.fptosi : arith.fptoui);
    // An extension must be exact, and a wider type does not always hold a narrower one.
    const mayRound = isSmallFloat(to) || (from.text === 'f8E8M0FNU' && to === f16);
    if (from.width === to.width || (from.width < to.width && mayRound)) return x.convert(f32).convert(to);
    return apply(from.width < to.width ? arith.extf : arith.truncf);
  }
  if (to.kind === 'float') return apply(isSigned ? arith.sitofp : arith.uitofp);
  if (from.width === to.width) return Scalar.computed(x.builder, x.value, to);
  return apply(from.width > to.width ? arith.trunci : isSigned ? arith.extsi : arith.extui);
}

export function bitcastScalar(x: Scalar, to: ElementType): Scalar {
  const { builder, type: from, attribute } = x;
  if (from === to) return x;
  if (from.kind === 'complex' || to.kind === 'complex' || from.width !== to.width) {
    return builder.invalid(`the bits of ${from.text} can't be read as ${to.text}`);
  }
  if (storedTypeOf(from) === storedTypeOf(to)) return x.convert(to);
  if (!attribute) return emit(builder, arith.bitcast, { operand: x.value }, to);
  const bits = BigInt.asUintN(to.width, attribute.kind === 'float' ? attribute.bits : attribute.value);
  if (to.kind !== 'float') return builder.scalar(bits, to);
  return Scalar.fromAttribute(builder, { kind: 'float', type: to, value: floatFromBits(bits, to), bits }, to);
}

/**
 * Rounds a float as if it were stored with fewer bits: to nearest, ties to even. What is too large for the exponent
 * becomes infinite, and what would be subnormal becomes zero. With no mantissa there is no NaN, which becomes infinite.
 */
export function reducePrecision(x: Scalar, exponentBits: number, mantissaBits: number): Scalar {
  const { builder, type } = x;
  if (type.kind !== 'float' || exponentBits < 1 || mantissaBits < 0) {
    return builder.invalid(
      `${type.text} can't be reduced to ${exponentBits} exponent and ${mantissaBits} mantissa bits`,
    );
  }
  if (isSmallFloat(type)) return reducePrecision(x.convert(f32), exponentBits, mantissaBits).convert(type);
  const ownMantissaBits = mantissaWidthOf(type);
  const rounded = mantissaBits < ownMantissaBits ? roundOff(x, type, ownMantissaBits - mantissaBits) : x;
  const notANumber = mantissaBits > 0 ? x : x.like(Infinity);
  if (exponentBits >= type.width - 1 - ownMantissaBits) return x.isNaN().select(notANumber, rounded);
  const bias = 2 ** (exponentBits - 1) - 1;
  const size = rounded.abs();
  const limited = size.ge(2 ** (bias + 1)).select(Infinity, size.lt(2 ** (1 - bias)).select(0, size));
  return x.isNaN().select(notANumber, limited.copySign(x));
}

/** Clears the lowest `count` bits. A carry into the exponent is just what rounding up needs. */
function roundOff(x: Scalar, type: FloatType, count: number): Scalar {
  const bits = x.bitcast(integerType(type.width));
  const unit = 1n << BigInt(count);
  const isOdd = bits.shiftRightLogical(count).and(1);
  return bits
    .add(isOdd.add(unit / 2n - 1n))
    .and(-unit)
    .bitcast(type);
}
