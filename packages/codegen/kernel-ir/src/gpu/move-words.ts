// Has 64-bit values pass through memory, and between threads, as pairs of words. An emitter then moves only words.

import type { KernelFunction, Store, Value } from '../ir.ts';
import { Rewriter } from '../rewriter.ts';
import { bitWidth, type NumberType } from '../types.ts';

/** The function must have no vectors. */
export function moveAsWords<F extends KernelFunction>(source: F): F {
  return new WordMover(source).run();
}

class WordMover<F extends KernelFunction> extends Rewriter<F> {
  protected override expression(value: Value): Value {
    const { op, type } = value;
    if (bitWidth(type) < 64 || (op !== 'load' && op !== 'exchange')) return super.expression(value);
    const [{ b }, [x, y]] = [this, this.map(value.operands)];
    const words =
      op === 'load'
        ? [0, 1].map((at) => b.load('i32', x, b.add(b.mul(y, 2), at)))
        : this.wordsOf(x).map((word) => b.exchange(word, y));
    const [low, high] = words.map((word) => b.convertU(word, 'i64'));
    return b.bitcast(b.or(low, b.shl(high, 32)), type as NumberType);
  }

  protected override store(statement: Store): void {
    if (bitWidth(statement.value.type) < 64) return super.store(statement);
    const [{ b }, [pointer, index, value]] = [this, this.map([statement.pointer, statement.index, statement.value])];
    this.wordsOf(value).forEach((word, at) => b.store('i32', pointer, b.add(b.mul(index, 2), at), word));
  }

  private wordsOf(value: Value): Value[] {
    const bits = this.b.bitcast(value, 'i64');
    return [bits, this.b.shrU(bits, 32)].map((half) => this.b.convert(half, 'i32'));
  }
}
