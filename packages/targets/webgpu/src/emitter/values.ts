// WGSL's types and literals for the kernel IR's values. A byte or a half is held sign-extended in an i32.
import type { Value, ValueType } from '@weft/kernel-ir';

export function typeOf({ type, lanes }: ValueType): string {
  const scalar = type === 'i1' ? 'bool' : type === 'f32' ? 'f32' : 'i32';
  return lanes === 1 ? scalar : `vec${lanes}<${scalar}>`;
}

export function literalOf({ type, lanes, literal }: Value): string {
  if (lanes > 1) return `${typeOf({ type, lanes })}(${scalarLiteral(type, Number(literal))})`;
  return scalarLiteral(type, Number(literal));
}

function scalarLiteral(type: Value['type'], number: number): string {
  if (type === 'i1') return String(number !== 0);
  if (type !== 'f32') return number < 0 ? `i32(${number})` : `${number}i`;
  const isNormal = Math.abs(number) >= 2 ** -126 && Number.isFinite(number);
  if (isNormal || Object.is(number, 0)) return number < 0 ? `(${shortest(number)}f)` : `${shortest(number)}f`;
  // A shader may not spell an infinity or a NaN, and its compiler may assume that there are none, and lose a zero's sign.
  const [bits] = new Int32Array(Float32Array.of(number).buffer);
  return `bitcast<f32>(launch.zero | ${bits})`;
}

/** Few digits that round to this f32, and are within its range. */
function shortest(number: number): string {
  for (let digits = 1; digits <= 9; digits++) {
    const text = Number(number.toPrecision(digits));
    if (Math.fround(text) === number && Math.abs(text) <= 3.4028234663852886e38) return String(text);
  }
  return String(number);
}
