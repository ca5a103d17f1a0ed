// One typed element. Its methods choose the signed, unsigned, float or complex form of each operation, and fold.
import { complexType, f32, i1, index, scalarAttribute } from '@weft/ir-core';
import type { Dim, dims, ScalarAttribute, ScalarValue, Value } from '@weft/ir-core';
import {
  asElementType,
  isIntegral,
  isSmallFloat,
  realTypeOf,
  storedTypeOf,
  type ElementType,
  type Literal,
} from '../element-types.ts';
import { dependsOnPosition } from '../scope.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import { applyBinary, type BinaryName } from './binary.ts';
import { compare, select, totalOrderKey, type Comparison } from './comparison.ts';
import { bitcastScalar, convert } from './conversion.ts';
import { applyUnary, type UnaryName } from './unary.ts';

type Form =
  /** Its type is the scalar's own, so an unsigned value is not negative. */
  | { readonly kind: 'constant'; readonly attribute: ScalarAttribute }
  | { readonly kind: 'symbolic'; readonly dim: dims.Expression }
  | { readonly kind: 'computed'; readonly value: Value }
  | { readonly kind: 'complex'; readonly real: Scalar; readonly imag: Scalar };

/** A scalar of the same type, or a literal to be given that type. */
export type Operand = Scalar | Literal;

/** Integer arithmetic wraps and never traps, as the arith dialect says. On booleans, sums are `or` and products `and`. */
export class Scalar {
  private constructor(
    readonly builder: TensorBuilder,
    readonly type: ElementType,
    private readonly form: Form,
  ) {}

  static complex(real: Scalar, imag: Operand): Scalar {
    const { builder, type } = real;
    if (type.kind !== 'float') builder.invalid(`the parts of a complex number must be floats, not ${type.text}`);
    return new Scalar(builder, complexType(type), { kind: 'complex', real, imag: real.like(imag) });
  }

  /** @internal */
  static of(builder: TensorBuilder, value: Literal | Dim, type: ElementType): Scalar {
    if (type.kind === 'complex') return Scalar.complex(Scalar.of(builder, value, realTypeOf(type)), 0);
    if (typeof value === 'object') {
      if (isIntegral(type)) return new Scalar(builder, type, { kind: 'symbolic', dim: value });
      return Scalar.of(builder, value, index).convert(type);
    }
    if (typeof value === 'number' && type.kind !== 'float' && !Number.isInteger(value))
      builder.invalid(`this operation needs floats, since ${value} is no ${type.text}`);
    const attribute = scalarAttribute(type, typeof value === 'boolean' ? Number(value) : value);
    return new Scalar(builder, type, { kind: 'constant', attribute });
  }

  /** @internal Keeps a float's bits. */
  static fromAttribute(builder: TensorBuilder, attribute: ScalarAttribute, type: ElementType): Scalar {
    if (attribute.type !== type) return Scalar.of(builder, attribute.value, type);
    return new Scalar(builder, type, { kind: 'constant', attribute });
  }

  /** @internal */
  static computed(builder: TensorBuilder, value: Value, type: ElementType): Scalar {
    if (type.kind === 'complex') builder.unsupported('this operation is not supported on complex numbers');
    return new Scalar(builder, type, { kind: 'computed', value });
  }

  /** The value of a real constant: a number for a float, else a bigint. */
  get constant(): ScalarValue | undefined {
    return this.attribute?.value;
  }

  /** @internal */
  get attribute(): ScalarAttribute | undefined {
    return this.form.kind === 'constant' ? this.form.attribute : undefined;
  }

  /** The value of an integer that is constant or symbolic. */
  get dim(): Dim | undefined {
    if (this.form.kind === 'symbolic') return this.builder.facts.simplify(this.form.dim);
    const { constant } = this;
    return typeof constant === 'bigint' && Number.isSafeInteger(Number(constant)) ? Number(constant) : undefined;
  }

  /** @internal Whether it is a constant or a size, which no kernel need compute. */
  get isKnown(): boolean {
    const { form } = this;
    if (form.kind === 'complex') return form.real.isKnown && form.imag.isKnown;
    return form.kind === 'constant' || (form.kind === 'symbolic' && !dependsOnPosition(form.dim));
  }

