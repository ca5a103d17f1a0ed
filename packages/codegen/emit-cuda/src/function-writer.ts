// Writes a function's statements as C++. Every pointer is to words, and is cast for an access of another width.
import { bitWidth, SourceWriter, splitOffset, type Store, type Value, type ValueType } from '@weft/kernel-ir';
import { expressionOf } from './expressions.ts';
import { literalOf, typeOf } from './values.ts';

export class FunctionWriter extends SourceWriter {
  protected readonly forever = 'for (;;)';
  protected readonly literal = literalOf;

  protected constant(name: string, type?: ValueType): string {
    return `const ${type ? typeOf(type) : 'auto'} ${name}`;
  }

  protected variable(name: string, type: ValueType): string {
    return `${typeOf(type)} ${name}`;
  }

  protected isLess(x: string, y: string): string {
    return `(i32)${x} < (i32)${y}`;
  }

  protected expression(value: Value): string {
    const { op, operands } = value;
    if (op === 'load') return this.#element(operands[0], operands[1], value, 'const ');
    return expressionOf(
      value,
      operands.map((operand) => this.text(operand)),
    );
  }

  protected store({ pointer, index, value }: Store): string {
    return `${this.#element(pointer, index, value)} = ${this.text(value)};`;
  }

  /** It orders a block's accesses to global memory too. */
  protected barrier(): string {
    return '__syncthreads();';
  }

  /** A compiler can't move a constant out of a sum that may wrap, so that is done here, where the rest can't have wrapped. */
  #element(pointer: Value, index: Value, { type, lanes }: ValueType, qualifier = ''): string {
    const [variable, offset] = splitOffset(index);
    const terms = offset < 0 ? [`(i32)${this.text(index)}`] : [variable && `(i32)${this.text(variable)}`, offset];
    const element = bitWidth(type) < 32 ? `u${bitWidth(type)}` : typeOf({ type, lanes: 1 });
    const start = element === 'u32' ? this.text(pointer) : `(${qualifier}${element}*)${this.text(pointer)}`;
    const address = [start, ...terms].filter(Boolean).join(' + ');
    return lanes === 1 ? `*(${address})` : `*(${qualifier}${typeOf({ type, lanes })}*)(${address})`;
  }
}
