// A kernel's indices have 32 bits, which is enough for positions. This computes in 64 those that a body uses as numbers.
import { arith, scalarConstant, scalarValueOf } from '@weft/dialect-standard';
import { Builder, i64, index, Operation, removeDeadCode, walk, type Pass, type Value } from '@weft/ir-core';
import { kernelAround } from './bodies.ts';
import { castScalar } from './scalar-casts.ts';

const isCast = (op: Operation): boolean => arith.indexCast.is(op) || arith.indexCastui.is(op);

/** The op that computes `value`, if a kernel does. */
const inKernel = ({ definingOp: op }: Value): Operation | undefined => (op && kernelAround(op) ? op : undefined);

const isArithmetic = (op: Operation): boolean =>
  op.name.startsWith('arith.') && !isCast(op) && op.operands.some(({ type }) => type === index);

export const widenIndices: Pass = {
  name: 'weft-widen-indices',
  summary: 'Computes in i64 the index arithmetic whose result a body casts to an integer.',
  run(module) {
    const [widener, changed] = [new Widener(), new Set<Operation>()];
    walk(module, (op) => {
      // Verdicts are reached in order, so that a long chain needs no deep recursion.
      if (isArithmetic(op)) widener.mayBeWide(op.results[0]);
      const kernel = isCast(op) && op.operands[0].type === index ? kernelAround(op) : undefined;
      if (!kernel || !widener.mayBeWide(op.operands[0])) return;
      const builder = Builder.before(op);
      op.replaceWith([castScalar(builder, widener.widened(builder, op.operands[0]), op.result.type)]);
      changed.add(kernel);
    });
    for (const kernel of changed) removeDeadCode(kernel);
  },
};

class Widener {
  private readonly verdicts = new Map<Operation, boolean>();
  private readonly copies = new Map<Operation, Value>();

  /** Positions, sizes and their sums are taken to fit, and the host checks what it passes. Products and data may not fit. */
  mayBeWide(value: Value): boolean {
    const [op, constant] = [inKernel(value), scalarValueOf(value)];
    if (constant !== undefined) return Math.abs(Number(constant)) >= 2 ** 30;
    if (!op) return false;
    if (!isArithmetic(op)) return value.type === index && isCast(op);
    const isProduct = arith.muli.is(op) || arith.shli.is(op);
    const verdict = this.verdicts.get(op) ?? (isProduct || op.operands.some((operand) => this.mayBeWide(operand)));
    this.verdicts.set(op, verdict);
    return verdict;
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