  /** @internal The IR value of a real scalar, in the current scope. */
  get value(): Value {
    const { form, builder } = this;
    const stored = storedTypeOf(this.type);
    switch (form.kind) {
      case 'computed':
        return form.value;
      case 'symbolic':
        return builder.scope.integer(form.dim, stored);
      case 'constant':
        return builder.scope.constant(
          stored === this.type ? form.attribute : scalarAttribute(stored, form.attribute.value),
        );
      case 'complex':
        throw new Error('a complex number is held as two values');
    }
  }

  /** @internal */
  isValue(value: Value): boolean {
    return this.form.kind === 'computed' && this.form.value === value;
  }

  /** @internal Whether two real scalars of one type are certain to have the same bits. */
  isSameAs(other: Scalar): boolean {
    const [a, b] = [this.attribute, other.attribute];
    if (a?.kind === 'float' && b?.kind === 'float') return a.bits === b.bits;
    return this === other || (a && b ? a.value === b.value : this.dim !== undefined && this.dim === other.dim);
  }

  get real(): Scalar {
    return this.form.kind === 'complex' ? this.form.real : this;
  }

  /** Zero, for a real number. */
  get imag(): Scalar {
    return this.form.kind === 'complex' ? this.form.imag : this.like(0);
  }

  /** A literal or a size as a scalar of this type. A scalar must already have it. */
  like(value: Operand | Dim): Scalar {
    if (!(value instanceof Scalar)) return Scalar.of(this.builder, value, this.type);
    if (value.type === this.type) return value;
    return this.builder.invalid(`the element types ${this.type.text} and ${value.type.text} don't match`);
  }

  /** A float saturates to an integer, and so does any integer to an `index`. To `i1`, tests for not being zero. */
  convert(type: ElementType): Scalar {
    return type === this.type ? this : convert(this, asElementType(type));
  }

  /** The same bits, as a real type of the same width. */
  bitcast(type: ElementType): Scalar {
    return bitcastScalar(this, asElementType(type));
  }

  /** False if either is NaN, except for `ne`. Complex numbers are ordered by real part, then by imaginary part. */
  compare(comparison: Comparison, other: Operand | Dim): Scalar {
    return compare(comparison, this, this.like(other));
  }

  /** Of a boolean. One of the choices may be a literal. */
  select(whenTrue: Operand, whenFalse: Operand): Scalar {
    if (this.type !== i1) this.builder.invalid(`a condition must have the type i1, not ${this.type.text}`);
    const typed = whenTrue instanceof Scalar ? whenTrue : whenFalse instanceof Scalar ? whenFalse : this;
    return select(this, typed.like(whenTrue), typed.like(whenFalse));
  }

  /** For a float, a signed integer that is ordered as IEEE 754's total order has it. Anything else is its own key. */
  totalOrderKey(): Scalar {
    return totalOrderKey(this);
  }

  clamp(least: Operand | Dim, greatest: Operand | Dim): Scalar {
    return this.max(least).min(greatest);
  }

  square(): Scalar {
    return this.mul(this);
  }

  conjugate(): Scalar {
    return this.type.kind === 'complex' ? Scalar.complex(this.real, this.imag.neg()) : this;
  }

  isNaN(): Scalar {
    return this.ne(this);
  }

  isInfinite(): Scalar {
    if (this.type.kind === 'complex') return this.real.isInfinite().or(this.imag.isInfinite());
    if (isSmallFloat(this.type)) return this.convert(f32).isInfinite();
    return this.type.kind === 'float' ? this.abs().eq(Infinity) : this.builder.scalar(false, i1);
  }

  isFinite(): Scalar {
    if (this.type.kind === 'complex') return this.real.isFinite().and(this.imag.isFinite());
    if (isSmallFloat(this.type)) return this.convert(f32).isFinite();
    return this.type.kind === 'float' ? this.abs().lt(Infinity) : this.builder.scalar(true, i1);
  }

  eq(other: Operand | Dim): Scalar {
    return this.compare('eq', other);
  }

  ne(other: Operand | Dim): Scalar {
    return this.compare('ne', other);
  }

