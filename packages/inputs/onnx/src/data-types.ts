// ONNX's numbers for its element types.
import { complexType, f32, f64, scalarTypeNamed, UnsupportedError } from '@weft/ir-core';
import type { ElementType } from '@weft/tensor-builder';

export const REAL_TYPES: Readonly<Partial<Record<number, string>>> = {
  1: 'f32',
  2: 'ui8',
  3: 'i8',
  4: 'ui16',
  5: 'i16',
  6: 'i32',
  7: 'i64',
  9: 'i1',
  10: 'f16',
  11: 'f64',
  12: 'ui32',
  13: 'ui64',
  16: 'bf16',
  17: 'f8E4M3FN',
  18: 'f8E4M3FNUZ',
  19: 'f8E5M2',
  20: 'f8E5M2FNUZ',
  21: 'ui4',
  22: 'i4',
  23: 'f4E2M1FN',
  24: 'f8E8M0FNU',
  25: 'ui2',
  26: 'i2',
  27: 'f6E2M3FN',
  28: 'f6E3M2FN',
};

const [STRING, COMPLEX64, COMPLEX128] = [8, 14, 15];

export function elementTypeOf(dataType: number): ElementType {
  if (dataType === COMPLEX64 || dataType === COMPLEX128) return complexType(dataType === COMPLEX64 ? f32 : f64);
  const type = scalarTypeNamed(REAL_TYPES[dataType] ?? '');
  if (type) return type;
  throw new UnsupportedError(
    `tensors of ${dataType === STRING ? 'strings' : `data type ${dataType}`} are not supported`,
  );
}
