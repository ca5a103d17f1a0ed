// PyTorch's numbers for its element types, which ops take as `dtype` arguments.
import { complexType, f16, f32, f64, scalarTypeNamed, type Type } from '@weft/ir-core';

const REAL_TYPES: Readonly<Record<number, string>> = {
  ...['ui8', 'i8', 'i16', 'i32', 'i64', 'f16', 'f32', 'f64'],
  11: 'i1',
  15: 'bf16',
  23: 'f8E5M2',
  24: 'f8E4M3FN',
  25: 'f8E5M2FNUZ',
  26: 'f8E4M3FNUZ',
  27: 'ui16',
  28: 'ui32',
  29: 'ui64',
  44: 'f8E8M0FNU',
};

const TYPES = new Map<number, Type | undefined>([
  ...Object.entries(REAL_TYPES).map(([code, name]) => [+code, scalarTypeNamed(name)] as const),
  ...[f16, f32, f64].map((part, at) => [8 + at, complexType(part)] as const),
]);

/** Undefined for a number that Weft has no type for. */
export function typeOfDtype(dtype: number): Type | undefined {
  return TYPES.get(dtype);
}

/** Undefined for a type that PyTorch lacks. */
export function dtypeOf(type: Type): number | undefined {
  return [...TYPES].find(([, each]) => each === type)?.[0];
}
