// The kernel IR's element types. Integers are signless: the operation says how to read them.

export type IntegerType = 'i1' | 'i8' | 'i16' | 'i32' | 'i64';
export type FloatType = 'f32' | 'f64';
export type NumberType = IntegerType | FloatType;

/** What one lane of a value holds. A pointer is opaque, and never a vector. */
export type LaneType = NumberType | 'pointer';

/** Floats that exist only in memory and as bits. Kernels compute on them in f32. */
export type NarrowFloatType = 'f16' | 'bf16';

/** What memory holds. An i1 is a byte, 0 or 1. */
export type StorageType = NumberType | NarrowFloatType;

/** The type of a value: a scalar when `lanes` is 1. */
export interface ValueType {
  readonly type: LaneType;
  readonly lanes: number;
}

const bitWidths = { i1: 1, i8: 8, i16: 16, i32: 32, i64: 64, f16: 16, bf16: 16, f32: 32, f64: 64, pointer: 0 };

export function bitWidth(type: LaneType | StorageType): number {
  return bitWidths[type];
}

export function byteWidth(type: StorageType): number {
  return Math.ceil(bitWidths[type] / 8);
}

export function isFloat(type: LaneType): type is FloatType {
  return type === 'f32' || type === 'f64';
}

export function isInteger(type: LaneType): type is IntegerType {
  return type !== 'pointer' && !isFloat(type);
}

export function isNarrowFloat(type: StorageType): type is NarrowFloatType {
  return type === 'f16' || type === 'bf16';
}

/** The type of the value that a load of `storage` gives. */
export function computeType(storage: StorageType): NumberType {
  return isNarrowFloat(storage) ? 'f32' : storage;
}

export function formatType({ type, lanes }: ValueType): string {
  return lanes === 1 ? type : `${type}x${lanes}`;
}
