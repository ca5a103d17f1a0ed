// Writes a function's statements as WGSL.
import { SourceWriter } from '@weft/kernel-ir';
import type { Barrier, KernelFunction, Store, Value, ValueType } from '@weft/kernel-ir';
import { expressionOf } from './expressions.ts';
import type { Memories } from './memories.ts';
import { literalOf, typeOf } from './values.ts';

export class FunctionWriter extends SourceWriter {
  protected readonly forever = 'loop';
  protected readonly literal = literalOf;

  /** Only a kernel has memories. */
  constructor(
    source: KernelFunction,
    private readonly memories?: Memories,
  ) {
    super(source);
  }

  protected constant(name: string): string {
    return `let ${name}`;
  }

  protected variable(name: string, type: ValueType): string {
    return `var ${name}: ${typeOf(type)}`;
  }

  protected isLess(x: string, y: string): string {
    return `${x} < ${y}`;
  }

  protected expression(value: Value): string {
    const { op, operands } = value;
    const texts = operands.map((operand) => (operand.type === 'pointer' ? '' : this.text(operand)));
    // An expression in literals alone would be evaluated with the shader, which fails if it overflows.
    if (op !== 'pack' && operands.every(({ literal }) => literal !== undefined)) texts[0] = this.copy(texts[0]);
    return op === 'load' ? this.#memories().load(value, texts[1]) : expressionOf(value, texts);
  }

  protected store({ pointer, index, value }: Store): string {
    return this.#memories().store(pointer, this.text(index), value, this.text(value));
  }

  protected barrier({ memory }: Barrier): string {
    return memory === 'shared' ? 'workgroupBarrier();' : 'storageBarrier();';
  }

  #memories(): Memories {
    if (!this.memories) throw new Error(`the routine ${this.source.name} touches memory`);
    return this.memories;
  }
}
