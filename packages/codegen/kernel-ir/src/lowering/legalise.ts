// Rebuilds a function in only the operations that a target has.

import { laneNumbers } from '../expression-builder.ts';
import { countUses } from '../ir.ts';
import type { Block, Expression, KernelFunction, Statement, Value } from '../ir.ts';
import { KernelBuilder, type ExitIf } from '../kernel-builder.ts';
import { isArithmetic, isLanewise } from '../operations.ts';
import { splitOffset } from '../simplify.ts';
import { byteWidth, formatType, isFloat, type LaneType } from '../types.ts';
import { guardConversion, lowerConversion } from './conversions.ts';
import { lowerFloat } from './floats.ts';
import { guardInteger, lowerInteger } from './integers.ts';

export interface KernelCapabilities {
  /**
   * Whether the emitter takes this lane-wise expression as it is. It is never handed an integer division that
   * overflows or is by zero, and the result of a shift by the width or more is not used.
   */
  supports(expression: Expression): boolean;
  /** Whether every load and store must index its pointer by a constant that is not negative. */
  readonly constantIndices: boolean;
  /** Whether its conversions of floats to integers saturate. If not, they are given only numbers that are in range. */
  readonly saturates: boolean;
}

export function legalise<F extends KernelFunction>(source: F, capabilities: KernelCapabilities): F {
  return { ...source, ...new Legaliser(source, capabilities).run() };
}

class Legaliser {
  private readonly b = new KernelBuilder((expression) => this.lower(expression));
  private readonly uses: Uint32Array;
  private readonly replacements: Value[];
  /** The new values that are built from loop counts alone, and so cannot be negative if used as an index. */
  private readonly counts = new Set<Value>();

  constructor(
    private readonly source: KernelFunction,
    private readonly capabilities: KernelCapabilities,
  ) {
    this.uses = countUses(source);
    this.replacements = new Array<Value>(source.valueCount);
  }

  run(): KernelFunction {
    const { name, parameters, body } = this.source;
    return this.b.function(name, parameters, (values) => {
      const isKernel = 'bindingCount' in this.source;
      if (isKernel) for (const bound of values.slice(0, 2)) this.counts.add(bound);
      return this.block(body, parameters, values);
    });
  }

  private lower(expression: Expression): Value | undefined {
    const { b } = this;
    const { op, lanes, operands } = expression;
    if (!isLanewise(op)) return undefined;
    if (this.capabilities.supports(expression)) {
      return guardInteger(b, expression) ?? (this.capabilities.saturates ? undefined : guardConversion(b, expression));
    }
    const lowerArithmetic = isFloat(operands[0].type) ? lowerFloat : lowerInteger;
    const lowered = (isArithmetic(op) ? lowerArithmetic : lowerConversion)(b, expression);
    if (lowered) return lowered;
    if (lanes === 1) throw new Error(`the target has no '${op}' on (${operands.map(formatType).join(', ')})`);
    const oneLane = (lane: number) => ({ ...expression, lanes: 1, operands: operands.map((x) => b.extract(x, lane)) });
    return b.pack(laneNumbers(lanes).map((lane) => b.create(oneLane(lane))));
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
        if (this.uses[statement.value.id] > 0) this.replacements[statement.value.id] = this.expression(statement.value);
        return;
      case 'store': {
        const [base, position, value] = this.map([statement.pointer, statement.index, statement.value]);
        const [pointer, index] = this.address(value.type, base, position);
        if (value.type !== 'pointer') b.store(value.type, pointer, index, value);
        return;
      }
      case 'prefetch':
        return b.prefetch(this.map([statement.pointer])[0]);
      case 'for': {
        const [start, end, step] = this.map([statement.start, statement.end, statement.step]);
        const results = b.forWithExits(start, end, step, this.map(statement.initial), (index, carried, exitIf) => {
          if (this.isCount(start)) this.counts.add(index);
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
        return this.bind(statement.results, b.call(statement.callee, this.map(statement.operands)));
    }
  }

  private expression({ op, type, lanes, operands: old, immediates }: Value): Value {
    let operands = this.map(old);
    if (op === 'load' || op === 'loadSplat') operands = this.address(type, operands[0], operands[1]);
    const value = this.b.create({ op, type, lanes, operands, immediates });
    const keepsSign = op === 'add' || op === 'mul' || op === 'min' || op === 'divU' || op === 'remU';
    if (keepsSign && operands.every((operand) => this.isCount(operand))) {
      this.counts.add(value).add(splitOffset(value)[0] ?? value);
    }
    return value;
  }

  /**
   * Moves the variable part of an index into the pointer. A constant term stays behind only if the rest is known not
   * to be negative, since the pointer could otherwise wrap below address zero.
   */
  private address(type: LaneType, pointer: Value, index: Value): Value[] {
    if (!this.capabilities.constantIndices || type === 'pointer') return [pointer, index];
    const [variable, offset] = splitOffset(index);
    const splits = offset >= 0 && offset * byteWidth(type) < 2 ** 31 && (!variable || this.isCount(variable));
    const [moved, kept] = splits ? [variable ?? 0, offset] : [index, 0];
    return [this.b.advance(type, pointer, moved), this.b.index(kept)];
  }

  private isCount(value: Value): boolean {
    return value.literal === undefined ? this.counts.has(value) : value.literal >= 0;
  }

  private bind(variables: readonly Value[], values: readonly Value[]): void {
    variables.forEach(({ id }, position) => (this.replacements[id] = values[position]));
  }

  private map(values: readonly Value[]): Value[] {
    return values.map(({ id, type, lanes, literal }) =>
      literal === undefined ? this.replacements[id] : this.b.constant(type, literal, lanes),
    );
  }
}
