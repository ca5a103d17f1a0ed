// The element types that frontends see. In the IR, integers are signless and a complex number is two reals.
import { f32, integerType, isScalar, UnsupportedError } from '@weft/ir-core';
import type { ComplexType, ScalarType, Type } from '@weft/ir-core';
import { decodeNarrowFloat, isNarrowFloat, NARROW_FLOATS } from '@weft/module-format';

/** A signless integer is signed, except that `i1` is a boolean. */
export type ElementType = ScalarType | ComplexType;

/** A JavaScript value that stands for a constant of whatever type is needed. */
export type Literal = number | bigint | boolean;

/** What decides the form of an arithmetic operation. */
export type Domain = 'boolean' | 'signed' | 'unsigned' | 'float' | 'complex';

/** The kind of number that a type holds. An index and a signless integer are signed. */
export function domainOf(type: ElementType): Domain {
  if (type.kind === 'index') return 'signed';
  if (type.kind !== 'integer') return type.kind;
  if (type.width === 1) return 'boolean';
  return type.signedness === 'unsigned' ? 'unsigned' : 'signed';
}

/** Whether `type` is an integer, an index or a boolean. */
export function isIntegral(type: ElementType): boolean {
  return type.kind === 'integer' || type.kind === 'index';
}

/** `type` in its one spelling: `si32` becomes `i32`. */
export function asElementType(type: Type): ElementType {
  const part = type.kind === 'complex' ? type.element : type;
  if (isScalar(part) && part.width > 64) throw new UnsupportedError(`elements of type ${type.text} are not supported`);
  if (type.kind === 'integer' && (type.signedness === 'signed' || type.width === 1)) return integerType(type.width);
  if (isScalar(type) || (type.kind === 'complex' && type.element.kind === 'float')) return type;
  throw new UnsupportedError(`elements of type ${type.text} are not supported`);
}

/** The type of a complex number's parts, or a real type itself. */
export function realTypeOf(type: ElementType): ScalarType {
  return type.kind === 'complex' ? (type.element as ScalarType) : type;
}

/** The type of the IR values that hold an element, or each of its parts. */
export function storedTypeOf(type: ElementType): ScalarType {
  return type.kind === 'integer' && type.signedness !== 'signless' ? integerType(type.width) : realTypeOf(type);
}

/** The type to work in: floats narrower than `f32` are only for storage. */
export function workingTypeOf(type: ElementType): ElementType {
  return type.kind === 'float' && type.width < 32 ? f32 : type;
}

/** The least and greatest value of an integral type. An index has 32 bits in kernels. */
export function rangeOf(type: ScalarType): readonly [bigint, bigint] {
  const count = 1n << BigInt(type.kind === 'index' ? 32 : type.width);
  return domainOf(type) === 'signed' ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** Whether `type` is a float of 8 bits or fewer. Not all of those have infinities, NaN, zero or a sign. */
export function isSmallFloat(type: ElementType): boolean {
  return type.kind === 'float' && type.width <= 8;
}

/** The greatest finite value of a float type. */
export function greatestFloatOf({ text }: ElementType): number {
  if (isNarrowFloat(text)) return decodeNarrowFloat(text, NARROW_FLOATS[text].greatest);
  return text === 'f32' ? 2 ** 128 - 2 ** 104 : Number.MAX_VALUE;
}

/** The bits of a float's significand that are stored. */
export function mantissaWidthOf(type: ScalarType): number {
  if (isNarrowFloat(type.text)) return NARROW_FLOATS[type.text].mantissaBits;
  const width = { f32: 23, f64: 52 }[type.text];
  if (width === undefined) throw new UnsupportedError(`arithmetic on ${type.text} is not supported`);
  return width;
}
