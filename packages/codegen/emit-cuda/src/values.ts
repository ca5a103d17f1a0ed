// C++ types and literals for the kernel IR's values. Integers are unsigned, so that they wrap, and a byte or a half is held
// sign-extended in a word.
import type { Value, ValueType } from '@weft/kernel-ir';

/** Declares the types that kernels use. */
export const TYPES = [
  'typedef unsigned char u8;',
  'typedef unsigned short u16;',
  'typedef unsigned int u32;',
  'typedef unsigned long long u64;',
  'typedef int i32;',
  'typedef long long i64;',
  'typedef float f32;',
  'typedef double f64;',
  'struct alignas(16) u32x4 { u32 x, y, z, w; };',
  'struct alignas(16) f32x4 { f32 x, y, z, w; };',
];

export function typeOf({ type, lanes }: ValueType): string {
  const scalar = type === 'i1' ? 'bool' : type === 'f32' || type === 'f64' ? type : type === 'i64' ? 'u64' : 'u32';
  return lanes === 1 ? scalar : `${scalar}x${lanes}`;
}

export function literalOf(value: Value): string {
  const text = scalarLiteral(value);
  return value.lanes === 1 ? text : `${typeOf(value)}{${Array<string>(value.lanes).fill(text).join(', ')}}`;
}

function scalarLiteral({ type, literal = 0 }: Value): string {
  if (type === 'i1') return String(literal !== 0);
  if (typeof literal === 'bigint') return integerLiteral(literal, 64, 'ull');
  if (type !== 'f32' && type !== 'f64') return integerLiteral(BigInt(literal), 32, 'u');
  const isSingle = type === 'f32';
  // Compilers differ over subnormals, and have no common spelling for the rest.
  if (literal !== 0 && !(Math.abs(literal) >= 2 ** (isSingle ? -126 : -1022) && Number.isFinite(literal))) {
    return isSingle
      ? `__uint_as_float(0x${new Uint32Array(Float32Array.of(literal).buffer)[0].toString(16)}u)`
      : `__longlong_as_double((i64)0x${new BigUint64Array(Float64Array.of(literal).buffer)[0].toString(16)}ull)`;
  }
  const digits = String(Math.abs(isSingle ? Number(literal.toPrecision(9)) : literal));
  const text = `${digits}${/[.e]/.test(digits) ? '' : '.0'}${isSingle ? 'f' : ''}`;
  return literal < 0 || Object.is(literal, -0) ? `(-${text})` : text;
}

function integerLiteral(number: bigint, bits: number, suffix: string): string {
  return number < 0n ? `0x${BigInt.asUintN(bits, number).toString(16)}${suffix}` : `${number}${suffix}`;
}
