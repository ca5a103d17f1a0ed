// MLIR's builtin types. They are interned by their text, so `===` compares two.
import { InvalidInputError, UnsupportedError } from './diagnostics.ts';
import { checkLimit } from './limits.ts';

/** Any type. Its `kind` tells them apart. */
export type Type = ScalarType | ComplexType | TensorType | TupleType | FunctionType | OpaqueType;
/** The type of one real number. */
export type ScalarType = IntegerType | IndexType | FloatType;

/** `i32`, `si8`, `ui64` and the like. */
export interface IntegerType {
  readonly kind: 'integer';
  readonly text: string;
  readonly width: number;
  readonly signedness: 'signless' | 'signed' | 'unsigned';
}

/** The type of sizes and positions. */
export interface IndexType {
  readonly kind: 'index';
  readonly text: string;
  /** As stored in a constant. Kernels compute indices in 32 bits. */
  readonly width: 64;
}

/** A float of any format, which its `text` names. */
export interface FloatType {
  readonly kind: 'float';
  readonly text: string;
  readonly width: number;
}

/** `complex<element>`. */
export interface ComplexType {
  readonly kind: 'complex';
  readonly text: string;
  readonly element: Type;
}

/** A tensor of known rank. */
export interface TensorType {
  readonly kind: 'tensor';
  readonly text: string;
  /** `DYNAMIC` stands for `?`. */
  readonly shape: readonly number[];
  readonly element: Type;
  readonly isStatic: boolean;
}

/** `tuple<...>`. */
export interface TupleType {
  readonly kind: 'tuple';
  readonly text: string;
  readonly elements: readonly Type[];
}

/** `(inputs) -> results`. */
export interface FunctionType {
  readonly kind: 'function';
  readonly text: string;
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
}

/** A type that the core keeps only as text, such as `!stablehlo.token`, `none` or `tensor<*xf32>`. */
export interface OpaqueType {
  readonly kind: 'opaque';
  readonly text: string;
}

/** In a shape, a size that is known only at run time. */
export const DYNAMIC = -1;

const interned = new Map<string, Type>();

function intern<T extends Type>(type: T): T {
  if (!interned.has(type.text)) interned.set(type.text, type);
  return interned.get(type.text) as T;
}

/** The integer type of that many bits. */
export function integerType(width: number, signedness: IntegerType['signedness'] = 'signless'): IntegerType {
  const prefix = { signless: 'i', signed: 'si', unsigned: 'ui' }[signedness];
  return intern({ kind: 'integer', text: `${prefix}${width}`, width, signedness });
}

/** The integer, index or float type that `name` spells, if any. */
export function scalarTypeNamed(name: string): ScalarType | undefined {
  const known = interned.get(name);
  if (known) return isScalar(known) ? known : undefined;
  const integer = /^(i|si|ui)([1-9]\d{0,2})$/.exec(name);
  if (integer)
    return integerType(+integer[2], integer[1] === 'i' ? 'signless' : name[0] === 's' ? 'signed' : 'unsigned');
  const float = /^f(?:(80|128)|([468])E\dM\d[A-Z\d]*)$|^tf(32)$/.exec(name);
  return float ? floatType(name, +(float[1] ?? float[2] ?? float[3])) : undefined;
}

function floatType(text: string, width: number): FloatType {
  return intern({ kind: 'float', text, width });
}

/** The complex type with parts of this type. */
export function complexType(element: Type): ComplexType {
  return intern({ kind: 'complex', text: `complex<${element.text}>`, element });
}

/** The tensor type of this shape, in which sizes may be `DYNAMIC`. */
export function tensorType(shape: readonly number[], element: Type): TensorType {
  let text = 'tensor<';
  for (const size of shape) text += size === DYNAMIC ? '?x' : `${size}x`;
  text += `${element.text}>`;
  const known = interned.get(text);
  if (known?.kind === 'tensor') return known;
  checkShape(shape);
  // The type outlives the caller's array, which the caller may go on to change.
  return intern({ kind: 'tensor', text, shape: [...shape], element, isStatic: !shape.includes(DYNAMIC) });
}

