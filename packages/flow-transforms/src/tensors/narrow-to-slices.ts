// Computes only the part of a tensor that is read. A classifier that takes one token needs one row of all that follows
// its last attention's keys and values, and a language model that takes the last logits needs one row of its head.
//
// A backward sweep finds the part of each op's result that all its readers agree on, and a forward one rebuilds the ops.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, type Access } from '@weft/dialect-linalg';
import { arith, isControlFlow, tensor } from '@weft/dialect-standard';
import { Builder, dims, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, Pass, SymbolSource, Use, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, buildFill, buildReshape, buildSlice, shapedOf, windowOf, withShape } from '../views.ts';
import { canSlice, rebuildOn, restorePositions } from './partial-nests.ts';
import { axesAfterReshape } from './window-pads.ts';

interface Cut {
  readonly offset: Dim;
  readonly size: number;
  /** Whether it may lie outside its axis, and so relies on a check that stands before the slice. */
  readonly needsCheck: boolean;
}

/** By axis, or by loop. Any other is taken whole. */
type Cuts = ReadonlyMap<number, Cut>;

const NONE: Cuts = new Map();

export const narrowToSlices: Pass = {
  name: 'weft-narrow-to-slices',
  summary: 'Computes only the slice that is read of a product or a reduction, and of the operations that follow it.',
  run(module) {
    const [ops, narrowing] = [hostOps(module), new Narrowing()];
    for (const op of ops.toReversed()) narrowing.plan(op);
    for (const op of ops) narrowing.rebuild(op);
    if (narrowing.hasChanged) removeDeadCode(module);
  },
};

class Narrowing {
  private readonly shapes = new ShapeAnalysis();
  /** For each op that needs only parts of its operands, those parts. */
  private readonly needs = new Map<Operation, readonly Cuts[]>();
  /** The part of each result that would do. */
  private readonly wanted = new Map<Value, Cuts>();
  private readonly narrowed = new Map<Value, Value>();
  /** The ops that the backward sweep has reached, whose results the one that it is at cannot use, and the waits after each. */
  private readonly swept = new Map<Operation | undefined, number>();
  private waits = 0;

  get hasChanged(): boolean {
    return this.narrowed.size > 0;
  }

  plan(op: Operation): void {
    if (waitsForKernels(op)) this.waits++;
    this.swept.set(op, this.waits);
    if (tensor.extractSlice.is(op)) return void this.needs.set(op, [this.cutsOfSlice(op)]);
    if (op.results.length !== 1 || !(linalg.generic.is(op) || flowTensor.reshape.is(op))) return;
    const cuts = this.agreedCuts(op.result.uses);
    if (cuts.size === 0) return;
    const nest = LoopNest.of(op);
    if (nest) {
      const loops = new Map(
        [...cuts]
          .map(([axis, cut]): [number, Cut] => [nest.outputs[0].map.positions[axis], cut])
          .filter(([loop]) => canSlice(nest, loop)),
      );
      const needs = nest.accesses.map((access) => cutsOfAccess(access, loops));
      if (loops.size > 0) this.record(op, needs[nest.inputs.length], needs);
      return;
    }
    const [from, to] = [op.result, op.operands[0]].map((value) => this.shapes.shapeOf(value));
    const kept = [...cuts].flatMap(([axis, cut]) =>
      (axesAfterReshape([axis], from, to) ?? []).map((moved) => ({ axis, moved, cut })),
    );
    if (kept.length > 0)
      this.record(op, new Map(kept.map(({ axis, cut }) => [axis, cut])), [
        new Map(kept.map(({ moved, cut }) => [moved, cut])),
      ]);
  }

  /** Narrowing starts at an op that reduces. Ahead of one, a slice fuses with elementwise work wherever it stands. */
  rebuild(op: Operation): void {
    const needs = this.needs.get(op);
    const nest = needs && LoopNest.of(op);
    if (!needs || !(op.operands.some((value) => this.narrowed.has(value)) || nest?.isParallel === false)) return;
    const builder = Builder.before(op);
    if (tensor.extractSlice.is(op)) return this.rebuildSlice(builder, op);
    const like = withShape(op.result, this.shapeOfPart(op.result, this.wanted.get(op.result) ?? NONE));
    const partOf = (value: Value, at: number): Value => this.partOf(builder, value, needs[at]);
    if (!nest)
      return void this.narrowed.set(op.result, buildReshape(builder, this.shapes, partOf(op.operands[0], 0), like));

    const accesses = nest.accesses.map(({ value, map }, at) => ({ value: partOf(value, at), map }));
    const rebuilt = rebuildOn(builder, nest, accesses);
    for (const [axis, { offset }] of needs[nest.inputs.length]) {
      if (offset !== 0) restorePositions(rebuilt, nest.outputs[0].map.positions[axis], arith.addi, offset);
    }
    this.narrowed.set(op.result, rebuilt.result);
  }

