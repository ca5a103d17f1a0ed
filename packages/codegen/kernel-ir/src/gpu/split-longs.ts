// Rebuilds a function without 64-bit integers, for a target that has none: each becomes two words.

import type { Expression, KernelFunction, Routine, Store, Value } from '../ir.ts';
import { i32 } from '../kernel-builder.ts';
import type { Op } from '../operations.ts';
import { Rewriter } from '../rewriter.ts';
import { bitWidth, type ValueType } from '../types.ts';
import * as long from './long-arithmetic.ts';
import type { Long } from './long-arithmetic.ts';

const isLong = ({ type }: ValueType): boolean => type === 'i64';

const LEFT_TO_LEGALISE: ReadonlySet<Op> = new Set<Op>([
  'neg',
  'abs',
  'min',
  'max',
  'minU',
  'maxU',
  'dotHalves',
  'opaque',
]);

/** Whether `splitLongs` takes a lane-wise expression as it is. There is no answer for one that has no i64 in it. */
export function canSplit(expression: Expression): boolean | undefined {
  const { op, operands } = expression;
  if (!isLong(expression) && !operands.some(isLong)) return undefined;
  const isConversion = op === 'convert' || op === 'convertU';
  return isConversion ? [expression, ...operands].every(({ type }) => bitWidth(type) >= 32) : !LEFT_TO_LEGALISE.has(op);
}

/** The function must be legal by `canSplit`, and have no vectors. The routines that it calls must be split too. */
export function splitLongs<F extends KernelFunction>(source: F): F {
  return new Splitter(source).run();
}

class Splitter<F extends KernelFunction> extends Rewriter<F> {
  private readonly longs = new Map<Value, Long>();

  protected override typesFor(types: readonly ValueType[]): readonly ValueType[] {
    return types.flatMap((type) => (isLong(type) ? [i32, i32] : [type]));
  }

  protected override calleeFor(callee: Routine): Routine {
    return { ...callee, parameters: this.typesFor(callee.parameters), results: this.typesFor(callee.results) };
  }

  protected override bind(variables: readonly Value[], values: readonly Value[]): void {
    let next = 0;
    for (const variable of variables) {
      if (isLong(variable)) this.longs.set(variable, [values[next++], values[next++]]);
      else super.bind([variable], [values[next++]]);
    }
  }

  protected override map(values: readonly Value[]): Value[] {
    return values.flatMap((value) => (isLong(value) ? this.wordsOf(value) : super.map([value])));
  }

  protected override define(value: Value): void {
    if (isLong(value)) this.longs.set(value, this.longResult(value));
    else super.define(value);
  }

  protected override store(statement: Store): void {
    if (!isLong(statement.value)) return super.store(statement);
    const [{ b }, [pointer, index, ...words]] = [this, this.map([statement.pointer, statement.index, statement.value])];
    words.forEach((word, at) => b.store('i32', pointer, b.add(b.mul(index, 2), at), word));
  }

  protected override expression(value: Value): Value {
    const { op, type, operands } = value;
    if (!operands.some(isLong)) return super.expression(value);
    const [{ b }, [x, y]] = [this, operands.map((operand) => this.wordsOf(operand))];
    switch (op) {
      case 'eq':
        return b.and(b.eq(x[0], y[0]), b.eq(x[1], y[1]));
      case 'ne':
        return b.or(b.ne(x[0], y[0]), b.ne(x[1], y[1]));
      case 'lt':
      case 'le':
      case 'ltU':
      case 'leU':
        return long.compare(b, op, x, y);
      case 'convert':
      case 'convertU':
        return type === 'f32' ? long.toFloat(b, x, op === 'convert') : x[0];
      default:
        throw new Error(`'${op}' of an i64 cannot be split`);
    }
  }

  private longResult({ op, operands }: Value): Long {
    const { b } = this;
    const words = this.map(operands);
    const [x, y]: Long[] = [
      [words[0], words[1]],
      [words[2], words[3]],
    ];
    switch (op) {
      case 'load': {
        const [pointer, index] = [words[0], b.mul(words[1], 2)];
        return [b.load('i32', pointer, index), b.load('i32', pointer, b.add(index, 1))];
      }
      case 'select':
        return long.select(b, words[0], [words[1], words[2]], [words[3], words[4]]);
      case 'exchange':
        return [b.exchange(x[0], words[2]), b.exchange(x[1], words[2])];
      case 'convert':
      case 'convertU':
        if (words[0].type === 'f32') return long.fromFloat(b, words[0]);
        return [words[0], op === 'convert' ? b.shr(words[0], 31) : b.index(0)];
      case 'and':
      case 'or':
      case 'xor':
        return [b.apply(op, x[0], y[0]), b.apply(op, x[1], y[1])];
      case 'add':
        return long.add(b, x, y);
      case 'sub':
        return long.subtract(b, x, y);
      case 'mul':
        return long.multiply(b, x, y);
      case 'div':
      case 'divU':
      case 'rem':
      case 'remU':
        return long.divide(b, op, x, y);
      case 'shl':
      case 'shr':
      case 'shrU':
        return long.shift(b, op, x, y[0]);
      case 'clz':
      case 'ctz':
      case 'popcount':
        return [long.countBits(b, op, x), b.index(0)];
      default:
        throw new Error(`'${op}' of an i64 cannot be split`);
    }
  }

  private wordsOf(value: Value): Long {
    const { literal } = value;
    if (literal === undefined) return this.longs.get(value) as Long;
    return [this.b.index(literal), this.b.index(BigInt(literal) >> 32n)];
  }
}
