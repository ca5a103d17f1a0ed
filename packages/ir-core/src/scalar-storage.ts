// Reads and writes one scalar of any type in little-endian bytes.
import { decodeNarrowFloat, encodeNarrowFloat, isNarrowFloat, type NarrowFloatType } from '@weft/module-format';
import { UnsupportedError } from './diagnostics.ts';
import { byteWidth, type FloatType, type ScalarType } from './types.ts';

/** Floats are numbers. Integers are bigints: unsigned for `i1` and `ui` types, else signed. */
export type ScalarValue = number | bigint;

/** The value that an integer of `type` holds for the low bits of `value`. */
export function wrapInteger(value: bigint, type: ScalarType): bigint {
  const isUnsigned = type.width === 1 || (type.kind === 'integer' && type.signedness === 'unsigned');
  return isUnsigned ? BigInt.asUintN(type.width, value) : BigInt.asIntN(type.width, value);
}

export function readBits(view: DataView, offset: number, type: ScalarType): bigint {
  let bits = 0n;
  for (let byte = byteWidth(type) - 1; byte >= 0; byte--) bits = (bits << 8n) | BigInt(view.getUint8(offset + byte));
  return bits;
}

/** The unused bits of a type narrower than its storage are cleared. */
export function writeBits(view: DataView, offset: number, type: ScalarType, value: bigint): void {
  const bits = BigInt.asUintN(type.width, value);
  for (let byte = 0; byte < byteWidth(type); byte++)
    view.setUint8(offset + byte, Number((bits >> BigInt(8 * byte)) & 255n));
}

export function readScalar(view: DataView, offset: number, type: ScalarType): ScalarValue {
  if (type.kind !== 'float') return wrapInteger(readBits(view, offset, type), type);
  if (type.text === 'f32') return view.getFloat32(offset, true);
  if (type.text === 'f64') return view.getFloat64(offset, true);
  return decodeNarrowFloat(narrowFormat(type), type.width > 8 ? view.getUint16(offset, true) : view.getUint8(offset));
}

export function writeScalar(view: DataView, offset: number, type: ScalarType, value: ScalarValue): void {
  if (type.kind !== 'float') writeBits(view, offset, type, wrapInteger(BigInt(value), type));
  else if (type.text === 'f32') view.setFloat32(offset, Number(value), true);
  else if (type.text === 'f64') view.setFloat64(offset, Number(value), true);
  else if (type.width > 8) view.setUint16(offset, encodeNarrowFloat(narrowFormat(type), Number(value)), true);
  else view.setUint8(offset, encodeNarrowFloat(narrowFormat(type), Number(value)));
}

const scratch = new DataView(new ArrayBuffer(16));

/** The nearest value that `type` can hold. */
export function roundFloat(value: number, type: FloatType): number {
  writeScalar(scratch, 0, type, value);
  return Number(readScalar(scratch, 0, type));
}

/** The bits of `value`, rounded to the type. */
export function floatToBits(value: number, type: FloatType): bigint {
  writeScalar(scratch, 0, type, value);
  return readBits(scratch, 0, type);
}

/** The number that these bits stand for in the type. */
export function floatFromBits(bits: bigint, type: FloatType): number {
  writeBits(scratch, 0, type, bits);
  return Number(readScalar(scratch, 0, type));
}

function narrowFormat({ text }: FloatType): NarrowFloatType {
  if (isNarrowFloat(text)) return text;
  throw new UnsupportedError(`constants of type ${text} are not supported`);
}