  private record(op: Operation, wanted: Cuts, needs: readonly Cuts[]): void {
    this.wanted.set(op.result, wanted);
    this.needs.set(op, needs);
  }

  /** An offset must follow from the size of its axis, as the last token's does. Any other may have yet to be checked. */
  private cutsOfSlice(op: Operation): Cuts {
    const [{ offsets, sizes, strides }, whole] = [windowOf(this.shapes, op), this.shapes.shapeOf(op.operands[0])];
    const cuts = new Map<number, Cut>();
    sizes.forEach((size, axis) => {
      if (typeof size !== 'number' || size === 0 || strides[axis] !== 1 || dims.isAtMost(whole[axis], 2 * size - 1))
        return;
      const known = dims.symbolsOf(whole[axis]);
      const isInside = dims.isAtMost(0, offsets[axis]) && dims.isAtMost(dims.add(offsets[axis], size), whole[axis]);
      if (dims.symbolsOf(offsets[axis]).every((symbol) => known.includes(symbol)))
        cuts.set(axis, { offset: offsets[axis], size, needsCheck: !isInside });
    });
    return cuts;
  }

  /** A reader in another block may not run, and may be guarded by a test that its slice is in bounds. */
  private agreedCuts(uses: readonly Use[]): Cuts {
    const [first = NONE, ...others] = uses.map(
      ({ user, index, value }) => (user.block === value.definingOp?.block && this.needs.get(user)?.[index]) || NONE,
    );
    const isAgreed = ([axis, { offset, size }]: [number, Cut]): boolean =>
      others.every((cuts) => cuts.get(axis)?.offset === offset && cuts.get(axis)?.size === size);
    const isSafe = (cut: Cut): boolean =>
      this.isKnown(cut) && !(cut.needsCheck && uses.some(({ user }) => this.swept.get(user) !== this.waits));
    return first.size === 0 ? NONE : new Map([...first].filter((entry) => isAgreed(entry) && isSafe(entry[1])));
  }

  /** Sizes that are equal at run time may have different sources, and a reader's may come later than what it reads. */
  private isKnown({ offset }: Cut): boolean {
    return dims.symbolsOf(offset).every(({ source }) => !this.swept.has((source as SymbolSource).value.definingOp));
  }

  private shapeOfPart(value: Value, cuts: Cuts): Dim[] {
    return this.shapes.shapeOf(value).map((size, axis) => cuts.get(axis)?.size ?? size);
  }

  private partOf(builder: Builder, value: Value, cuts: Cuts): Value {
    if (cuts.size === 0) return value;
    const sizes = this.shapeOfPart(value, cuts);
    const filler = linalg.fill.match(value)?.value;
    if (filler) return buildFill(builder, filler, withShape(value, sizes));
    if (tensor.empty.is(value.definingOp)) return buildEmpty(builder, withShape(value, sizes));
    const offsets = this.within(
      value,
      sizes.map((_, axis) => cuts.get(axis)?.offset ?? 0),
    );
    return buildSlice(builder, this.shapes, this.narrowed.get(value) ?? value, {
      offsets,
      sizes,
      strides: sizes.map(() => 1),
    });
  }

  private rebuildSlice(builder: Builder, op: Operation): void {
    const [[source], window] = [op.operands, windowOf(this.shapes, op)];
    const offsets = this.within(source, window.offsets);
    const part = buildSlice(builder, this.shapes, this.narrowed.get(source) ?? source, { ...window, offsets });
    op.replaceWith([buildReshape(builder, this.shapes, part, shapedOf(this.shapes, op.result))]);
  }

  /** Where the reader of a value finds its part, in the narrowed value if there is one. */
  private within(value: Value, offsets: readonly Dim[]): Dim[] {
    const cuts = this.narrowed.has(value) ? this.wanted.get(value) : undefined;
    return offsets.map((offset, axis) => (cuts?.has(axis) ? 0 : offset));
  }
}

/** The host checks sizes before it starts any kernel, but only as far as the next of these. */
function waitsForKernels(op: Operation): boolean {
  return tensor.extract.is(op) || flowTensor.load.is(op) || flowTensor.trace.is(op) || isControlFlow(op);
}

function cutsOfAccess({ map }: Access, loops: Cuts): Cuts {
  return new Map(map.positions.flatMap((loop, axis) => (loops.has(loop) ? [[axis, loops.get(loop) as Cut]] : [])));
}
