// Writes a function's statements as structured control flow. What a loop carries or a branch yields goes through variables, which
// every driver turns back into registers.
import { countUses, isFloat, type Block, type Call, type For, type If, type KernelFunction } from '@weft/kernel-ir';
import type { Statement, Value, ValueType, While } from '@weft/kernel-ir';
import type { Code } from './code.ts';
import { writeExpression } from './expressions.ts';
import { None, SCOPE, SEMANTICS } from './grammar.ts';
import { LAUNCH, type Memories } from './memories.ts';
import type { Id, Module } from './module.ts';

type Values = readonly Value[];

/** What an exit from a loop needs. */
interface Loop {
  readonly variables: readonly Id[];
  readonly end: Id;
}

/** A routine's results, if it has several, are a structure. */
export function resultTypeOf(module: Module, results: readonly ValueType[]): Id {
  const types = results.map((type) => module.typeOf(type));
  return types.length === 1 ? types[0] : module.intern('TypeStruct', undefined, ...types);
}

export function routineId(module: Module, name: string): Id {
  return module.once(`routine ${name}`, () => module.newId());
}

export class FunctionWriter {
  readonly #uses: Uint32Array;
  readonly #ids = new Map<Value, Id>();

  constructor(
    private readonly source: KernelFunction,
    private readonly code: Code,
    private readonly memories: Memories,
  ) {
    this.#uses = countUses(source);
  }

  /** `make` is called only if the function uses the parameter. */
  supply(parameter: Value, make: () => Id): void {
    if (this.#uses[parameter.id] > 0) this.#ids.set(parameter, make());
  }

  /** Gives what the function yields. */
  write(): Id[] {
    return this.#block(this.source.body);
  }

  #idOf(value: Value): Id {
    const id = value.literal === undefined ? this.#ids.get(value) : this.#literal(value);
    if (!id) throw new Error(`a value of '${value.op}' is used before it is defined`);
    return id;
  }

  #idsOf(values: Values): Id[] {
    return values.map((value) => this.#idOf(value));
  }

