// Turns symbolic sizes back into `index` arithmetic.
import { dims, DYNAMIC, tensorType } from '@weft/ir-core';
import type { Builder, Dim, SymbolSource, TensorType, Type, Value } from '@weft/ir-core';
import * as arith from './arith.ts';
import { indexConstant } from './constant.ts';
import type { MixedList } from './mixed-list.ts';
import type { BinaryOp } from './scalar-ops.ts';
import * as tensor from './tensor.ts';

/** The type of a tensor with these sizes. */
export function shapedType(shape: readonly Dim[], element: Type): TensorType {
  return tensorType(
    shape.map((size) => (typeof size === 'number' ? size : DYNAMIC)),
    element,
  );
}

/** Emits at one builder, and reuses what it has emitted there. */
export class DimEmitter {
  private readonly memo = new Map<dims.Atom | dims.Expression, Value>();
  private readonly constants = new Map<number, Value>();
  private readonly staticEmpties = new Map<Type, Value>();

  /** `valueOf` supplies the symbols that `ShapeAnalysis` didn't make, or overrides those that it did. */
  constructor(
    private readonly builder: Builder,
    private readonly valueOf?: (symbol: dims.SymbolAtom) => Value | undefined,
  ) {}

  index(dim: Dim): Value {
    const binary = (op: BinaryOp) => (lhs: Value, rhs: Value) => op.build(this.builder, { lhs, rhs }).result;
    const [sub, mul, floordiv] = [arith.subi, arith.muli, arith.floordivsi].map(binary);
    const evaluator: dims.Evaluator<Value> = {
      constant: (value) => this.constant(value),
      symbol: (symbol) => this.valueOf?.(symbol) ?? this.source(symbol.source as SymbolSource),
      add: binary(arith.addi),
      mul,
      floordiv,
      mod: (lhs, rhs) => sub(lhs, mul(floordiv(lhs, rhs), rhs)),
      min: binary(arith.minsi),
      max: binary(arith.maxsi),
    };
    return dims.evaluate(dim, evaluator, this.memo);
  }

  /** A value for each size that is not a number. */
  dynamicSizes(shape: readonly Dim[]): Value[] {
    return shape.filter((size) => typeof size !== 'number').map((size) => this.index(size));
  }

  mixed(list: readonly Dim[]): MixedList {
    return list.map((item) => (typeof item === 'number' && item >= 0 ? item : this.index(item)));
  }

  /** A `tensor.empty`. */
  empty(shape: readonly Dim[], element: Type): Value {
    const type = shapedType(shape, element);
    const build = (): Value =>
      tensor.empty.build(this.builder, { sizes: this.dynamicSizes(shape) }, { resultTypes: [type] }).result;
    const value = this.staticEmpties.get(type) ?? build();
    if (type.isStatic) this.staticEmpties.set(type, value);
    return value;
  }

  private constant(value: number): Value {
    const constant = this.constants.get(value) ?? indexConstant(this.builder, value);
    this.constants.set(value, constant);
    return constant;
  }

  private source({ value, axis }: SymbolSource): Value {
    return axis === undefined
      ? value
      : tensor.dim.build(this.builder, { source: value, axis: this.constant(axis) }).result;
  }
}