  lt(other: Operand | Dim): Scalar {
    return this.compare('lt', other);
  }

  le(other: Operand | Dim): Scalar {
    return this.compare('le', other);
  }

  gt(other: Operand | Dim): Scalar {
    return this.compare('gt', other);
  }

  ge(other: Operand | Dim): Scalar {
    return this.compare('ge', other);
  }

  add(other: Operand | Dim): Scalar {
    return this.binary('add', other);
  }

  sub(other: Operand | Dim): Scalar {
    return this.binary('sub', other);
  }

  mul(other: Operand | Dim): Scalar {
    return this.binary('mul', other);
  }

  /** An integer quotient is truncated. */
  div(other: Operand | Dim): Scalar {
    return this.binary('div', other);
  }

  /** Has the sign of the dividend. */
  rem(other: Operand | Dim): Scalar {
    return this.binary('rem', other);
  }

  pow(other: Operand | Dim): Scalar {
    return this.binary('pow', other);
  }

  /** NaN if either is. */
  min(other: Operand | Dim): Scalar {
    return this.binary('min', other);
  }

  /** NaN if either is. */
  max(other: Operand | Dim): Scalar {
    return this.binary('max', other);
  }

  /** The angle of the point (`other`, this). */
  atan2(other: Operand | Dim): Scalar {
    return this.binary('atan2', other);
  }

  copySign(other: Operand | Dim): Scalar {
    return this.binary('copySign', other);
  }

  and(other: Operand | Dim): Scalar {
    return this.binary('and', other);
  }

  or(other: Operand | Dim): Scalar {
    return this.binary('or', other);
  }

  xor(other: Operand | Dim): Scalar {
    return this.binary('xor', other);
  }

  shiftLeft(other: Operand | Dim): Scalar {
    return this.binary('shiftLeft', other);
  }

  shiftRightLogical(other: Operand | Dim): Scalar {
    return this.binary('shiftRightLogical', other);
  }

  shiftRightArithmetic(other: Operand | Dim): Scalar {
    return this.binary('shiftRightArithmetic', other);
  }

  neg(): Scalar {
    return this.unary('neg');
  }

  /** Real, even for a complex number. */
  abs(): Scalar {
    return this.unary('abs');
  }

  /** Keeps a zero and a NaN as they are. */
  sign(): Scalar {
    return this.unary('sign');
  }

  not(): Scalar {
    return this.unary('not');
  }

  countLeadingZeros(): Scalar {
    return this.unary('countLeadingZeros');
  }

  populationCount(): Scalar {
    return this.unary('populationCount');
  }

  floor(): Scalar {
    return this.unary('floor');
  }

  ceil(): Scalar {
    return this.unary('ceil');
  }

  trunc(): Scalar {
    return this.unary('trunc');
  }

  /** Halves round away from zero. */
  round(): Scalar {
    return this.unary('round');
  }

  roundEven(): Scalar {
    return this.unary('roundEven');
  }

  sqrt(): Scalar {
    return this.unary('sqrt');
  }

  rsqrt(): Scalar {
    return this.unary('rsqrt');
  }

  cbrt(): Scalar {
    return this.unary('cbrt');
  }

  exp(): Scalar {
    return this.unary('exp');
  }

  expm1(): Scalar {
    return this.unary('expm1');
  }

  log(): Scalar {
    return this.unary('log');
  }

  log1p(): Scalar {
    return this.unary('log1p');
  }

  tanh(): Scalar {
    return this.unary('tanh');
  }

  logistic(): Scalar {
    return this.unary('logistic');
  }

  erf(): Scalar {
    return this.unary('erf');
  }

  erfc(): Scalar {
    return this.unary('erfc');
  }

  sin(): Scalar {
    return this.unary('sin');
  }

  cos(): Scalar {
    return this.unary('cos');
  }

  tan(): Scalar {
    return this.unary('tan');
  }

  private unary(name: UnaryName): Scalar {
    return applyUnary(name, this);
  }

  private binary(name: BinaryName, other: Operand | Dim): Scalar {
    return applyBinary(name, this, this.like(other));
  }
}
