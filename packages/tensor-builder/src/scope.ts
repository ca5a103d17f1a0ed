// A block that is being built, with the constants and sizes already emitted in it.
import { arith, DimEmitter, type BinaryOp } from '@weft/dialect-standard';
import { dims, index, scalarAttribute } from '@weft/ir-core';
import type { Builder, Dim, ScalarAttribute, ScalarType, Value } from '@weft/ir-core';
import type { ParallelNest } from './parallel-nest.ts';

/** The `source` of a symbol that stands for a kernel's position along one loop. */
export class Position {
  constructor(
    readonly loop: number,
    readonly value: () => Value,
  ) {}
}

/** Whether `dim` differs from one element of a kernel to the next. */
export function dependsOnPosition(dim: Dim): boolean {
  return typeof dim !== 'number' && dims.symbolsOf(dim).some(({ source }) => source instanceof Position);
}

/** The signed 32-bit integer with the low bits of `dim`. */
function wrapped(dim: dims.Expression): Dim {
  const half = 2 ** 31;
  return dim.min >= -half && dim.max < half ? dim : dims.sub(dims.mod(dims.add(dim, half), 2 * half), half);
}

/**
 * An op with regions is inserted only when they are complete. So whatever is added to an outer scope meanwhile comes
 * before that op, and is visible inside it.
 */
export class Scope {
  /** The innermost scope that the host runs: this one, unless it is the body of a kernel. */
  readonly host: Scope;
  /** Set in the body of a nest whose reads may become operands. */
  nest: ParallelNest | undefined = undefined;
  private emitter: DimEmitter | undefined = undefined;
  private values: Map<string | Dim, Value> | undefined = undefined;

  constructor(
    readonly ir: Builder,
    readonly parent: Scope | undefined,
    readonly isKernel: boolean,
  ) {
    this.host = isKernel && parent ? parent.host : this;
  }

  /** Emits sizes on the host. */
  get sizes(): DimEmitter {
    return (this.host.emitter ??= new DimEmitter(this.host.ir));
  }

  constant(value: ScalarAttribute): Value {
    const key = `${value.type.text} ${value.kind === 'float' ? value.bits : value.value}`;
    return this.once(key, () => arith.constant.build(this.ir, { value }).result);
  }

  index(dim: Dim): Value {
    if (typeof dim === 'number') return this.constant(scalarAttribute(index, dim));
    return dependsOnPosition(dim) ? this.once(dim, () => this.evaluate(dim, index)) : this.sizes.index(dim);
  }

  /** `dim` as a signless integer. A kernel's indices have 32 bits, so a wider value is computed from its symbols. */
  integer(dim: dims.Expression, type: ScalarType): Value {
    if (type.kind === 'index') return this.index(dim);
    return this.once(`${type.text} #${dim.id}`, () => {
      if (type.width > 32) return this.evaluate(dim, type);
      if (type.width > 1) return this.cast(this.index(dependsOnPosition(dim) ? dim : wrapped(dim)), type);
      return arith.cmpi.build(this.ir, { predicate: 'ne', lhs: this.index(dim), rhs: this.index(0) }).result;
    });
  }

  /** Empties a block that turned out not to be needed, so that outer values forget its uses. */
  discard(): void {
    const { block } = this.ir;
    while (block.last) block.last.erase();
  }

  private cast(operand: Value, type: ScalarType): Value {
    return type === index ? operand : arith.indexCast.build(this.ir, { operand }, { resultTypes: [type] }).result;
  }

  private evaluate(dim: Dim, type: ScalarType): Value {
    type Term = { readonly value: Value; readonly isNatural: boolean };
    const apply = (op: BinaryOp, a: Term, b: Term, isNatural = a.isNatural && b.isNatural): Term => {
      return { value: op.build(this.ir, { lhs: a.value, rhs: b.value }).result, isNatural };
    };
    const floordiv = (a: Term, b: Term): Term =>
      apply(a.isNatural && b.isNatural ? arith.divui : arith.floordivsi, a, b);
    return dims.evaluate<Term>(dim, {
      constant: (value) => ({ value: this.constant(scalarAttribute(type, value)), isNatural: value >= 0 }),
      symbol: (atom) => {
        const value = atom.source instanceof Position ? atom.source.value() : this.sizes.index(dims.ofAtom(atom));
        return { value: this.cast(value, type), isNatural: atom.min >= 0 };
      },
      add: (a, b) => apply(arith.addi, a, b),
      mul: (a, b) => apply(arith.muli, a, b),
      floordiv,
      mod: (a, b) =>
        a.isNatural && b.isNatural
          ? apply(arith.remui, a, b)
          : apply(arith.subi, a, apply(arith.muli, floordiv(a, b), b), b.isNatural),
      min: (a, b) => apply(arith.minsi, a, b),
      max: (a, b) => apply(arith.maxsi, a, b, a.isNatural || b.isNatural),
    }).value;
  }

  private once(key: string | Dim, emit: () => Value): Value {
    this.values ??= new Map();
    let value = this.values.get(key);
    if (!value) this.values.set(key, (value = emit()));
    return value;
  }
}
