// The host program's instructions on numbers, which are exact integers, or the bits of floats.

import { WeftError } from '@weft/module-format';
import type { BinaryOperator, FloatOperator, NumberInstruction } from '@weft/module-format';

/** Far beyond any size. Without a limit, a few dozen products would fill the heap. */
const [LEAST, GREATEST] = [-(1n << 999n), 1n << 999n];

const modulo = (left: bigint, right: bigint) => (right ? ((left % right) + right) % right : left);

/** No integer is wider than 64 bits, so any longer shift gives the same result as one of 64. */
const shift = (amount: bigint) => (amount >= 0n && amount < 64n ? amount : 64n);

const OPERATORS: Record<BinaryOperator, (left: bigint, right: bigint) => bigint> = {
  add: (left, right) => left + right,
  sub: (left, right) => left - right,
  mul: (left, right) => left * right,
  div: (left, right) => (right ? left / right : -1n),
  rem: (left, right) => (right ? left % right : left),
  floordiv: (left, right) => (right ? (left - modulo(left, right)) / right : -1n),
  mod: modulo,
  min: (left, right) => (left < right ? left : right),
  max: (left, right) => (left > right ? left : right),
  and: (left, right) => left & right,
  or: (left, right) => left | right,
  xor: (left, right) => left ^ right,
  shl: (left, right) => left << shift(right),
  shr: (left, right) => left >> shift(right),
  eq: (left, right) => (left === right ? 1n : 0n),
  ne: (left, right) => (left !== right ? 1n : 0n),
  lt: (left, right) => (left < right ? 1n : 0n),
  le: (left, right) => (left <= right ? 1n : 0n),
};

const FLOAT_OPERATORS: Record<FloatOperator, (left: number, right: number) => number | boolean> = {
  add: (left, right) => left + right,
  sub: (left, right) => left - right,
  mul: (left, right) => left * right,
  div: (left, right) => left / right,
  min: Math.min,
  max: Math.max,
  eq: (left, right) => left === right,
  lt: (left, right) => left < right,
};

function onFloats(operator: FloatOperator, bits: 32 | 64, operands: bigint[]): bigint {
  const words = bits === 32 ? Int32Array.from(operands, Number) : BigInt64Array.from(operands);
  const floats = new (bits === 32 ? Float32Array : Float64Array)(words.buffer);
  const result = FLOAT_OPERATORS[operator](floats[0], floats[1]);
  if (typeof result === 'boolean') return BigInt(result);
  floats[0] = result;
  return BigInt(words[0]);
}

/** Runs one instruction on the number registers. */
export function compute(instruction: NumberInstruction, numbers: bigint[]): void {
  switch (instruction.op) {
    case 'const':
      numbers[instruction.result] = BigInt(instruction.value);
      return;
    case 'select': {
      const { result, condition, ifTrue, ifFalse } = instruction;
      numbers[result] = numbers[numbers[condition] ? ifTrue : ifFalse];
      return;
    }
    case 'float': {
      const { operator, bits, result, left, right } = instruction;
      numbers[result] = onFloats(operator, bits, [numbers[left], numbers[right]]);
      return;
    }
    case 'wrap': {
      const { result, source, bits, signed } = instruction;
      numbers[result] = signed ? BigInt.asIntN(bits, numbers[source]) : BigInt.asUintN(bits, numbers[source]);
      return;
    }
    case 'assert': {
      const { condition, message, values } = instruction;
      if (numbers[condition]) return;
      const fill = (hole: string, index: string) => String(numbers[values[Number(index)]] ?? hole);
      throw new WeftError(message.replace(/\{(\d+)\}/g, fill));
    }
    default: {
      const value = OPERATORS[instruction.op](numbers[instruction.left], numbers[instruction.right]);
      if (value >= GREATEST || value <= LEAST)
        throw new WeftError('a size or an index exceeds the limit of 1,000 bits');
      numbers[instruction.result] = value;
    }
  }
}
