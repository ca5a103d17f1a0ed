// Hands out registers and appends instructions, emitting each constant and each repeated calculation once.

import type {
  BinaryOperator,
  BufferRegister,
  HostBlock,
  HostProgram,
  Instruction,
  NumberRegister,
  Registers,
} from '@weft/module-format';

interface Scope {
  readonly body: Instruction[];
  readonly calculations: Map<string, NumberRegister>;
}

/** What lets sizes and offsets over static shapes cost no instruction. */
const FOLDS: Partial<Record<BinaryOperator, { identity: bigint; apply(left: bigint, right: bigint): bigint }>> = {
  add: { identity: 0n, apply: (left, right) => left + right },
  mul: { identity: 1n, apply: (left, right) => left * right },
};

export class ProgramBuilder {
  #numberCount = 0;
  #bufferCount = 0;
  readonly #constants = new Map<bigint, NumberRegister>();
  readonly #values = new Map<NumberRegister, bigint>();
  readonly #scopes: Scope[] = [];

  newNumber(): NumberRegister {
    return this.#numberCount++;
  }

  newBuffer(): BufferRegister {
    return this.#bufferCount++;
  }

  emit(instruction: Instruction): void {
    this.#innermost.body.push(instruction);
  }

  /** Collects what `build` emits. */
  block(build: () => Registers): HostBlock {
    const body: Instruction[] = [];
    this.#scopes.push({ body, calculations: new Map() });
    const yields = build();
    this.#scopes.pop();
    return { body, yields };
  }

  /** Like `block`, for the outermost one, which begins with all the constants. */
  program(build: () => Registers): HostProgram {
    const { body, yields } = this.block(build);
    const constants = [...this.#values].map(([result, value]): Instruction => ({
      op: 'const',
      result,
      value: `${value}`,
    }));
    return { body: [...constants, ...body], yields };
  }

  constant(number: number | bigint): NumberRegister {
    const value = BigInt(number);
    const register = this.#constants.get(value) ?? this.newNumber();
    this.#constants.set(value, register);
    this.#values.set(register, value);
    return register;
  }

  binary(op: BinaryOperator, left: NumberRegister, right: NumberRegister): NumberRegister {
    const fold = FOLDS[op];
    if (fold) {
      const [a, b] = [this.#values.get(left), this.#values.get(right)];
      if (a !== undefined && b !== undefined) return this.constant(fold.apply(a, b));
      if (a === fold.identity) return right;
      if (b === fold.identity) return left;
    }
    return this.#calculate(`${op} ${left} ${right}`, (result) => ({ op, result, left, right }));
  }

  select(condition: NumberRegister, ifTrue: NumberRegister, ifFalse: NumberRegister): NumberRegister {
    const key = `select ${condition} ${ifTrue} ${ifFalse}`;
    return this.#calculate(key, (result) => ({ op: 'select', result, condition, ifTrue, ifFalse }));
  }

  wrap(source: NumberRegister, bits: number, signed: boolean): NumberRegister {
    return this.#calculate(`wrap ${source} ${bits} ${signed}`, (result) => ({
      op: 'wrap',
      result,
      source,
      bits,
      signed,
    }));
  }

  /** A new reference to `source`, `offset` bytes on. `size` is that of a slice. */
  view(source: BufferRegister, offset = this.constant(0), size?: NumberRegister): BufferRegister {
    const result = this.newBuffer();
    this.emit({ op: 'view', result, source, offset, size });
    return result;
  }

  get #innermost(): Scope {
    return this.#scopes[this.#scopes.length - 1];
  }

  #calculate(key: string, instruction: (result: NumberRegister) => Instruction): NumberRegister {
    const known = this.#scopes.find(({ calculations }) => calculations.has(key))?.calculations.get(key);
    if (known !== undefined) return known;
    const result = this.newNumber();
    this.emit(instruction(result));
    this.#innermost.calculations.set(key, result);
    return result;
  }
}
