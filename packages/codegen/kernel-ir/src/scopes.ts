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
  private readonly constants = new Map<Literal | '-0', Value[]>();
  /** By a value's id, the latest expression whose newest operand it is. Each such expression links to the one before. */
  private readonly latestUsers: (Value | undefined)[] = [];
  private readonly earlierUsers: (Value | undefined)[] = [];
  /** By id, the state of memory in which each value was made. */
  private readonly states: number[] = [];
  /** Changes whenever memory may have, so that only loads of the same state are shared. */
  private memoryState = 0;
  /** Pointers to memory that never changes, so that loads through them are shared whatever the state. */
  readonly constantPointers = new Set<Value>();

  get valueCount(): number {
    return this.values.length;
  }

  get depth(): number {
    return this.current.depth;
  }

  constant(type: LaneType, lanes: number, literal: Literal): Value {
    const key = Object.is(literal, -0) ? '-0' : literal;
    let alike = this.constants.get(key);
    if (!alike) this.constants.set(key, (alike = []));
    for (const value of alike) if (value.type === type && value.lanes === lanes) return value;
    const value = this.define({ op: 'constant', type, lanes, operands: none, immediates: none }, this.root, literal);
    alike.push(value);
    return value;
  }

  variable({ type, lanes }: ValueType): Value {
    return this.define({ op: 'variable', type, lanes, operands: none, immediates: none }, this.current);
  }

  /** The value of an expression: an earlier one if that is still in scope, or else a new `let`. */
  place(expression: Expression): Value {
    const { op, operands } = expression;
    const isLoad = op === 'load' || op === 'loadSplat';
    const mayChange = isLoad && !this.constantPointers.has(operands[0]);
    let innermost = 0;
    let newest = 0;
    for (const operand of operands) {
      innermost = Math.max(innermost, this.homeOf(operand).depth);
      newest = Math.max(newest, operand.id);
    }
    for (let user = this.latestUsers[newest]; user; user = this.earlierUsers[user.id]) {
      const isCurrent = this.homes[user.id].open && (!mayChange || this.states[user.id] === this.memoryState);
      if (isCurrent && isSame(user, expression)) return user;
    }

    // A load stays put, since it may be out of bounds when its loop does not run. Nothing leaves a branch.
    let home = op === 'shared' ? this.root : this.current;
    while (!isLoad && home.isLoop && home.parent && home.depth > innermost) home = home.parent;
    const value = this.define(expression, home);
    home.statements.push({ kind: 'let', value });
    this.earlierUsers[value.id] = this.latestUsers[newest];
    this.latestUsers[newest] = value;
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
    this.states.push(this.memoryState);
    this.latestUsers.push(undefined);
    this.earlierUsers.push(undefined);
    return value;
  }

  private homeOf(value: Value): Scope {
    if (this.values[value.id] !== value) throw new Error(`a value of '${value.op}' belongs to another function`);
    if (!this.homes[value.id].open) throw new Error(`a value of '${value.op}' is used outside its loop or branch`);
    return this.homes[value.id];
  }
}

function isSame(x: Expression, y: Expression): boolean {
  if (x.op !== y.op || x.type !== y.type || x.lanes !== y.lanes) return false;
  return (
    x.operands.every((operand, at) => operand === y.operands[at]) &&
    x.immediates.every((number, at) => number === y.immediates[at])
  );
}
