// Finds what power of two is sure to divide an integer.

import { statementsIn, type For, type KernelFunction, type Value } from '../ir.ts';

const ALL = 32;

/** Gives a function that counts the low bits of a value of `source` which are known to be zero. */
export function trailingZerosIn(source: KernelFunction): (value: Value) => number {
  const loops = new Map<Value, For>();
  for (const statement of statementsIn(source.body))
    if (statement.kind === 'for') loops.set(statement.index, statement);
  const known = new Map<Value, number>();

  const find = (value: Value): number => {
    const { op, type, operands, literal } = value;
    if (type !== 'i32') return 0;
    if (typeof literal === 'number') return literal === 0 ? ALL : 31 - Math.clz32(literal & -literal);
    const [x, y, z] = operands;
    const amount = typeof y?.literal === 'number' ? y.literal : undefined;
    switch (op) {
      case 'add':
      case 'sub':
      case 'or':
      case 'xor':
      case 'min':
      case 'max':
      case 'minU':
      case 'remU':
        return Math.min(zerosOf(x), zerosOf(y));
      case 'select':
        return Math.min(zerosOf(y), zerosOf(z));
      case 'mul':
        return Math.min(zerosOf(x) + zerosOf(y), ALL);
      case 'and':
        return Math.max(zerosOf(x), zerosOf(y));
      case 'shl':
        return Math.min(zerosOf(x) + (amount ?? 0), ALL);
      case 'shr':
      case 'shrU':
        return Math.max(zerosOf(x) - (amount ?? ALL), 0);
      default: {
        const loop = loops.get(value);
        return loop ? Math.min(zerosOf(loop.start), zerosOf(loop.step)) : 0;
      }
    }
  };
  const zerosOf = (value: Value): number => {
    const zeros = known.get(value) ?? find(value);
    known.set(value, zeros);
    return zeros;
  };
  return zerosOf;
}
