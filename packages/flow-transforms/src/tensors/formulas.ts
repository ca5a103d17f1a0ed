// Finds the tensors that are a short formula in their positions and in tensors of fewer axes, as masks are. Stored, one
// would take memory that grows with the product of its sizes, and reading it back would cost about what the formula does.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, math } from '@weft/dialect-standard';
import type { OpDefinition, Operation, Value } from '@weft/ir-core';
import { isElementwise, splatOf } from '../views.ts';

/** A causal mask with a sliding window and padding, turned into a bias, takes about 16 ops. */
const MAX_SIZE = 24;

/** Each takes a few instructions at most. */
const CHEAP = new Set<OpDefinition>([
  ...[linalg.indexOp, arith.indexCast, arith.extsi, arith.extui, arith.trunci, arith.extf, arith.truncf],
  ...[arith.addi, arith.subi, arith.muli, arith.andi, arith.ori, arith.xori, arith.cmpi],
  ...[arith.minsi, arith.maxsi, math.absi, arith.sitofp, arith.uitofp],
  ...[arith.negf, math.absf, arith.minimumf, arith.maximumf],
  ...[arith.addf, arith.subf, arith.mulf, arith.cmpf, arith.select],
]);

export class Formulas {
  /** The ops in each generic and in the formulas that it reads. It is infinite for one that is no formula. */
  private readonly sizes = new Map<Operation, number>();

  has(op: Operation): boolean {
    return this.sizeOf(op, MAX_SIZE) <= MAX_SIZE;
  }

  /** `depth` bounds the recursion. */
  private sizeOf(op: Operation | undefined, depth: number): number {
    if (op && keepsAxes(op)) return this.sizeOf(op.operands[0].definingOp, depth);
    if (!op || !linalg.generic.is(op) || depth === 0) return Infinity;
    const size = this.sizes.get(op) ?? this.measure(LoopNest.of(op) as LoopNest, depth);
    this.sizes.set(op, size);
    return size;
  }

  private measure(nest: LoopNest, depth: number): number {
    if (!isElementwise(nest)) return Infinity;
    let size = 0;
    for (let op = nest.op.body.first; op?.next; op = op.next)
      if (!op.has('constant')) size += CHEAP.has(op.definition) ? 1 : Infinity;
    const loops = nest.outputs[0].map.positions.filter((_, axis) => nest.op.result.tensorType.shape[axis] !== 1);
    for (const { value, map } of nest.inputs) {
      if (size > MAX_SIZE) break;
      const isAsLarge = loops.every((loop) => map.usedLoops.has(loop));
      if (isAsLarge && !splatOf(value)) size += this.sizeOf(value.definingOp, depth - 1);
    }
    return size;
  }
}

/** Whether it is a reshape that only adds and removes axes of size 1, and so will be folded away. */
export function keepsAxes(op: Operation): boolean {
  const axesOf = ({ tensorType }: Value): string => tensorType.shape.filter((size) => size !== 1).join();
  return flowTensor.reshape.is(op) && op.result.tensorType.isStatic && axesOf(op.operands[0]) === axesOf(op.result);
}
