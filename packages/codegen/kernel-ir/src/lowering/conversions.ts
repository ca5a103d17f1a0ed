// Supplies the conversions that a target lacks: those of integers narrower than a word, and of narrow floats.

import type { Expression, Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { bitsType, bitWidth, isFloat, isInteger, narrowFloatTypes, type NumberType } from '../types.ts';
import { decodeFloat, encodeFloat } from './narrow-floats.ts';

export function lowerConversion(
  b: KernelBuilder,
  { op, type, operands: [x], immediates }: Expression,
): Value | undefined {
  const format = narrowFloatTypes[immediates[0]];
  switch (op) {
    case 'convert':
    case 'convertU':
      return type === 'pointer' ? undefined : convertNarrow(b, x, type, op === 'convert');
    case 'toBits':
      return b.convert(encodeFloat(b, format, x), bitsType(format));
    case 'fromBits':
      return decodeFloat(b, format, b.convert(x, 'i32'));
    default:
      return undefined;
  }
}

function convertNarrow(b: KernelBuilder, x: Value, type: NumberType, signed: boolean): Value | undefined {
  const [from, to] = [bitWidth(x.type), bitWidth(type)];
  if (x.type === 'i1') return b.select(x, b.constant(type, signed ? -1 : 1), 0);
  if (type === 'i1') return !isFloat(x.type) ? b.ne(b.and(x, 1), 0) : signed ? b.le(x, -1) : b.ge(x, 1);
  if (from < 32) {
    const word = b.convert(x, 'i32');
    return b.convert(signed ? word : b.and(word, 2 ** from - 1), type);
  }
  if (to >= 32) return undefined;
  // A signed word holds all of either range, and is much the quicker to convert to.
  const word = b.convert(x, 'i32');
  if (!isFloat(x.type)) return b.convert(word, type);
  const least = signed ? -(2 ** (to - 1)) : 0;
  return b.convert(b.max(b.min(word, least + 2 ** to - 1), least), type);
}

/** Wraps a machine's own conversion of a float to an integer so that it saturates. */
export function guardConversion(b: KernelBuilder, expression: Expression): Value | undefined {
  const { op, type, operands } = expression;
  const [x] = operands;
  if ((op !== 'convert' && op !== 'convertU') || !isFloat(x.type) || !isInteger(type)) return undefined;
  const bits = bitWidth(type) - Number(op === 'convert');
  const [least, end] = [op === 'convert' ? -(2 ** bits) : 0, 2 ** bits];
  const inRange = b.verbatim({ ...expression, operands: [b.select(b.and(b.gt(x, least), b.lt(x, end)), x, 0)] });
  const bounded = b.select(b.ge(x, end), BigInt(end) - 1n, inRange);
  return least === 0 ? bounded : b.select(b.le(x, least), BigInt(least), bounded);
}
