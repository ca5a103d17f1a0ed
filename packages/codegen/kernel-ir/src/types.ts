// The kernel IR's element types. Integers are signless: the operation says how to read them.

import { elementWidth, isNarrowFloat, NARROW_FLOATS, type NarrowFloatType } from '@weft/module-format';

/** Narrow floats exist only in memory and as bits. Kernels compute on them in f32. */
export { isNarrowFloat, type NarrowFloatType };

/** An integer that kernels compute with. */
export type IntegerType = 'i1' | 'i8' | 'i16' | 'i32' | 'i64';
/** A float that kernels compute with. */
export type FloatType = 'f32' | 'f64';
/** What a lane may hold, other than an address. */
export type NumberType = IntegerType | FloatType;

/** What one lane of a value holds. A pointer is opaque, and never a vector. */
export type LaneType = NumberType | 'pointer';

/** Integers that take the low bits of a byte in memory. A load gives that byte, and a store clears its other bits. */
export type SubByteIntegerType = 'i2' | 'i4';

/** What memory holds. An i1 is a byte, 0 or 1. */
export type StorageType = NumberType | NarrowFloatType | SubByteIntegerType;

/** The type of a value: a scalar when `lanes` is 1. */
export interface ValueType {
  readonly type: LaneType;
  readonly lanes: number;
}

/** An immediate names a narrow float by its place in this list. */
export const narrowFloatTypes = Object.keys(NARROW_FLOATS) as readonly NarrowFloatType[];

const bitWidths = {
  ...{ i1: 1, i2: 2, i4: 4, i8: 8, i16: 16, i32: 32, i64: 64, f32: 32, f64: 64, pointer: 0 },
  ...Object.fromEntries(narrowFloatTypes.map((type) => [type, elementWidth(type)])),
} as Readonly<Record<LaneType | StorageType, number>>;

/** The bits that carry the value. */
export function bitWidth(type: LaneType | StorageType): number {
  return bitWidths[type];
}

/** The whole bytes that one element takes in memory. */
export function byteWidth(type: StorageType): number {
  return Math.ceil(bitWidths[type] / 8);
}

/** Whether `name` is a type that memory can hold. */
export function isStorageType(name: string): name is StorageType {
  return name !== 'pointer' && Object.hasOwn(bitWidths, name);
}

/** Whether lanes of this type hold f32 or f64. */
export function isFloat(type: LaneType): type is FloatType {
  return type === 'f32' || type === 'f64';
}

/** Whether lanes of this type hold integers, `i1` included. */
export function isInteger(type: LaneType): type is IntegerType {
  return type !== 'pointer' && !isFloat(type);
}

/** Whether the type is `i2` or `i4`. */
export function isSubByteInteger(type: StorageType): type is SubByteIntegerType {
  return type === 'i2' || type === 'i4';
}

/** The integer type that holds a narrow float's bits. */
export function bitsType(type: NarrowFloatType): IntegerType {
  return bitWidths[type] > 8 ? 'i16' : 'i8';
}

/** The type of the value that a load of `storage` gives. */
export function computeType(storage: StorageType): NumberType {
  return isNarrowFloat(storage) ? 'f32' : isSubByteInteger(storage) ? 'i8' : storage;
}

export function formatType({ type, lanes }: ValueType): string {
  return lanes === 1 ? type : `${type}x${lanes}`;
}
