// Writes a lowered function's statements in a language with C's braces. Each value is a constant, and each that a loop carries or a
// branch yields is a variable.

import { countUses } from '../ir.ts';
import type { Barrier, Block, Call, KernelFunction, Statement, Store, Value } from '../ir.ts';
import type { ValueType } from '../types.ts';

type Values = readonly Value[];

/** The base of the emitters that write text. A subclass supplies its language's types and expressions. */
export abstract class SourceWriter {
  readonly #uses: Uint32Array;
  readonly #names = new Map<Value, string>();
  readonly #lines: string[] = [];
  #indent = '';
  #count = 0;

  constructor(protected readonly source: KernelFunction) {
    this.#uses = countUses(source);
  }

  /** What starts a loop that only a `break` ends. */
  protected abstract readonly forever: string;
  protected abstract literal(value: Value): string;
  /** What declares a constant, up to its `=`. It has no type if it holds a routine's results. */
  protected abstract constant(name: string, type?: ValueType): string;
  protected abstract variable(name: string, type: ValueType): string;
  /** Whether one i32 is below another. */
  protected abstract isLess(x: string, y: string): string;
  /** It may be given anything but an `extract` or a `shared`. */
  protected abstract expression(value: Value): string;
  protected abstract store(statement: Store): string;
  protected abstract barrier(statement: Barrier): string;

  name(value: Value, text: string): this {
    this.#names.set(value, text);
    return this;
  }

  text(value: Value): string {
    if (value.literal !== undefined) return this.literal(value);
    if (!this.#names.has(value)) this.#names.set(value, this.#newName());
    return this.#names.get(value) as string;
  }

  body(): readonly string[] {
    this.#block(this.source.body, []);
    return this.#lines;
  }

  /** Puts `text` in a new constant, and gives its name. */
  protected copy(text: string, type?: ValueType): string {
    const name = this.#newName();
    this.#line(`${this.constant(name, type)} = ${text};`);
    return name;
  }

  #newName(): string {
    return `v${this.#count++}`;
  }

  #line(text: string): void {
    this.#lines.push(this.#indent + text);
  }

  /** `carried` are the variables of the loop that an exit would leave. */
  #block({ statements }: Block, carried: Values, finish?: () => void): void {
    const outer = this.#indent;
    this.#indent += '  ';
    for (const statement of statements) this.#statement(statement, carried);
    finish?.();
    this.#indent = outer;
  }

  #statement(statement: Statement, enclosing: Values): void {
    switch (statement.kind) {
      case 'let':
        return this.#define(statement.value);
      case 'store':
        return this.#line(this.store(statement));
      case 'prefetch':
        return;
      case 'barrier':
        return this.#line(this.barrier(statement));
      case 'for': {
        const { carried, body } = statement;
        const [index, start, end, step] = [statement.index, statement.start, statement.end, statement.step].map(
          (value) => this.text(value),
        );
        this.#carry(statement);
        const first = `${this.variable(index, statement.index)} = ${start}`;
        this.#line(`for (${first}; ${this.isLess(index, end)}; ${index} += ${step}) {`);
        this.#block(body, carried, () => this.#assign(carried, body.yields));
        return this.#line('}');
      }
      case 'while': {
        const { carried, test, body } = statement;
        this.#carry(statement);
        this.#line(`${this.forever} {`);
        this.#block(test, [], () => this.#line(`if (!${this.text(test.yields[0])}) { break; }`));
        this.#block(body, [], () => this.#assign(carried, body.yields));
        return this.#line('}');
      }
      case 'if': {
        const { condition, whenTrue, whenFalse, results } = statement;
        for (const result of results) this.#line(`${this.variable(this.text(result), result)};`);
        this.#line(`if (${this.text(condition)}) {`);
        this.#block(whenTrue, [], () => this.#assign(results, whenTrue.yields));
        if (whenFalse.statements.length + results.length > 0) this.#line('} else {');
        this.#block(whenFalse, [], () => this.#assign(results, whenFalse.yields));
        return this.#line('}');
      }
      case 'exit':
        this.#line(`if (${this.text(statement.condition)}) {`);
        this.#block({ statements: [], yields: [] }, [], () => {
          this.#assign(enclosing, statement.values);
          this.#line('break;');
        });
        return this.#line('}');
      case 'call':
        return this.#call(statement);
    }
  }

  #define(value: Value): void {
    const { id, op, operands, immediates } = value;
    if (this.#uses[id] === 0 || op === 'shared') return;
    if (op === 'extract') this.name(value, `${this.text(operands[0])}.${'xyzw'[immediates[0]]}`);
    else this.name(value, this.copy(this.expression(value), value));
  }

  /** A routine's name ends with `_`, and several results come back in a structure, as `r0`, `r1` and so on. */
  #call({ callee, operands, results }: Call): void {
    const name = this.copy(`${callee.name}_(${operands.map((operand) => this.text(operand)).join(', ')})`);
    results.forEach((result, at) => this.name(result, results.length > 1 ? `${name}.r${at}` : name));
  }

  /** A loop's results are its variables as it leaves them. */
  #carry({ initial, carried, results }: Record<'initial' | 'carried' | 'results', Values>): void {
    carried.forEach((variable, at) => {
      this.#line(`${this.variable(this.text(variable), variable)} = ${this.text(initial[at])};`);
      this.name(results[at], this.text(variable));
    });
  }

  /** All at once, since one variable may take another's old value. */
  #assign(variables: Values, values: Values): void {
    const sources = values.map((value, at) =>
      value !== variables[at] && variables.includes(value) ? this.copy(this.text(value), value) : this.text(value),
    );
    variables.forEach(
      (variable, at) => variable === values[at] || this.#line(`${this.text(variable)} = ${sources[at]};`),
    );
  }
}