/** Refuses a shape that no tensor can have, or that is past a limit. */
export function checkShape(shape: readonly number[]): void {
  checkLimit('rank', shape.length);
  const subject = (): string => `the shape [${shape.map((size) => (size === DYNAMIC ? '?' : size)).join(', ')}]`;
  let count = 1;
  for (const size of shape) {
    if (!Number.isInteger(size) || size < DYNAMIC) throw new InvalidInputError(`${subject()} is impossible`);
    checkLimit('size', size, subject);
    // An empty tensor's strides must be exact too.
    count *= Math.max(size, 1);
  }
  checkLimit('elements', count, subject);
}

/** The tuple of these types. */
export function tupleType(elements: readonly Type[]): TupleType {
  return intern({ kind: 'tuple', text: `tuple<${typeListText(elements)}>`, elements });
}

/** The type of a function with these inputs and results. */
export function functionType(inputs: readonly Type[], results: readonly Type[]): FunctionType {
  return intern({ kind: 'function', text: `(${typeListText(inputs)}) -> ${resultListText(results)}`, inputs, results });
}

/** A dialect's own type, which the core knows only by its text. */
export function opaqueType(text: string): OpaqueType {
  return intern({ kind: 'opaque', text });
}

/** The boolean type. */
export const i1 = integerType(1);
/** The signless integer of 8 bits. */
export const i8 = integerType(8);
/** The signless integer of 16 bits. */
export const i16 = integerType(16);
/** The signless integer of 32 bits. */
export const i32 = integerType(32);
/** The signless integer of 64 bits. */
export const i64 = integerType(64);
/** The one `IndexType`. */
export const index: IndexType = intern({ kind: 'index', text: 'index', width: 64 });
/** IEEE half precision. */
export const f16 = floatType('f16', 16);
/** The upper 16 bits of an `f32`. */
export const bf16 = floatType('bf16', 16);
/** IEEE single precision. */
export const f32 = floatType('f32', 32);
/** IEEE double precision. */
export const f64 = floatType('f64', 64);

/** The type of a result of an op whose syntax the parser had to skip. It is accepted wherever a type is checked. */
export const UNKNOWN_TYPE = opaqueType('!weft.unknown');

/** Whether it is an integer, an index or a float. A complex type is not. */
export function isScalar(type: Type): type is ScalarType {
  return type.kind === 'integer' || type.kind === 'index' || type.kind === 'float';
}

/** A tensor's element type, or any other type itself. */
export function elementOf(type: Type): Type {
  return type.kind === 'tensor' ? type.element : type;
}

/** The number of elements in a tensor of static shape. */
export function elementCount(type: TensorType): number {
  return type.shape.reduce((count, size) => count * size, 1);
}

/** The bytes that one element takes in memory. Types narrower than a byte take one. */
export function byteWidth(type: Type): number {
  if (type.kind === 'complex') return 2 * byteWidth(type.element);
  if (!isScalar(type)) throw new UnsupportedError(`elements of type ${type.text} are not supported`);
  return 2 ** Math.ceil(Math.log2(Math.max(type.width, 8))) / 8;
}

/** Whether two shapes could be equal at run time. */
export function areCompatibleShapes(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((size, axis) => size === b[axis] || size === DYNAMIC || b[axis] === DYNAMIC);
}

/** The types, with commas between them. */
export function typeListText(types: readonly Type[]): string {
  return types.map((type) => type.text).join(', ');
}

/** The types after an arrow: one stands bare, and any other number in parentheses. */
function resultListText(types: readonly Type[]): string {
  return types.length === 1 && types[0].kind !== 'function' ? types[0].text : `(${typeListText(types)})`;
}
