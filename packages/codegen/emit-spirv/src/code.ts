// The instructions of one function, as they are written.
import { Glsl, None, Storage, type Opcode } from './grammar.ts';
import type { Id, Instruction, Module, Operand } from './module.ts';

export class Code {
  /** Variables must start the first block. What `hoisted` makes follows them. */
  readonly #variables: Instruction[] = [];
  readonly #prologue: Instruction[] = [];
  readonly #body: Instruction[] = [];
  readonly #hoisted = new Map<string, Id>();
  #current = this.#body;

  constructor(readonly module: Module) {}

  /** Appends an instruction that has no result. */
  do(opcode: Opcode, ...operands: Operand[]): void {
    this.#current.push({ opcode, operands });
  }

  value(opcode: Opcode, type: Id, ...operands: Operand[]): Id {
    const result = this.module.newId();
    this.#current.push({ opcode, type, result, operands });
    return result;
  }

  /** An operation on words, of which numbers are constants. */
  word(opcode: Opcode, ...operands: (Id | number)[]): Id {
    const { module } = this;
    return this.value(opcode, module.word, ...operands.map((x) => (typeof x === 'number' ? module.number(x) : x)));
  }

  glsl(name: keyof typeof Glsl, type: Id, ...operands: Id[]): Id {
    return this.value('ExtInst', type, this.module.glsl, Glsl[name], ...operands);
  }

  variable(type: Id): Id {
    const [result, pointer] = [this.module.newId(), this.module.pointer(Storage.Function, type)];
    this.#variables.push({ opcode: 'Variable', type: pointer, result, operands: [Storage.Function] });
    return result;
  }

  /** Computes a value once for each key, at the function's start, so that all its blocks can use it. */
  hoisted(key: string, make: () => Id): Id {
    const outer = this.#current;
    this.#current = this.#prologue;
    const id = this.#hoisted.get(key) ?? make();
    this.#hoisted.set(key, id);
    this.#current = outer;
    return id;
  }

  /** Starts a block. The one before must have ended. */
  label(result: Id): void {
    this.#body.push({ opcode: 'Label', result, operands: [] });
  }

  /** Ends a block by going on to a new one. */
  fallInto(label: Id): void {
    this.do('Branch', label);
    this.label(label);
  }

  /** Each side must end its last block, and is given the label at which they meet. */
  select(condition: Id, whenTrue: (merge: Id) => void, whenFalse?: (merge: Id) => void): void {
    const [first, merge] = [this.module.newId(), this.module.newId()];
    const second = whenFalse ? this.module.newId() : merge;
    this.do('SelectionMerge', merge, None);
    this.do('BranchConditional', condition, first, second);
    this.label(first);
    whenTrue(merge);
    if (whenFalse) this.label(second);
    whenFalse?.(merge);
    this.label(merge);
  }

  /** Adds the function to the module. `parameters` are their types and ids. */
  finish(id: Id, result: Id, parameters: readonly (readonly [Id, Id])[]): void {
    const { module } = this;
    const signature = module.intern('TypeFunction', undefined, result, ...parameters.map(([type]) => type));
    const start: Instruction[] = [
      { opcode: 'Function', type: result, result: id, operands: [None, signature] },
      ...parameters.map(([type, result]) => ({ opcode: 'FunctionParameter' as const, type, result, operands: [] })),
      { opcode: 'Label', result: module.newId(), operands: [] },
    ];
    for (const instruction of [start, this.#variables, this.#prologue, this.#body].flat())
      module.append('functions', instruction);
    module.add('functions', 'FunctionEnd');
  }
}
