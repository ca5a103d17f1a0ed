// The kernel IR's data: single-assignment values in structured blocks. It knows no tensor op and no target.

import type { KernelBuilder } from './kernel-builder.ts';
import type { Op } from './operations.ts';
import type { ValueType } from './types.ts';

/** A bigint for i64, and otherwise a number. Integers are signed, except that an i1 is 0 or 1. */
export type Literal = number | bigint;

/** An operation with its operands and its type. */
export interface Expression extends ValueType {
  readonly op: Op;
  readonly operands: readonly Value[];
  readonly immediates: readonly number[];
}

/** An expression that has a place in a function. */
export interface Value extends Expression {
  /** Dense within the value's function. */
  readonly id: number;
  /** Defined for constants alone. They need no `let`, and may be used anywhere in their function. */
  readonly literal: Literal | undefined;
}

/** Statements that run in order. */
export interface Block {
  readonly statements: readonly Statement[];
  /** What the block hands to the statement or function that owns it. */
  readonly yields: readonly Value[];
}

export interface Let {
  readonly kind: 'let';
  readonly value: Value;
}

/** Writes the lanes of `value` to consecutive elements. */
export interface Store {
  readonly kind: 'store';
  readonly pointer: Value;
  readonly index: Value;
  readonly value: Value;
}

/** Asks for the memory at `pointer` to be brought into the cache. It must be valid, unless the target's prefetches never trap. */
export interface Prefetch {
  readonly kind: 'prefetch';
  readonly pointer: Value;
}

/** On a GPU: waits for all of the workgroup's threads, which then see each other's stores to one kind of memory. */
export interface Barrier {
  readonly kind: 'barrier';
  readonly memory: 'shared' | 'bindings';
}

interface Loop {
  readonly initial: readonly Value[];
  readonly carried: readonly Value[];
  /** Yields the next carried values. */
  readonly body: Block;
  readonly results: readonly Value[];
}

/** Runs while `index < end`, as signed i32. The step is positive. */
export interface For extends Loop {
  readonly kind: 'for';
  readonly index: Value;
  readonly start: Value;
  readonly end: Value;
  readonly step: Value;
}

/** A loop that tests a condition before each turn. */
export interface While extends Loop {
  readonly kind: 'while';
  /** Yields whether to run the body, which may use its values. */
  readonly test: Block;
}

/** Runs one of two blocks, and takes what that yields. */
export interface If {
  readonly kind: 'if';
  readonly condition: Value;
  readonly whenTrue: Block;
  readonly whenFalse: Block;
  readonly results: readonly Value[];
}

/** Ends the `for` whose body this is in, with `values` as its results, if the condition holds. */
export interface Exit {
  readonly kind: 'exit';
  readonly condition: Value;
  readonly values: readonly Value[];
}

/** Calls a routine. */
export interface Call {
  readonly kind: 'call';
  readonly callee: Routine;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
}

/** One step of a block. */
export type Statement = Let | Store | Prefetch | Barrier | For | While | If | Exit | Call;

/** What kernels and built routines have in common. */
export interface KernelFunction {
  readonly name: string;
  readonly parameters: readonly Value[];
  readonly body: Block;
  /** Every value's id is below this. */
  readonly valueCount: number;
}

/** An entry point for a CPU. Its parameters are `begin`, `end`, `scratch`, `previous`, the bindings, then the i32 scalars. */
export interface Kernel extends KernelFunction {
  readonly bindingCount: number;
  readonly scalarCount: number;
}

/**
 * The recipe for a function that kernels share, such as a micro-kernel. A module builds it once for each name, so the
 * name must spell out everything that the body depends on.
 */
export interface Routine {
  readonly name: string;
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
  build(b: KernelBuilder, parameters: readonly Value[]): readonly Value[];
}

/** The blocks nested directly in a statement, in the order that they run. */
export function blocksOf(statement: Statement): readonly Block[] {
  switch (statement.kind) {
    case 'for':
      return [statement.body];
    case 'while':
      return [statement.test, statement.body];
    case 'if':
      return [statement.whenTrue, statement.whenFalse];
    case 'let':
    case 'store':
    case 'prefetch':
    case 'barrier':
    case 'exit':
    case 'call':
      return [];
  }
}

/** The values that a statement reads itself, apart from those in its blocks. */
export function operandsOf(statement: Statement): readonly Value[] {
  switch (statement.kind) {
    case 'let':
      return statement.value.operands;
    case 'store':
      return [statement.pointer, statement.index, statement.value];
    case 'prefetch':
      return [statement.pointer];
    case 'barrier':
      return [];
    case 'for':
      return [statement.start, statement.end, statement.step, ...statement.initial];
    case 'while':
      return statement.initial;
    case 'if':
      return [statement.condition];
    case 'exit':
      return [statement.condition, ...statement.values];
    case 'call':
      return statement.operands;
  }
}

/** How often each value is used, by id. Uses by a `let` that is itself unused do not count, so 0 means dead. */
export function countUses({ body, valueCount }: KernelFunction): Uint32Array {
  const uses = new Uint32Array(valueCount);
  const visit = ({ statements, yields }: Block): void => {
    for (const value of yields) uses[value.id]++;
    for (let position = statements.length - 1; position >= 0; position--) {
      const statement = statements[position];
      if (statement.kind !== 'let') blocksOf(statement).toReversed().forEach(visit);
      else if (uses[statement.value.id] === 0) continue;
      for (const value of operandsOf(statement)) uses[value.id]++;
    }
  };
  visit(body);
  return uses;
}

/** Every statement in a block, however deep, in order. */
export function* statementsIn({ statements }: Block): Generator<Statement> {
  for (const statement of statements) {
    yield statement;
    for (const block of blocksOf(statement)) yield* statementsIn(block);
  }
}
