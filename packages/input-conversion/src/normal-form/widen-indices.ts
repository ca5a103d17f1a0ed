// A kernel's indices have 32 bits, which is enough for positions. This computes in 64 those that a body uses as numbers.
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, scalarConstant, scalarValueOf } from '@weft/dialect-standard';
import { Builder, dims, i64, index, Operation, removeDeadCode, ShapeAnalysis, walk } from '@weft/ir-core';
import type { OpDefinition, Pass, Value } from '@weft/ir-core';
import { kernelAround } from './bodies.ts';
import { castScalar } from './scalar-casts.ts';

const isCast = (op: Operation): boolean => arith.indexCast.is(op) || arith.indexCastui.is(op);

/** The op that computes `value`, if a kernel does. */
const inKernel = ({ definingOp: op }: Value): Operation | undefined => (op && kernelAround(op) ? op : undefined);

const isArithmetic = (op: Operation): boolean =>
  op.name.startsWith('arith.') && !isCast(op) && op.operands.some(({ type }) => type === index);

/** The ops whose result, even if it fits, depends on the high bits of their operands. */
const HIGH_BIT_READERS = new Set<OpDefinition>([
  ...[arith.indexCast, arith.indexCastui, arith.cmpi, arith.minsi, arith.maxsi, arith.minui, arith.maxui],
  ...[arith.divsi, arith.divui, arith.floordivsi, arith.remsi, arith.remui, arith.shrsi, arith.shrui],
]);

/** A number this large may leave 32 bits once a position is added. */
const LEAST_WIDE = 2 ** 30;

export const widenIndices: Pass = {
  name: 'weft-widen-indices',
  summary: 'Computes in i64 the index arithmetic that may overflow before a body casts, compares or divides it.',
  run(module) {
    const [widener, changed] = [new Widener(), new Set<Operation>()];
    walk(module, (op) => {
      if (isArithmetic(op)) widener.assess(op);
      const kernel =
        HIGH_BIT_READERS.has(op.definition) && op.operands[0].type === index ? kernelAround(op) : undefined;
      if (!kernel || !widener.needsWidth(op)) return;
      const builder = Builder.before(op);
      const wide = widener.widened(builder, isCast(op) ? op.operands[0] : op.result);
      op.replaceWith([castScalar(builder, wide, op.result.type)]);
      changed.add(kernel);
    });
    for (const kernel of changed) removeDeadCode(kernel);
  },
};

class Widener {
  private readonly shapes = new ShapeAnalysis();
  private readonly verdicts = new Map<Operation, boolean>();
  private readonly magnitudes = new Map<Operation, number>();
  private readonly copies = new Map<Operation, Value>();

  /** Ops are assessed in order, so that a long chain needs no deep recursion. */
  assess({ results: [result] }: Operation): void {
    this.magnitudeOf(result);
    this.mayBeWide(result);
  }

  needsWidth(op: Operation): boolean {
    const wide = op.operands.filter((operand) => this.mayBeWide(operand));
    const source = wide.length === 1 ? inKernel(wide[0]) : undefined;
    // A cast to an index saturates, which keeps its order with any position. Gathers compare so with zero.
    return wide.length > 0 && !(arith.cmpi.is(op) && source && isCast(source));
  }

  /** Positions, sizes and their sums are taken to fit, and the host checks what it passes. Products and data may not fit. */
  private mayBeWide(value: Value): boolean {
    const [op, constant] = [inKernel(value), scalarValueOf(value)];
    if (constant !== undefined) return Math.abs(Number(constant)) >= LEAST_WIDE;
    if (!op) return false;
    if (!isArithmetic(op)) return value.type === index && isCast(op);
    const isLarge = arith.shli.is(op) || (arith.muli.is(op) && !(this.magnitudeOf(value) < LEAST_WIDE));
    const verdict = this.verdicts.get(op) ?? (isLarge || op.operands.some((operand) => this.mayBeWide(operand)));
    this.verdicts.set(op, verdict);
    return verdict;
  }

  /** A bound on the magnitude of an index, where only constants and positions go into it. */
  private magnitudeOf(value: Value): number {
    const [op, constant] = [inKernel(value), scalarValueOf(value)];
    if (constant !== undefined) return Math.abs(Number(constant));
    const [loop, nest] = [linalg.indexOp.match(op)?.dim, LoopNest.of(op?.parent)];
    if (loop !== undefined && nest) return dims.bounds(nest.extents(this.shapes)[loop]).max;
    if (!op || !isArithmetic(op)) return Infinity;
    const magnitude =
      this.magnitudes.get(op) ??
      magnitudeAfter(
        op,
        op.operands.map((each) => this.magnitudeOf(each)),
      );
    this.magnitudes.set(op, magnitude);
    return magnitude;
  }

  /** An i64 for an index. For a condition, one that compares such. `builder` is where `value` is used. */
  widened(builder: Builder, value: Value): Value {
    const [op, constant] = [inKernel(value), scalarValueOf(value)];
    if (op && isArithmetic(op)) return this.copies.get(op) ?? this.copyChain(op);
    if (value.type !== index) return value;
    if (constant !== undefined) return scalarConstant(builder, i64, constant);
    return castScalar(builder, op && isCast(op) ? op.operands[0] : value, i64, arith.indexCastui.is(op));
  }

  /** Copies what `last` depends on first. */
  private copyChain(last: Operation): Value {
    for (const stack = [last]; ;) {
      const op = stack[stack.length - 1];
      const pending = op.operands.map(inKernel).find((each) => each && isArithmetic(each) && !this.copies.has(each));
      if (pending) stack.push(pending);
      else if (op === last) return this.copy(op);
      else {
        this.copy(op);
        stack.pop();
      }
    }
  }

  private copy(op: Operation): Value {
    const [builder, { type }] = [Builder.before(op), op.result];
    const operands = op.operands.map((operand) => this.widened(builder, operand));
    const copy = new Operation(op.definition, operands, [type === index ? i64 : type], op.attributes, [], op.location);
    this.copies.set(op, builder.insert(copy).result);
    return copy.result;
  }
}

function magnitudeAfter(op: Operation, [a, b]: readonly number[]): number {
  if (arith.muli.is(op)) return a * b;
  const boundedBySum = [arith.addi, arith.subi, arith.divsi, arith.floordivsi, arith.remsi, arith.minsi, arith.maxsi];
  return boundedBySum.some((each) => each.is(op)) ? a + b + 1 : Infinity;
}
