// Writes the statements of a legal function.

import { isLanewise, type Block, type Call, type Routine, type Statement, type Value } from '@weft/kernel-ir';
import type { Frame } from './frame.ts';
import { defineLanewise } from './lanewise.ts';
import { defineLoadedHalves, defineMovement, isLoadedHalves, writeStore } from './movement.ts';

/** How C sees a routine. One whose results take several pieces returns them in a struct, as `r0`, `r1` and so on. */
export interface Signature {
  readonly symbol: string;
  readonly result: string;
  readonly parameters: readonly string[];
}

export class StatementWriter {
  /** The latest run of expressions. Its loads would give the same again, since nothing has been stored or assigned. */
  private readonly recent = new Set<Value>();

  constructor(
    private readonly frame: Frame,
    /** Makes a routine available to this function. */
    private readonly link: (routine: Routine) => Signature,
  ) {}

  /** `carried` are the variables of the loop whose body the block is. */
  block({ statements }: Block, carried: readonly Value[] = []): void {
    this.recent.clear();
    for (const statement of statements) {
      this.statement(statement, carried);
      if (statement.kind !== 'let') this.recent.clear();
    }
  }

  private expression(value: Value): void {
    const { frame, recent } = this;
    if (isLoadedHalves(frame.machine, value) && recent.has(value.operands[0])) defineLoadedHalves(frame, value);
    else (isLanewise(value.op) ? defineLanewise : defineMovement)(frame, value);
    recent.add(value);
  }

  private statement(statement: Statement, carried: readonly Value[]): void {
    const { frame } = this;
    switch (statement.kind) {
      case 'let':
        return this.expression(statement.value);
      case 'store':
        return writeStore(frame, statement);
      case 'prefetch':
        return frame.line(`__builtin_prefetch(${frame.scalar(statement.pointer)});`);
      case 'exit':
        return frame.nest(`if (${frame.scalar(statement.condition)})`, () => {
          frame.assign(carried, statement.values);
          frame.line('break;');
        });
      case 'call':
        return this.call(statement);
      case 'if': {
        const { condition, whenTrue, whenFalse, results } = statement;
        for (const result of results) frame.declare(result);
        frame.nest(`if (${frame.scalar(condition)})`, () => this.yielding(whenTrue, results));
        if (results.length + whenFalse.statements.length > 0)
          frame.nest('else', () => this.yielding(whenFalse, results));
        return;
      }
      case 'for':
      case 'while':
        return this.loop(statement);
    }
  }

  private loop(loop: Extract<Statement, { kind: 'for' | 'while' }>): void {
    const { frame } = this;
    const { initial, carried, body, results } = loop;
    carried.forEach((variable, at) => frame.declare(variable, initial[at]));
    results.forEach((result, at) => frame.bind(result, frame.all([carried[at]])));
    if (loop.kind === 'while') {
      return frame.nest('for (;;)', () => {
        this.block(loop.test);
        frame.line(`if (!${frame.scalar(loop.test.yields[0])}) break;`);
        this.yielding(body, carried);
      });
    }
    const [index, start, end, step] = [frame.newName(), ...frame.all([loop.start, loop.end, loop.step])];
    frame.bind(loop.index, [index]);
    frame.nest(`for (int ${index} = ${start}; ${index} < ${end}; ${index} += ${step})`, () =>
      this.yielding(body, carried),
    );
  }

  private yielding(block: Block, variables: readonly Value[]): void {
    this.block(block, variables);
    this.frame.assign(variables, block.yields);
  }

  private call({ callee, operands, results }: Call): void {
    const { frame } = this;
    const { symbol, result } = this.link(callee);
    const call = `${symbol}(${frame.all(operands).join(', ')})`;
    if (results.length === 0) return frame.line(`${call};`);
    const returned = frame.temporary(result, call);
    let field = 0;
    const isStruct = result.startsWith('struct');
    for (const value of results) {
      frame.bind(
        value,
        frame.typesOf(value).map(() => (isStruct ? `${returned}.r${field++}` : returned)),
      );
    }
  }
}