  /** A compiler may assume that no infinity or NaN occurs, and lose a zero's sign or a subnormal, unless it can't see them. */
  #literal(value: Value): Id {
    const [{ code }, { module }, { type, lanes, literal = 0 }] = [this, this.code, value];
    const size = Math.abs(Number(literal));
    const isPlain =
      !isFloat(type) || Object.is(literal, 0) || (size >= 2 ** (type === 'f32' ? -126 : -1022) && size < Infinity);
    if (isPlain && lanes === 1) return module.constant(type, literal);
    return code.hoisted(`value ${value.id}`, () => {
      const lane = isPlain ? module.constant(type, literal) : this.#fromBits(type, Number(literal));
      return lanes === 1
        ? lane
        : code.value('CompositeConstruct', module.typeOf(value), ...Array<Id>(lanes).fill(lane));
    });
  }

  #fromBits(type: Value['type'], number: number): Id {
    const [{ code }, { module }] = [this, this.code];
    const bits =
      type === 'f64'
        ? module.constant('i64', new BigUint64Array(Float64Array.of(number).buffer)[0])
        : code.word('BitwiseOr', this.#zero(), new Uint32Array(Float32Array.of(number).buffer)[0]);
    return code.value('Bitcast', module.typeOf({ type, lanes: 1 }), bits);
  }

  #zero(): Id {
    return this.memories.launchWord(this.code, LAUNCH.zero);
  }

  #block({ statements, yields }: Block, loop?: Loop): Id[] {
    for (const statement of statements) this.#statement(statement, loop);
    return this.#idsOf(yields);
  }

  #statement(statement: Statement, loop: Loop | undefined): void {
    const { code } = this;
    switch (statement.kind) {
      case 'let':
        return this.#define(statement.value);
      case 'store': {
        const { pointer, index, value } = statement;
        return this.memories.store(code, pointer, this.#idOf(index), value, this.#idOf(value));
      }
      case 'prefetch':
        return;
      case 'barrier': {
        const memory = statement.memory === 'shared' ? SEMANTICS.workgroup : SEMANTICS.buffers;
        const operands = [SCOPE.workgroup, SCOPE.workgroup, SEMANTICS.acquireRelease | memory];
        return code.do('ControlBarrier', ...operands.map((operand) => code.module.number(operand)));
      }
      case 'for':
      case 'while':
        return this.#loop(statement);
      case 'if':
        return this.#branch(statement);
      case 'exit':
        if (!loop) throw new Error('an exit must be directly in its loop');
        return code.select(this.#idOf(statement.condition), () =>
          this.#leave(loop.variables, this.#idsOf(statement.values), loop.end),
        );
      case 'call':
        return this.#call(statement);
    }
  }

  #define(value: Value): void {
    const [{ code }, { id, op, operands }] = [this, value];
    if (this.#uses[id] === 0 || op === 'shared') return;
    if (op === 'load') return void this.#ids.set(value, this.memories.load(code, value, this.#idOf(operands[1])));
    const ids = [...this.#idsOf(operands), ...(op === 'opaque' ? [this.#zero()] : [])];
    this.#ids.set(value, writeExpression(code, value, ids));
  }

  #loop(statement: For | While): void {
    const [{ code }, { module }] = [this, this.code];
    const [header, test, body, next, end] = Array.from({ length: 5 }, () => module.newId());
    const counter = statement.kind === 'for' ? [statement.index] : [];
    const carried = [...statement.carried, ...counter];
    const variables = this.#variables(carried);
    this.#assign(
      variables,
      this.#idsOf([...statement.initial, ...(statement.kind === 'for' ? [statement.start] : [])]),
    );
    code.fallInto(header);
    code.do('LoopMerge', end, next, None);
    code.fallInto(test);
    this.#read(carried, variables);
    const goesOn =
      statement.kind === 'for'
        ? code.value(
            'SLessThan',
            module.typeOf({ type: 'i1', lanes: 1 }),
            ...this.#idsOf([statement.index, statement.end]),
          )
        : this.#block(statement.test)[0];
    code.do('BranchConditional', goesOn, body, end);
    code.label(body);
    const values = this.#block(statement.body, { variables, end });
    if (statement.kind === 'for') values.push(code.word('IAdd', ...this.#idsOf([statement.index, statement.step])));
    this.#leave(variables, values, next);
    code.label(next);
    code.do('Branch', header);
    code.label(end);
    this.#read(statement.results, variables);
  }

  #branch({ condition, whenTrue, whenFalse, results }: If): void {
    const variables = this.#variables(results);
    const side = (block: Block) => (merge: Id) => this.#leave(variables, this.#block(block), merge);
    const hasOtherSide = whenFalse.statements.length + results.length > 0;
    this.code.select(this.#idOf(condition), side(whenTrue), hasOtherSide ? side(whenFalse) : undefined);
    this.#read(results, variables);
  }

  #call({ callee, operands, results }: Call): void {
    const [{ code }, { module }] = [this, this.code];
    const type = resultTypeOf(module, results);
    const whole = code.value('FunctionCall', type, routineId(module, callee.name), ...this.#idsOf(operands));
    results.forEach((result, at) =>
      this.#ids.set(
        result,
        results.length === 1 ? whole : code.value('CompositeExtract', module.typeOf(result), whole, at),
      ),
    );
  }

  #variables(values: Values): Id[] {
    return values.map((value) => this.code.variable(this.code.module.typeOf(value)));
  }

  #assign(variables: readonly Id[], ids: readonly Id[]): void {
    ids.forEach((id, at) => this.code.do('Store', variables[at], id));
  }

  /** Ends a block. */
  #leave(variables: readonly Id[], ids: readonly Id[], target: Id): void {
    this.#assign(variables, ids);
    this.code.do('Branch', target);
  }

  #read(values: Values, variables: readonly Id[]): void {
    const { code } = this;
    values.forEach((value, at) => this.#ids.set(value, code.value('Load', code.module.typeOf(value), variables[at])));
  }
}
