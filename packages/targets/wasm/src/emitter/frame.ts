// Decides where each value of a function lives: in locals, or nowhere, because it is computed at its one use.

import { blocksOf, countUses, operandsOf, type Block, type KernelFunction, type Value } from '@weft/kernel-ir';
import type { FunctionWriter } from '../encoder/function-writer.ts';
import { vectorBytes, writeScalarConstant } from './constants.ts';
import { writeExpression } from './expressions.ts';
import { registerCount, registersOf } from './instructions.ts';

/** Bounds the emitter's recursion along a chain of values that are each used once. */
const maximumNesting = 64;

/** Such a vector's registers are all alike, so one local serves for them. */
const isSplat = ({ op }: Value): boolean => op === 'splat' || op === 'loadSplat';

export class Frame {
  private readonly uses: Uint32Array;
  /** The first of a value's consecutive locals, or -1. */
  private readonly locals: Int32Array;
  /** For a value that waits for its use, the height of its tree of waiting values. Otherwise 0. */
  private readonly nesting: Uint8Array;
  private readonly crossesBlocks: Uint8Array;

  constructor(
    readonly code: FunctionWriter,
    source: KernelFunction,
  ) {
    this.uses = countUses(source);
    this.locals = new Int32Array(source.valueCount).fill(-1);
    this.nesting = new Uint8Array(source.valueCount);
    this.crossesBlocks = findCrossings(source);
  }

  /** Handles a `let`. */
  define(value: Value): void {
    const { id, op, operands } = value;
    if (this.uses[id] === 0) return;
    let nesting = 1;
    for (const operand of operands) nesting = Math.max(nesting, this.nesting[operand.id] + 1);
    const movable = op !== 'load' && op !== 'loadSplat' && !this.crossesBlocks[id] && registerCount(value) === 1;
    if (movable && this.uses[id] === 1 && nesting < maximumNesting) this.nesting[id] = nesting;
    else this.compute(value);
  }

  /** Whether a value has not been computed yet, and will be at its one use. */
  isWaiting(value: Value): boolean {
    return this.nesting[value.id] > 0;
  }

  /** Puts a waiting value in a local, for a user that pushes it more than once. The stack is left as it was. */
  pin(value: Value): void {
    if (this.isWaiting(value)) this.compute(value);
  }

  /** Pushes one of a value's registers. */
  push(value: Value, register = 0): this {
    const { id, type, lanes, literal } = value;
    if (this.locals[id] >= 0) this.code.get(this.locals[id] + (isSplat(value) ? 0 : register));
    else if (literal === undefined) writeExpression(this, value, register);
    else if (lanes === 1) writeScalarConstant(this.code, type, literal);
    else this.code.v128(vectorBytes(type, [literal]));
    return this;
  }

  pushAll(values: readonly Value[]): this {
    for (const value of values) {
      for (let register = 0; register < registerCount(value); register++) this.push(value, register);
    }
    return this;
  }

  /** Pops into the values' locals, undoing `pushAll`. */
  popAll(values: readonly Value[]): void {
    for (const value of values.toReversed()) {
      const first = this.localOf(value);
      for (let register = registerCount(value) - 1; register >= 0; register--) this.code.set(first + register);
    }
  }

  /** Says that a value lives in the locals from `first` on. */
  assign(value: Value, first: number): void {
    this.locals[value.id] = first;
  }

  localOf(value: Value): number {
    if (this.locals[value.id] < 0) this.locals[value.id] = registersOf(value).map((type) => this.code.local(type))[0];
    return this.locals[value.id];
  }

  private compute(value: Value): void {
    this.nesting[value.id] = 0;
    if (isSplat(value)) {
      this.push(value).assign(value, this.code.local('v128'));
      this.code.set(this.localOf(value));
      return;
    }
    if (registerCount(value) > 1) for (const operand of value.operands) this.pin(operand);
    this.pushAll([value]).popAll([value]);
  }
}

/** Marks the values used in a block other than their own, where computing them at their use would undo hoisting. */
function findCrossings({ body, valueCount }: KernelFunction): Uint8Array {
  const crosses = new Uint8Array(valueCount);
  const homes = new Array<Block>(valueCount);
  const visit = (block: Block): void => {
    const use = ({ id }: Value) => (crosses[id] |= Number(homes[id] !== block));
    for (const statement of block.statements) {
      operandsOf(statement).forEach(use);
      if (statement.kind === 'let') homes[statement.value.id] = block;
      else blocksOf(statement).forEach(visit);
    }
    block.yields.forEach(use);
  };
  visit(body);
  return crosses;
}
