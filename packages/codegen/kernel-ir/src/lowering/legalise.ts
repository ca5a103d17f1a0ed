// Rebuilds a function in only the operations that a target has.

import { laneNumbers } from '../expression-builder.ts';
import type { Expression, KernelFunction, Store, Value } from '../ir.ts';
import { isArithmetic, isLanewise } from '../operations.ts';
import { Rewriter } from '../rewriter.ts';
import { splitOffset } from '../simplify.ts';
import { byteWidth, formatType, isFloat, type LaneType } from '../types.ts';
import { guardConversion, lowerConversion } from './conversions.ts';
import { lowerFloat } from './floats.ts';
import { guardInteger, lowerInteger } from './integers.ts';
import { guardLooseFloat } from './loose-floats.ts';

/** The operations that an emitter has. */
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
  /**
   * Whether its f32 arithmetic is a shading language's: see `loose-floats.ts`. It must then support `opaque`, `mulAdd`, `quickExp2`,
   * `quickReciprocal`, `quickRsqrt`, the comparisons and the roundings to an integer, and be given only scalars. It need not divide
   * f64 or take its root, but must have i64 wherever it has f64.
   */
  readonly hasLooseFloats?: boolean;
  /** Whether the maths library must compute on f32 without f64. It must then be given only scalars. */
  readonly avoidsF64?: boolean;
}

/** A copy of `source` in which each operation that the target lacks is expanded into those that it has. */
export function legalise<F extends KernelFunction>(source: F, capabilities: KernelCapabilities): F {
  return new Legaliser(source, capabilities).run();
}

class Legaliser<F extends KernelFunction> extends Rewriter<F> {
  /** The new values that are built from loop counts alone, and so cannot be negative if used as an index. */
  private readonly counts = new Set<Value>();
  private readonly isKernel = 'bindingCount' in this.source;

  constructor(
    source: F,
    private readonly capabilities: KernelCapabilities,
  ) {
    super(source);
  }

  protected override lower(expression: Expression): Value | undefined {
    const { b } = this;
    const { op, lanes, operands } = expression;
    if (!isLanewise(op)) return undefined;
    const { hasLooseFloats, avoidsF64 } = this.capabilities;
    const isExact = !hasLooseFloats || (op === 'fromBits' && this.capabilities.supports(expression));
    const guarded = isExact ? undefined : guardLooseFloat(b, expression, !this.isKernel);
    if (guarded) return guarded;
    if (this.capabilities.supports(expression)) {
      return guardInteger(b, expression) ?? (this.capabilities.saturates ? undefined : guardConversion(b, expression));
    }
    const lowerArithmetic = isFloat(operands[0].type) ? lowerFloat : lowerInteger;
    const lowered = (isArithmetic(op) ? lowerArithmetic : lowerConversion)(b, expression, avoidsF64);
    if (lowered) return lowered;
    if (lanes === 1) throw new Error(`the target has no '${op}' on (${operands.map(formatType).join(', ')})`);
    const oneLane = (lane: number) => ({ ...expression, lanes: 1, operands: operands.map((x) => b.extract(x, lane)) });
    return b.pack(laneNumbers(lanes).map((lane) => b.create(oneLane(lane))));
  }

  protected override onParameters(values: readonly Value[]): void {
    if (this.isKernel) for (const bound of values.slice(0, 2)) this.counts.add(bound);
  }

  protected override onLoop(index: Value, start: Value): void {
    if (this.isCount(start)) this.counts.add(index);
  }

  protected override store(statement: Store): void {
    const [base, position, value] = this.map([statement.pointer, statement.index, statement.value]);
    const [pointer, index] = this.address(value.type, base, position);
    if (value.type !== 'pointer') this.b.store(value.type, pointer, index, value);
  }

  protected override expression({ op, type, lanes, operands: old, immediates }: Value): Value {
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
}
