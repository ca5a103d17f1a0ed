// Supplies the integer operations that a target lacks, and keeps division and shifts from trapping or wrapping.

import { signedForms } from '../fold.ts';
import { countBits } from '../gpu/long-arithmetic.ts';
import type { Expression, Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { arithmetic, isArithmetic, type ArithmeticOp } from '../operations.ts';
import { bitWidth, isInteger, type IntegerType } from '../types.ts';

export function lowerInteger(b: KernelBuilder, { op, operands }: Expression): Value | undefined {
  const [x, y] = operands;
  if (!isArithmetic(op) || !isInteger(x.type)) return undefined;
  if (op === 'opaque') return x;
  if (op === 'dotHalves') return dotHalves(b, x, y);
  if (bitWidth(x.type) < 32) return throughWords(b, op, x.type, operands);
  const flipSign = (value: Value) => b.xor(value, 1n << BigInt(bitWidth(x.type) - 1));
  switch (op) {
    case 'neg':
      return b.sub(0, x);
    case 'abs':
      return b.select(b.lt(x, 0), b.neg(x), x);
    case 'min':
    case 'minU':
      return b.select(b.apply(op === 'min' ? 'lt' : 'ltU', x, y), x, y);
    case 'max':
    case 'maxU':
      return b.select(b.apply(op === 'max' ? 'lt' : 'ltU', x, y), y, x);
    case 'ltU':
      return b.lt(flipSign(x), flipSign(y));
    case 'leU':
      return b.le(flipSign(x), flipSign(y));
    case 'clz':
    case 'ctz':
    case 'popcount':
      return x.type === 'i64' ? countInWords(b, op, x) : undefined;
    default:
      return undefined;
  }
}

function countInWords(b: KernelBuilder, op: 'clz' | 'ctz' | 'popcount', x: Value): Value {
  const [low, high] = [x, b.shrU(x, 32)].map((half) => b.convert(half, 'i32'));
  return b.convertU(countBits(b, op, [low, high]), 'i64');
}

function dotHalves(b: KernelBuilder, x: Value, y: Value): Value {
  const half = bitWidth(x.type) >> 1;
  const low = (value: Value): Value => b.shr(b.shl(value, half), half);
  return b.add(b.mul(low(x), low(y)), b.mul(b.shr(x, half), b.shr(y, half)));
}

/** Computes on integers narrower than a word by widening them to one. */
function throughWords(b: KernelBuilder, op: ArithmeticOp, type: IntegerType, operands: readonly Value[]): Value {
  const unsigned = op in signedForms || op === 'clz' || op === 'popcount';
  const words = operands.map((operand) => (unsigned ? b.convertU(operand, 'i32') : b.convert(operand, 'i32')));
  if (op === 'ctz') words[0] = b.or(words[0], 1 << bitWidth(type));
  const result = b.apply(op, ...words);
  if (arithmetic[op].comparison) return result;
  return b.convert(op === 'clz' ? b.sub(result, 32 - bitWidth(type)) : result, type);
}

/** Wraps a machine's own division or shift so that it gets only operands on which all machines agree. */
export function guardInteger(b: KernelBuilder, expression: Expression): Value | undefined {
  const { op, type, operands } = expression;
  if (!isInteger(type)) return undefined;
  const [x, y] = operands;
  // Division by a positive constant needs no guard, and nor does a shift by one that is below the width.
  const isShift = op === 'shl' || op === 'shr' || op === 'shrU';
  if (y?.literal !== undefined && y.literal > 0 && (!isShift || y.literal < bitWidth(type))) return undefined;
  const withSecond = (second: Value) => b.verbatim({ ...expression, operands: [x, second] });
  const width = bitWidth(type);
  switch (op) {
    case 'div':
    case 'rem':
    case 'divU':
    case 'remU': {
      const zero = b.eq(y, 0);
      // Dividing MIN by 1 gives the results wanted of dividing it by -1.
      const overflows = b.and(b.eq(x, 1n << BigInt(width - 1)), b.eq(y, -1));
      const result = withSecond(b.select(op in signedForms ? zero : b.or(zero, overflows), 1, y));
      return b.select(zero, op === 'div' || op === 'divU' ? -1 : x, result);
    }
    case 'shl':
    case 'shrU':
      return b.select(b.apply('ltU', y, width), withSecond(y), 0);
    case 'shr':
      return withSecond(b.apply('minU', y, width - 1));
    default:
      return undefined;
  }
}
