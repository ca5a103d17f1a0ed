// Places a function's values in its blocks as they are built: shares equal expressions and hoists those that do not
// change in a loop.

import type { Block, Expression, Literal, Statement, Value } from './ir.ts';
import type { LaneType, ValueType } from './types.ts';

interface Scope {
  readonly statements: Statement[];
  readonly parent: Scope | undefined;
  readonly depth: number;
  readonly isLoop: boolean;
  open: boolean;
}

const none: readonly never[] = [];

export class Scopes {
  private readonly root: Scope = { statements: [], parent: undefined, depth: 0, isLoop: false, open: true };
  private current = this.root;
  private readonly values: Value[] = [];
  private readonly homes: Scope[] = [];
  private readonly known = new Map<string, Value>();
  /** Changes whenever memory may have, so that only loads of the same state are shared. */
  private memoryState = 0;

  get valueCount(): number {
    return this.values.length;
  }

  get depth(): number {
    return this.current.depth;
  }

  constant(type: LaneType, lanes: number, literal: Literal): Value {
    const key = `${type}x${lanes} ${Object.is(literal, -0) ? '-0' : literal}`;
    let value = this.known.get(key);
    if (!value) {
      value = this.define({ op: 'constant', type, lanes, operands: none, immediates: none }, this.root, literal);
      this.known.set(key, value);
    }
    return value;
  }

  variable({ type, lanes }: ValueType): Value {
    return this.define({ op: 'variable', type, lanes, operands: none, immediates: none }, this.current);
  }

  /** The value of an expression: an earlier one if that is still in scope, or else a new `let`. */
  place(expression: Expression): Value {
    const { op, type, lanes, operands, immediates } = expression;
    const isLoad = op === 'load' || op === 'loadSplat';
    let key = `${op} ${type}x${lanes}`;
    let innermost = 0;
    for (const operand of operands) {
      key += ` ${operand.id}`;
      innermost = Math.max(innermost, this.homeOf(operand).depth);
    }
    if (immediates.length > 0) key += `[${immediates.join()}]`;
    if (isLoad) key += `@${this.memoryState}`;
    const earlier = this.known.get(key);
    if (earlier && this.homes[earlier.id].open) return earlier;

    // A load stays put, since it may be out of bounds when its loop does not run. Nothing leaves a branch.
    let home = this.current;
    while (!isLoad && home.isLoop && home.parent && home.depth > innermost) home = home.parent;
    const value = this.define(expression, home);
    home.statements.push({ kind: 'let', value });
    this.known.set(key, value);
    return value;
  }

  /** Appends a statement other than `let`. One with blocks is appended after them, so hoisted values precede it. */
  append(statement: Statement, operands: readonly Value[]): void {
    for (const operand of operands) this.homeOf(operand);
    this.current.statements.push(statement);
    this.memoryState++;
  }

  nest(kind: 'loop' | 'branch', build: () => readonly Value[]): Block {
    const parent = this.current;
    const scope: Scope = { statements: [], parent, depth: parent.depth + 1, isLoop: kind === 'loop', open: true };
    if (scope.isLoop) this.memoryState++;
    this.current = scope;
    const block = this.finish(build());
    this.current = parent;
    return block;
  }

  /** Closes the innermost block. */
  finish(yields: readonly Value[]): Block {
    for (const value of yields) this.homeOf(value);
    this.current.open = false;
    return { statements: this.current.statements, yields };
  }

  private define({ op, type, lanes, operands, immediates }: Expression, home: Scope, literal?: Literal): Value {
    const value = { id: this.values.length, op, type, lanes, operands, immediates, literal };
    this.values.push(value);
    this.homes.push(home);
    return value;
  }

  private homeOf(value: Value): Scope {
    if (this.values[value.id] !== value) throw new Error(`a value of '${value.op}' belongs to another function`);
    if (!this.homes[value.id].open) throw new Error(`a value of '${value.op}' is used outside its loop or branch`);
    return this.homes[value.id];
  }
}
