// The element types that cross a module's boundary, and how each is laid out in memory.

const STORAGE = {
  i1: Uint8Array,
  i2: Uint8Array,
  i4: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  ui2: Uint8Array,
  ui4: Uint8Array,
  ui8: Uint8Array,
  ui16: Uint16Array,
  ui32: Uint32Array,
  ui64: BigUint64Array,
  f8E3M4: Uint8Array,
  f8E4M3: Uint8Array,
  f8E4M3FN: Uint8Array,
  f8E4M3FNUZ: Uint8Array,
  f8E4M3B11FNUZ: Uint8Array,
  f8E5M2: Uint8Array,
  f8E5M2FNUZ: Uint8Array,
  f8E8M0FNU: Uint8Array,
  f6E2M3FN: Uint8Array,
  f6E3M2FN: Uint8Array,
  f4E2M1FN: Uint8Array,
  f16: Uint16Array,
  bf16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
  'complex<f32>': Float32Array,
  'complex<f64>': Float64Array,
} as const;

/**
 * A type narrower than a byte takes the low bits of one, so an `i4` of -1 is 15. Floats narrower than `f32` are bit
 * patterns, and complex parts are interleaved.
 */
export type ElementType = keyof typeof STORAGE;

/** The typed array that holds elements of type `T`. */
export type TensorData<T extends ElementType = ElementType> = (typeof STORAGE)[T]['prototype'];

/** What all typed-array constructors have in common. */
export interface TensorDataConstructor<T extends ElementType = ElementType> {
  new (length: number): TensorData<T>;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TensorData<T>;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** Every element type. */
export const ELEMENT_TYPES = Object.keys(STORAGE) as readonly ElementType[];

/** Whether `name` spells an element type. */
export function isElementType(name: string): name is ElementType {
  return Object.hasOwn(STORAGE, name);
}

/** The constructor of the typed array that holds `type`. */
export function arrayConstructor<T extends ElementType>(type: T): TensorDataConstructor<T> {
  return STORAGE[type] as TensorDataConstructor<T>;
}

/** Typed-array entries per element: two for complex types, else one. */
export function componentCount(type: ElementType): 1 | 2 {
  return type === 'complex<f32>' || type === 'complex<f64>' ? 2 : 1;
}

/** Bytes per element. */
export function elementSize(type: ElementType): number {
  return STORAGE[type].BYTES_PER_ELEMENT * componentCount(type);
}

/** The bits that a real element, or each part of a complex one, uses. */
export function elementWidth(type: ElementType): number {
  return Number(/\d+/.exec(type));
}

/** The least and greatest value of an integer type; undefined for any other type. */
export function integerRange(type: ElementType): readonly [bigint, bigint] | undefined {
  if (type === 'i1') return [0n, 1n];
  const count = 1n << BigInt(elementWidth(type));
  if (type.startsWith('ui')) return [0n, count - 1n];
  return type.startsWith('i') ? [-count / 2n, count / 2n - 1n] : undefined;
}
