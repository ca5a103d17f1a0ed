// Runs a function for all of a workgroup's threads, a statement at a time. The order in which they take their turns hides
// nothing, as `Memory` judges accesses by the barriers between them.
import { buildRoutine, countUses, legalise, narrowFloatTypes } from '@weft/kernel-ir';
import type {
  Block,
  Expression,
  For,
  KernelFunction,
  Literal,
  Routine,
  Statement,
  Value,
  While,
} from '@weft/kernel-ir';
import { stepOf, type Step } from './lanes.ts';
import { multiplyMatrices } from './matrices.ts';
import { Fault, Memory, type Clock, type Elements } from './memory.ts';

/** Those that are running. */
type Threads = readonly number[];
type Values = readonly Value[];

export interface Machine {
  /** In a workgroup. */
  readonly threads: number;
  readonly subgroupSize: number;
  readonly clocks: Record<'shared' | 'bindings', Clock>;
}

export class Workgroup {
  readonly #source: KernelFunction;
  readonly #uses: Uint32Array;
  /** By id: what each thread holds, and how that is computed. */
  readonly #registers: Elements[] = [];
  readonly #steps: (Step | undefined)[] = [];
  readonly #memories = new Map<Value, Memory>();
  readonly #products = new Map<Value, readonly Elements[]>();
  readonly #routines = new Map<Routine, Workgroup>();

  constructor(
    source: KernelFunction,
    private readonly machine: Machine,
  ) {
    const supports = (expression: Expression): boolean => stepOf(expression) !== undefined;
    this.#source = legalise(source, { supports, constantIndices: false, saturates: true });
    this.#uses = countUses(this.#source);
  }

  /** Each argument is a memory, a number that all threads get, or one for each thread. Gives the function's results. */
  run(threads: Threads, inputs: readonly (Memory | Literal | Elements)[]): Elements[] {
    const { parameters, body } = this.#source;
    inputs.forEach((input, at) => {
      if (input instanceof Memory) return void this.#memories.set(parameters[at], input);
      const register = this.#register(parameters[at]);
      for (const thread of threads) register[thread] = typeof input === 'object' ? input[thread] : input;
    });
    this.#block(body, threads);
    return body.yields.map((value) => this.#register(value));
  }

  #register(value: Value): Elements {
    const { id, type, literal = 0 } = value;
    const { threads } = this.machine;
    return (this.#registers[id] ??=
      type === 'i64'
        ? new BigInt64Array(threads).fill(BigInt(literal))
        : new Float64Array(threads).fill(Number(literal)));
  }

