// Finds sizes to call a function with, and works out from them the sizes and scalars that its dispatches would get.
import { flowTensor } from '@weft/dialect-flow';
import { arith, cfAssert, scalarConstant, scf, weftAssert } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { Block, Builder, cloneOp, dims, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, ScalarType, SymbolSource, Value } from '@weft/ir-core';
import { edgeInto } from '../control-flow/edges.ts';
import { asFunction } from '../globals/evaluate-constants.ts';
import { hostOps } from '../host-blocks.ts';

/** Tried in turn for every dynamic size, until the function's assertions hold. */
const CANDIDATES = [16, 32, 64, 48, 60, 256, 8, 4, 3, 2, 1];

export class TrialSizes {
  private readonly shapes = new ShapeAnalysis();
  private readonly numbers = new Map<dims.Atom, number>();
  /** The sizes of arguments that an assertion ties to others. */
  private readonly tied = new Map<dims.Atom, number>();

  private constructor(private readonly size: number) {}

  /** `isAccepted` is false if every candidate fails one of the assertions. */
  static of(callable: Operation): { sizes: TrialSizes; isAccepted: boolean } {
    const checks = hostOps(callable).filter((op) => cfAssert.is(op) || weftAssert.is(op));
    const conditions = checks.filter((op) => op.parent === callable).map(({ operands }) => operands[0]);
    for (const size of CANDIDATES) {
      const sizes = new TrialSizes(size);
      for (const condition of conditions) if (!sizes.integerOf(condition)) sizes.equate(condition);
      if (conditions.every((condition) => sizes.integerOf(condition))) return { sizes, isAccepted: true };
    }
    return { sizes: new TrialSizes(CANDIDATES[0]), isAccepted: false };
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

  /** A loop is taken at its first turn, a branch by its first side, and any number that is read back as 1. */
  private guess({ value, axis }: SymbolSource): number {
    const [op, loop] = [value.definingOp, value.block?.region?.parent];
    const first = edgeInto(value)?.senders[0].value ?? (op ? undefined : scf.forOp.match(loop)?.lower);
    if (axis !== undefined) return first ? this.shapeOf(first)[axis] : this.size;
    if (first) return this.integerOf(first);
    if (!op || flowTensor.load.is(op)) return 1;
    return op.has('pure') ? this.interpret(op) : this.integerOf(op.operands[value.index]);
  }

  private interpret(op: Operation): number {
    const builder = new Builder(new Block(), op.location);
    const constantFor = (value: Value): Value =>
      scalarConstant(builder, value.type as ScalarType, this.integerOf(value));
    const copy = builder.insert(cloneOp(op, new Map(op.operands.map((value) => [value, constantFor(value)]))));
    const [result] = new Interpreter(asFunction(op, builder.block.operations, copy.results)).call('main', []);
    return Number(result.data[0]);
  }
}
