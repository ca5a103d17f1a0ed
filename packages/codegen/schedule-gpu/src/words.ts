// Values of any type as 32-bit words, which is how threads pass them through memory.
import {
  bitWidth,
  type KernelBuilder,
  type NumberType,
  type Operand,
  type Value,
  type ValueType,
} from '@weft/kernel-ir';

type Values = readonly Value[];

export function wordCount(types: readonly Pick<ValueType, 'type'>[]): number {
  return types.reduce((count, { type }) => count + (bitWidth(type) === 64 ? 2 : 1), 0);
}

export function storeWords(b: KernelBuilder, pointer: Value, first: Operand, values: Values): void {
  const words = values.flatMap((value) => {
    if (bitWidth(value.type) < 64) return [value.type === 'f32' ? b.bitcast(value, 'i32') : b.convert(value, 'i32')];
    const bits = b.bitcast(value, 'i64');
    return [bits, b.shrU(bits, 32)].map((half) => b.convert(half, 'i32'));
  });
  words.forEach((word, at) => b.store('i32', pointer, b.add(first, at), word));
}

export function loadWords(
  b: KernelBuilder,
  pointer: Value,
  first: Operand,
  types: readonly Pick<ValueType, 'type'>[],
): Value[] {
  let next = 0;
  const word = (): Value => b.load('i32', pointer, b.add(first, next++));
  return types.map(({ type }) => {
    if (bitWidth(type) < 64) return type === 'f32' ? b.bitcast(word(), type) : b.convert(word(), type as NumberType);
    const [low, high] = [word(), word()].map((half) => b.convertU(half, 'i64'));
    return b.bitcast(b.or(low, b.shl(high, 32)), type as NumberType);
  });
}