  #memory(pointer: Value): Memory {
    const memory = this.#memories.get(pointer);
    if (!memory) throw new Fault('a pointer is neither a binding nor shared memory');
    return memory;
  }

  #block({ statements, yields }: Block, threads: Threads, results: Values = []): void {
    if (threads.length === 0) return;
    for (const statement of statements) this.#statement(statement, threads);
    this.#assign(results, yields, threads);
  }

  /** All at once, since one variable may take another's old value. */
  #assign(variables: Values, values: Values, threads: Threads): void {
    const sources = values.map((value) => {
      const register = this.#register(value);
      return value.op === 'variable' && variables.includes(value) ? Array.from(register) : register;
    });
    variables.forEach((variable, at) => {
      const [register, source] = [this.#register(variable), sources[at]];
      for (const thread of threads) register[thread] = source[thread];
    });
  }

  #statement(statement: Statement, threads: Threads): void {
    switch (statement.kind) {
      case 'let':
        return this.#uses[statement.value.id] > 0 ? this.#define(statement.value, threads) : undefined;
      case 'store': {
        const { pointer, index, value } = statement;
        return this.#memory(pointer).store(value.type, threads, this.#register(index), this.#register(value));
      }
      case 'barrier':
        this.#expectAll(threads, 'a barrier');
        return void this.machine.clocks[statement.memory].epoch++;
      case 'if': {
        const condition = this.#register(statement.condition);
        const [taken, others] = [1, 0].map((side) => threads.filter((thread) => condition[thread] === side));
        this.#block(statement.whenTrue, taken, statement.results);
        return this.#block(statement.whenFalse, others, statement.results);
      }
      case 'for':
      case 'while':
        this.#assign(statement.carried, statement.initial, threads);
        if (statement.kind === 'for') this.#for(statement, threads);
        else this.#while(statement, threads);
        return this.#assign(statement.results, statement.carried, threads);
      case 'call': {
        const { callee, operands, results } = statement;
        const routine = this.#routines.get(callee) ?? new Workgroup(buildRoutine(callee), this.machine);
        this.#routines.set(callee, routine);
        const inputs = operands.map((operand) => this.#register(operand));
        return routine.run(threads, inputs).forEach((source, at) => {
          for (const thread of threads) this.#register(results[at])[thread] = source[thread];
        });
      }
      case 'prefetch':
      case 'exit':
        throw new Error(`the simulator has no '${statement.kind}'`);
    }
  }

  #for(loop: For, threads: Threads): void {
    const [index, end, step] = [loop.index, loop.end, loop.step].map((value) => this.#register(value) as Float64Array);
    this.#assign([loop.index], [loop.start], threads);
    while ((threads = threads.filter((thread) => index[thread] < end[thread])).length > 0) {
      this.#block(loop.body, threads, loop.carried);
      for (const thread of threads) index[thread] += step[thread];
    }
  }

  #while({ test, body, carried }: While, threads: Threads): void {
    const goesOn = this.#register(test.yields[0]);
    while (threads.length > 0) {
      this.#block(test, threads);
      threads = threads.filter((thread) => goesOn[thread]);
      this.#block(body, threads, carried);
    }
  }

  #define(value: Value, threads: Threads): void {
    const { id, op, type, operands, immediates } = value;
    if (op === 'shared') {
      const memory = () => new Memory('shared memory', new Uint8Array(4 * immediates[0]), op, this.machine.clocks[op]);
      return void (this.#memories.has(value) || this.#memories.set(value, memory()));
    }
    if (op === 'pack' || op === 'splat') return;
    if (op === 'multiplyMatrices') return this.#multiply(value, threads);
    const results = this.#register(value);
    if (op === 'extract') {
      const lane = this.#lanesOf(operands[0])[immediates[0]];
      return threads.forEach((thread) => (results[thread] = lane[thread]));
    }
    if (op === 'load') return this.#memory(operands[0]).load(type, threads, this.#register(operands[1]), results);
    const x = this.#register(operands[0]);
    const y = operands.length > 1 ? this.#register(operands[1]) : x;
    if (op === 'exchange') return this.#exchange(threads, results, x, y as Float64Array);
    const step = (this.#steps[id] ??= stepOf(value));
    if (!step) throw new Error(`the simulator has no '${op}'`);
    step(threads, results, x, y, operands.length > 2 ? this.#register(operands[2]) : x);
  }

  /** The only vectors are those of a product of matrices. */
  #lanesOf(vector: Value): readonly Elements[] {
    const { op, operands } = vector;
    if (op === 'pack') return operands.map((operand) => this.#register(operand));
    return this.#products.get(vector) ?? Array<Elements>(4).fill(this.#register(op === 'splat' ? operands[0] : vector));
  }

  #multiply(value: Value, threads: Threads): void {
    this.#expectAll(threads, 'a product of matrices');
    const [lhs, first, second, sums] = value.operands;
    const rhs = [first, second].map((word) => this.#register(word));
    const type = narrowFloatTypes[value.immediates[0]];
    this.#products.set(value, multiplyMatrices(type, this.#lanesOf(lhs), rhs, this.#lanesOf(sums)));
  }

  #exchange(threads: Threads, results: Elements, values: Elements, masks: Float64Array): void {
    this.#expectAll(threads, 'an exchange');
    for (const thread of threads) {
      if (masks[thread] >= this.machine.subgroupSize) throw new Fault(`thread ${thread} asks outside its subgroup`);
      results[thread] = values[thread ^ masks[thread]];
    }
  }

  #expectAll({ length }: Threads, what: string): void {
    if (length < this.machine.threads)
      throw new Fault(`only ${length} of ${this.machine.threads} threads reach ${what}`);
  }
}
