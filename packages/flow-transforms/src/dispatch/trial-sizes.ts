// Finds sizes to call a function with, and works out from them the sizes and scalars that its dispatches would get.
import { arith, cfAssert, scalarConstant, scf, weftAssert } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { Block, Builder, cloneOp, DenseElements, dims, elementCount, isScalar } from '@weft/ir-core';
import { referencedSymbols, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, ScalarType, SymbolSource, SymbolTable, Type, Value } from '@weft/ir-core';
import { edgeInto } from '../control-flow/edges.ts';
import { asFunction } from '../globals/evaluate-constants.ts';
import { hostOps } from '../host-blocks.ts';

/** Tried in turn for every dynamic size, until the function's assertions hold. */
const CANDIDATES = [16, 32, 64, 48, 60, 256, 8, 4, 3, 2, 1];
const MAX_ONES = 1024;
/** How far back a number is traced. Sizes come from short formulas, and a long chain of scalars is mere data. */
const MAX_DEPTH = 100;

/** Small arguments may give sizes, steer loops or divide, so they are ones. Larger ones are zeros, which take no room. */
export function dummyContents(type: Type): DenseElements | undefined {
  if (type.kind !== 'tensor' || !type.isStatic || !isScalar(type.element)) return undefined;
  const count = elementCount(type);
  return count > 0 && count <= MAX_ONES ? DenseElements.of(type, [1]) : undefined;
}

export class TrialSizes {
  private readonly shapes = new ShapeAnalysis();
  private readonly numbers = new Map<dims.Atom, number>();
  /** The sizes of arguments that an assertion ties to others. */
  private readonly tied = new Map<dims.Atom, number>();
  private depth = 0;

  private constructor(
    private readonly size: number,
    private readonly symbols: SymbolTable,
  ) {}

  /** Undefined if every candidate fails one of the assertions. */
  static of(callable: Operation, symbols: SymbolTable): TrialSizes | undefined {
    const checks = hostOps(callable).filter((op) => cfAssert.is(op) || weftAssert.is(op));
    const conditions = checks.filter((op) => op.parent === callable).map(({ operands }) => operands[0]);
    for (const size of CANDIDATES) {
      const sizes = new TrialSizes(size, symbols);
      for (const condition of conditions) if (!sizes.integerOf(condition)) sizes.equate(condition);
      if (conditions.every((condition) => sizes.integerOf(condition))) return sizes;
    }
    return undefined;
  }

  shapeOf(value: Value): number[] {
    return this.shapes.shapeOf(value).map((size) => Math.max(this.evaluate(size), 0));
  }

  integerOf(value: Value): number {
    return this.evaluate(this.shapes.integerOf(value));
  }

  /** If `condition` says that an argument's size equals something, makes it so. */
  private equate(condition: Value): void {
    const { predicate, lhs, rhs } = arith.cmpi.match(condition) ?? {};
    if (predicate !== 'eq' || !lhs || !rhs) return;
    for (const [side, other] of [
      [lhs, rhs],
      [rhs, lhs],
    ]) {
      const atom = dims.asAtom(this.shapes.integerOf(side));
      if (atom?.kind !== 'symbol' || (atom.source as SymbolSource).axis === undefined || this.tied.has(atom)) continue;
      this.tied.set(atom, this.integerOf(other));
      return this.numbers.clear();
    }
  }

  private evaluate(dim: Dim): number {
    const numberFor = (atom: dims.SymbolAtom): number => {
      const number = this.tied.get(atom) ?? this.numbers.get(atom) ?? this.guess(atom.source as SymbolSource);
      this.numbers.set(atom, number);
      return number;
    };
    return Number(dims.substitute(dim, numberFor));
  }

  /** A loop is taken at its first turn, and a branch by its first side. */
  private guess({ value, axis }: SymbolSource): number {
    const [op, loop] = [value.definingOp, value.block?.region?.parent];
    const first = edgeInto(value)?.senders[0].value ?? (op ? undefined : scf.forOp.match(loop)?.lower);
    if (axis !== undefined) return first ? this.shapeOf(first)[axis] : this.size;
    if (first) return this.deeper(() => this.integerOf(first)) ?? 1;
    if (!op) return 1;
    return this.deeper(() => (op.has('pure') ? this.interpret(op) : this.integerOf(op.operands[value.index]))) ?? 1;
  }

  /** Undefined once the trail is too long. */
  private deeper<T>(trace: () => T): T | undefined {
    if (this.depth === MAX_DEPTH) return undefined;
    this.depth++;
    const result = trace();
    this.depth--;
    return result;
  }

  /** A read-back is computed from the dummies if only small tensors lead to it, and is otherwise taken to be 1. */
  private interpret(root: Operation): number {
    const builder = new Builder(new Block(), root.location);
    const [copies, executables] = [new Map<Value, Value>(), new Set<Operation>()];
    const copyOf = (value: Value): Value | undefined => {
      if (value.type.kind !== 'tensor') return scalarConstant(builder, value.type as ScalarType, this.integerOf(value));
      const [op, ones] = [value.definingOp, dummyContents(value.type)];
      if (copies.has(value) || !ones) return copies.get(value);
      return op
        ? this.deeper(() => copy(op))?.results[value.index]
        : arith.constant.build(builder, { value: ones }).result;
    };
    const copy = (op: Operation): Operation | undefined => {
      if (!op.has('pure')) return undefined;
      for (const operand of op.operands) {
        const known = copyOf(operand);
        if (!known) return undefined;
        copies.set(operand, known);
      }
      for (const name of referencedSymbols(op)) executables.add(this.symbols.get(name));
      return builder.clone(op, copies);
    };
    const last = copy(root);
    if (!last) return 1;
    const program = asFunction(root, builder.block.operations, last.results);
    for (const executable of executables) program.body.insert(cloneOp(executable));
    return Number(new Interpreter(program).call('main', [])[0].data[0]);
  }
}
