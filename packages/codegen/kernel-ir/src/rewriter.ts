// Rebuilds a function a statement at a time, without its dead values. A pass overrides the steps that it changes.

import { countUses } from './ir.ts';
import type { Block, Expression, KernelFunction, Routine, Statement, Store, Value } from './ir.ts';
import { KernelBuilder, type ExitIf } from './kernel-builder.ts';
import type { ValueType } from './types.ts';

export abstract class Rewriter<F extends KernelFunction> {
  protected readonly b = new KernelBuilder((expression) => this.lower(expression));
  protected readonly uses: Uint32Array;
  private readonly replacements: Value[];

  constructor(protected readonly source: F) {
    this.uses = countUses(source);
    this.replacements = new Array<Value>(source.valueCount);
  }

  run(): F {
    const { name, parameters, body } = this.source;
    const rebuilt = this.b.function(name, this.typesFor(parameters), (values) => {
      this.onParameters?.(values);
      return this.block(body, parameters, values);
    });
    return { ...this.source, ...rebuilt };
  }

  protected onParameters?(values: readonly Value[]): void;
  protected onLoop?(index: Value, start: Value): void;

  /** Offered each new expression, for which it may give a replacement. */
  protected lower(_expression: Expression): Value | undefined {
    return undefined;
  }

  protected expression({ op, type, lanes, operands, immediates }: Value): Value {
    return this.b.create({ op, type, lanes, operands: this.map(operands), immediates });
  }

  protected define(value: Value): void {
    this.replacements[value.id] = this.expression(value);
  }

  protected store(statement: Store): void {
    const [pointer, index, value] = this.map([statement.pointer, statement.index, statement.value]);
    if (value.type !== 'pointer') this.b.store(value.type, pointer, index, value);
  }

  protected calleeFor(callee: Routine): Routine {
    return callee;
  }

  /** The types of the new values that stand for old ones of these types. */
  protected typesFor(types: readonly ValueType[]): readonly ValueType[] {
    return types;
  }

  protected bind(variables: readonly Value[], values: readonly Value[]): void {
    variables.forEach(({ id }, position) => (this.replacements[id] = values[position]));
  }

  protected map(values: readonly Value[]): Value[] {
    return values.map(({ id, type, lanes, literal }) =>
      literal === undefined ? this.replacements[id] : this.b.constant(type, literal, lanes),
    );
  }

  private block(
    block: Block,
    variables: readonly Value[] = [],
    values: readonly Value[] = [],
    exitIf?: ExitIf,
  ): Value[] {
    this.bind(variables, values);
    for (const statement of block.statements) this.statement(statement, exitIf);
    return this.map(block.yields);
  }

  private statement(statement: Statement, exitIf?: ExitIf): void {
    const { b } = this;
    switch (statement.kind) {
      case 'let':
        if (this.uses[statement.value.id] > 0) this.define(statement.value);
        return;
      case 'store':
        return this.store(statement);
      case 'prefetch':
        return b.prefetch(this.map([statement.pointer])[0]);
      case 'barrier':
        return b.barrier(statement.memory);
      case 'for': {
        const [start, end, step] = this.map([statement.start, statement.end, statement.step]);
        const results = b.forWithExits(start, end, step, this.map(statement.initial), (index, carried, exitIf) => {
          this.onLoop?.(index, start);
          return this.block(statement.body, [statement.index, ...statement.carried], [index, ...carried], exitIf);
        });
        return this.bind(statement.results, results);
      }
      case 'while': {
        const test = (carried: readonly Value[]) => this.block(statement.test, statement.carried, carried)[0];
        return this.bind(
          statement.results,
          b.while(this.map(statement.initial), test, () => this.block(statement.body)),
        );
      }
      case 'if': {
        const [condition] = this.map([statement.condition]);
        const results = b.if(
          condition,
          () => this.block(statement.whenTrue),
          () => this.block(statement.whenFalse),
        );
        return this.bind(statement.results, results);
      }
      case 'exit':
        return exitIf?.(this.map([statement.condition])[0], this.map(statement.values));
      case 'call':
        return this.bind(statement.results, b.call(this.calleeFor(statement.callee), this.map(statement.operands)));
    }
  }
}
