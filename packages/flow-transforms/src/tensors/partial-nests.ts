// Rebuilds a generic with one output on slices of its operands, so that it computes that slice of its result.
import { linalg, LoopNest, type Access } from '@weft/dialect-linalg';
import { DimEmitter, type BinaryOp } from '@weft/dialect-standard';
import { Builder, loopsIn, type Dim, type Operation } from '@weft/ir-core';

/** Whether no formula in a map uses `loop`, so that a slice of it is a slice of each operand. */
export function canSlice({ inputs }: LoopNest, loop: number): boolean {
  return inputs.every(({ map }) =>
    map.results.every((at, axis) => map.positions[axis] >= 0 || !loopsIn(at).includes(loop)),
  );
}

export function rebuildOn(builder: Builder, { op, iterators }: LoopNest, accesses: readonly Access[]): Operation {
  const parts = { inputs: accesses.slice(0, -1), outputs: accesses.slice(-1), iterators };
  return LoopNest.build(builder, parts, (body, elements) => body.inline(op.body, elements));
}

/** Makes a body that asks for its position along `loop` get the one in the whole: `combine` of its own and `amount`. */
export function restorePositions(op: Operation, loop: number, combine: BinaryOp, amount: Dim): void {
  for (const index of op.body.operations.filter((each) => linalg.indexOp.match(each)?.dim === loop)) {
    const [builder, rhs] = [Builder.before(index), new DimEmitter(Builder.before(op)).index(amount)];
    index.replaceWith(combine.build(builder, { lhs: builder.clone(index).result, rhs }).results);
  }
}
