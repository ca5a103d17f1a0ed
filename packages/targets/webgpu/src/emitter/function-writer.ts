// Writes a function's statements. Each value is a `let`, and each that a loop carries or a branch yields is a `var`.
import { countUses, type Block, type KernelFunction, type Statement, type Value } from '@weft/kernel-ir';
import { expressionOf } from './expressions.ts';
import type { Memories } from './memories.ts';
import { literalOf, typeOf } from './values.ts';

type Values = readonly Value[];

export class FunctionWriter {
  readonly #uses: Uint32Array;
  readonly #names = new Map<Value, string>();
  readonly #lines: string[] = [];
  #indent = '';
  #count = 0;

  /** Only a kernel has memories. */
  constructor(
    private readonly source: KernelFunction,
    private readonly memories?: Memories,
  ) {
    this.#uses = countUses(source);
  }

  name(value: Value, text: string): this {
    this.#names.set(value, text);
    return this;
  }

  text(value: Value): string {
    if (value.literal !== undefined) return literalOf(value);
    if (!this.#names.has(value)) this.#names.set(value, this.#newName());
    return this.#names.get(value) as string;
  }

  body(): readonly string[] {
    this.#block(this.source.body, []);
    return this.#lines;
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
      case 'store': {
        const { pointer, index, value } = statement;
        return this.#line(this.#memories().store(pointer, this.text(index), value, this.text(value)));
      }
      case 'prefetch':
        return;
      case 'barrier':
        return this.#line(statement.memory === 'shared' ? 'workgroupBarrier();' : 'storageBarrier();');
      case 'for': {
        const { carried, body } = statement;
        const [index, start, end, step] = [statement.index, statement.start, statement.end, statement.step].map(
          (value) => this.text(value),
        );
        this.#carry(statement);
        this.#line(`for (var ${index} = ${start}; ${index} < ${end}; ${index} += ${step}) {`);
        this.#block(body, carried, () => this.#assign(carried, body.yields));
        return this.#line('}');
      }
      case 'while': {
        const { carried, test, body } = statement;
        this.#carry(statement);
        this.#line('loop {');
        this.#block(test, [], () => this.#line(`if !${this.text(test.yields[0])} { break; }`));
        this.#block(body, [], () => this.#assign(carried, body.yields));
        return this.#line('}');
      }
      case 'if': {
        const { condition, whenTrue, whenFalse, results } = statement;
        for (const result of results) this.#line(`var ${this.text(result)}: ${typeOf(result)};`);
        this.#line(`if ${this.text(condition)} {`);
        this.#block(whenTrue, [], () => this.#assign(results, whenTrue.yields));
        if (whenFalse.statements.length + results.length > 0) this.#line('} else {');
        this.#block(whenFalse, [], () => this.#assign(results, whenFalse.yields));
        return this.#line('}');
      }
      case 'exit':
        this.#line(`if ${this.text(statement.condition)} {`);
        this.#block({ statements: [], yields: [] }, [], () => {
          this.#assign(enclosing, statement.values);
          this.#line('break;');
        });
        return this.#line('}');
      case 'call': {
        const { callee, operands, results } = statement;
        const name = this.#newName();
        this.#line(`let ${name} = ${callee.name}_(${operands.map((operand) => this.text(operand)).join(', ')});`);
        return results.forEach((result, at) => this.name(result, results.length > 1 ? `${name}.r${at}` : name));
      }
    }
  }

  #define(value: Value): void {
    const { id, op, operands, immediates } = value;
    if (this.#uses[id] === 0 || op === 'shared') return;
    if (op === 'extract') return void this.name(value, `${this.text(operands[0])}.${'xyzw'[immediates[0]]}`);
    const texts = operands.map((operand) => (operand.type === 'pointer' ? '' : this.text(operand)));
    // An expression in literals alone would be evaluated with the shader, which fails if it overflows.
    if (op !== 'pack' && operands.every(({ literal }) => literal !== undefined)) texts[0] = this.#copy(texts[0]);
    const text = op === 'load' ? this.#memories().load(value, texts[1]) : expressionOf(value, texts);
    this.#line(`let ${this.text(value)} = ${text};`);
  }

  #copy(text: string): string {
    const name = this.#newName();
    this.#line(`let ${name} = ${text};`);
    return name;
  }

  /** A loop's results are its variables as it leaves them. */
  #carry({ initial, carried, results }: Record<'initial' | 'carried' | 'results', Values>): void {
    carried.forEach((variable, at) => {
      this.#line(`var ${this.text(variable)} = ${this.text(initial[at])};`);
      this.name(results[at], this.text(variable));
    });
  }

  /** All at once, since one variable may take another's old value. */
  #assign(variables: Values, values: Values): void {
    const sources = values.map((value, at) =>
      value !== variables[at] && variables.includes(value) ? this.#copy(this.text(value)) : this.text(value),
    );
    variables.forEach(
      (variable, at) => variable === values[at] || this.#line(`${this.text(variable)} = ${sources[at]};`),
    );
  }

  #memories(): Memories {
    if (!this.memories) throw new Error(`the routine ${this.source.name} touches memory`);
    return this.memories;
  }
}
