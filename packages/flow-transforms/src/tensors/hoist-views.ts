// Puts each chain of views in the order in which a kernel can read through all of it: the reshape first, which the host
// makes for nothing, then the slice, and last the transpose or broadcast, which fusion joins to its reader. In any other
// order some link must be stored, as the queries, keys and values of a joint projection would be.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, type Access } from '@weft/dialect-linalg';
import { keptAxes, shapedType, tensor } from '@weft/dialect-standard';
import { AffineMap, Builder, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildCopy, buildSlice, copyOf, shapedOf, windowOf, withShape } from '../views.ts';
import { reshapeWindow, runsOf, type Run } from './reshape-runs.ts';
import { reshapeWithinPad } from './window-pads.ts';

/** Models chain three or four views. Each reshape rebuilds the links that it passes, so without a limit time is quadratic. */
const MAX_LINKS = 8;

export const hoistViews: Pass = {
  name: 'weft-hoist-views',
  summary: 'Moves reshapes ahead of slices, and both ahead of transposes and broadcasts, so that none is stored.',
  run(module) {
    const shapes = new ShapeAnalysis();
    let hasChanged = false;
    for (const op of hostOps(module)) {
      if (!isView(op) || !mayHoist(op.operands[0]) || !isReadByKernels(op.result)) continue;
      const [views, like] = [new Views(Builder.before(op), shapes), shapedOf(shapes, op.result)];
      if (like.type !== shapedType(like.shape, like.type.element)) continue;
      const hoisted = flowTensor.reshape.is(op) ? views.reshapeAhead(op.operands[0], like.shape) : views.sliceAhead(op);
      if (hoisted?.type !== like.type) continue;
      op.replaceWith([hoisted]);
      hasChanged = true;
    }
    if (hasChanged) removeDeadCode(module);
  },
};

const isView = (op: Operation): boolean => flowTensor.reshape.is(op) || tensor.extractSlice.is(op);

const mayHoist = (source: Value): boolean => tensor.extractSlice.is(source.definingOp) || copyOf(source) !== undefined;

/** Any other reader needs it in memory, where a view of one stored copy is the cheaper. */
function isReadByKernels({ uses }: Value, links = MAX_LINKS): boolean {
  return uses.every(({ user, index }) =>
    isView(user)
      ? links > 0 && isReadByKernels(user.result, links - 1)
      : index < (LoopNest.of(user)?.inputs.length ?? 0),
  );
}

/** Builds views in that order. */
export class Views {
  constructor(
    private readonly builder: Builder,
    private readonly shapes: ShapeAnalysis,
    /** How many more slices and copies a reshape may pass. */
    private readonly links = MAX_LINKS,
  ) {}

  reshape(value: Value, shape: readonly Dim[]): Value {
    const source = flowTensor.reshape.match(value)?.source ?? value;
    const isSame =
      this.shapes.shapeOf(source).length === shape.length &&
      this.shapes.shapeOf(source).every((size, axis) => size === shape[axis]);
    const hoisted =
      isSame || this.links === 0
        ? undefined
        : new Views(this.builder, this.shapes, this.links - 1).reshapeAhead(source, shape);
    return reshapeWithinPad(this.builder, this.shapes, hoisted ?? source, withShape(value, shape));
  }

  /** A reshape of `value` that goes ahead of the slice or copy that makes it, if one can. */
  reshapeAhead(value: Value, shape: readonly Dim[]): Value | undefined {
    const [op, origin] = [value.definingOp, this.originOf(value)];
    if (origin) return this.reshapeCopy(origin, this.shapes.shapeOf(value), shape);
    return op && tensor.extractSlice.is(op) ? this.reshapeSlice(op, shape) : undefined;
  }

  /** The slice `op`, taken ahead of the copy that it reads, if it can be. */
  sliceAhead(op: Operation): Value | undefined {
    const [origin, window] = [this.originOf(op.operands[0]), windowOf(this.shapes, op)];
    if (!origin) return undefined;
    const { value, map } = origin;
    const [offsets, sizes, strides] = [window.offsets, window.sizes, window.strides].map((list) => map.apply(list));
    const part = buildSlice(this.builder, this.shapes, value, { offsets, sizes, strides });
    const kept = keptAxes(tensor.extractSlice.read(op), op.result.tensorType);
    const axes = map.positions.filter((axis) => kept.includes(axis));
    const source = this.reshape(
      part,
      axes.map((axis) => window.sizes[axis]),
    );
    const reads = AffineMap.select(
      kept.length,
      axes.map((axis) => kept.indexOf(axis)),
    );
    return buildCopy(this.builder, source, reads, withShape(value, this.shapes.shapeOf(op.result)));
  }

  /** Where `value` is read from, if it is made by transposes and broadcasts. */
  private originOf(value: Value): Access | undefined {
    const copy = copyOf(value);
    if (!copy?.outputs[0].map.isIdentity || copy.op.block !== this.builder.block) return undefined;
    const [read] = copy.inputs;
    if (!read.map.isProjectedPermutation) return undefined;
    const earlier = this.originOf(read.value);
    return earlier ? { ...earlier, map: earlier.map.compose(read.map) } : read;
  }

  /** The axes of each run must all be broadcast, or follow one another in the source too. */
  private reshapeCopy({ value, map }: Access, own: readonly Dim[], shape: readonly Dim[]): Value | undefined {
    const runs = runsOf(own, shape);
    const read = map.positions.filter((axis) => own[axis] !== 1);
    const placeOf = ({ from }: Run): number => read.indexOf(from[0]);
    const isWhole = (run: Run): boolean =>
      run.from.every((axis, at) => read.indexOf(axis) === (placeOf(run) < 0 ? -1 : placeOf(run) + at));
    if (!runs?.every(isWhole)) return undefined;
    const inOrder = runs.filter((run) => placeOf(run) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
    const axes = inOrder.flatMap(({ to }) => to);
    const source = this.reshape(
      value,
      axes.map((axis) => shape[axis]),
    );
    return buildCopy(this.builder, source, AffineMap.select(shape.length, axes), withShape(value, shape));
  }

  private reshapeSlice(op: Operation, shape: readonly Dim[]): Value | undefined {
    const [source] = op.operands;
    const reshaped = reshapeWindow(this.shapes.shapeOf(source), windowOf(this.shapes, op), shape);
    return (
      reshaped && buildSlice(this.builder, this.shapes, this.reshape(source, reshaped.whole), reshaped.window, shape)
    );
  }
}
