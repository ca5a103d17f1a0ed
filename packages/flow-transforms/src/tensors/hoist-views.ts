// Puts each chain of views in the order in which a kernel can read through all of it: the reshape first, which the host
// makes for nothing, then the slice, and last the transpose or broadcast, which fusion joins to its reader. In any other
// order some link must be stored, as the queries, keys and values of a joint projection would be.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, type Access } from '@weft/dialect-linalg';
import { keptAxes, mixedDims, shapedType, sliceOf, tensor } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildCopy, buildSlice, copyOf, shapedOf, withShape, type Window } from '../views.ts';
import { exactQuotient } from './axes.ts';
import { reshapeWithinPad } from './window-pads.ts';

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
function isReadByKernels({ uses }: Value): boolean {
  return uses.every(({ user, index }) =>
    isView(user) ? isReadByKernels(user.result) : index < (LoopNest.of(user)?.inputs.length ?? 0),
  );
}

/** Axes of a reshape's source and of its result that hold the same elements. None has size 1. */
interface Run {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

/** One axis of a tensor, and what a slice takes of it. */
type Cut = Readonly<Record<'whole' | 'offset' | 'size' | 'stride', Dim>>;

/** Builds views in that order. */
export class Views {
  constructor(
    private readonly builder: Builder,
    private readonly shapes: ShapeAnalysis,
  ) {}

  reshape(value: Value, shape: readonly Dim[]): Value {
    const source = flowTensor.reshape.match(value)?.source ?? value;
    const isSame =
      this.shapes.shapeOf(source).length === shape.length &&
      this.shapes.shapeOf(source).every((size, axis) => size === shape[axis]);
    const hoisted = isSame ? undefined : this.reshapeAhead(source, shape);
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
    const [origin, window] = [this.originOf(op.operands[0]), this.windowOf(op)];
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
    const [[source], { offsets, sizes, strides }] = [op.operands, this.windowOf(op)];
    const runs = runsOf(sizes, shape);
    if (!runs) return undefined;
    const before = this.shapes
      .shapeOf(source)
      .map((whole, axis): Cut => ({ whole, offset: offsets[axis], size: sizes[axis], stride: strides[axis] }));
    const cuts: Cut[] = [];
    let [nextFrom, nextTo] = [0, 0];
    // Between runs lie the axes of which the slice takes one position, and the result's axes of size 1.
    const skipTo = (from: number, to: number): void => {
      cuts.push(
        ...before.slice(nextFrom, from).filter(({ whole }) => whole !== 1),
        ...shape.slice(nextTo, to).map(uncut),
      );
    };
    for (const { from, to } of runs) {
      skipTo(from[0], to[0]);
      [nextFrom, nextTo] = [from[from.length - 1] + 1, to[to.length - 1] + 1];
      const after = recut(before.slice(from[0], nextFrom), shape.slice(to[0], nextTo));
      if (!after) return undefined;
      cuts.push(...after);
    }
    skipTo(before.length, shape.length);
    const all = (key: keyof Cut): Dim[] => cuts.map((cut) => cut[key]);
    const window = { offsets: all('offset'), sizes: all('size'), strides: all('stride') };
    return buildSlice(this.builder, this.shapes, this.reshape(source, all('whole')), window, shape);
  }

  private windowOf(op: Operation): Window {
    const slice = sliceOf(tensor.extractSlice.read(op));
    const [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides].map((list) =>
      mixedDims(list, this.shapes),
    );
    return { offsets, sizes, strides };
  }
}

const uncut = (size: Dim): Cut => ({ whole: size, offset: 0, size, stride: 1 });

/** The cuts of a run after it is reshaped. Only its outermost axis may be cut, and only at a step of the new one. */
function recut([outer, ...inner]: readonly Cut[], [size, ...others]: readonly Dim[]): Cut[] | undefined {
  if (inner.length === 0 && others.length === 0) return [outer];
  const isWhole = (cut: Cut): boolean => cut.size === cut.whole && cut.offset === 0 && cut.stride === 1;
  if (outer.stride !== 1 || typeof outer.offset !== 'number' || !inner.every(isWhole)) return undefined;
  const [oldStep, newStep] = [dims.product(inner.map((cut) => cut.size)), dims.product(others)];
  const inSteps = (count: Dim): Dim | undefined => (count === 0 ? 0 : exactQuotient(dims.mul(count, oldStep), newStep));
  const [whole, offset] = [outer.whole, outer.offset].map(inSteps);
  return whole === undefined || offset === undefined
    ? undefined
    : [{ whole, offset, size, stride: 1 }, ...others.map(uncut)];
}

/** The shortest runs into which a reshape falls, if its sizes are known to agree. */
function runsOf(source: readonly Dim[], result: readonly Dim[]): Run[] | undefined {
  if (source.includes(0) || dims.product(source) !== dims.product(result)) return undefined;
  const [from, to] = [source, result].map((shape) => [...shape.keys()].filter((axis) => shape[axis] !== 1));
  const ends = to.map((axis) => dims.product(result.slice(0, axis + 1)));
  const runs: Run[] = [];
  let [fromStart, toStart] = [0, 0];
  from.forEach((axis, at) => {
    const toEnd = ends.indexOf(dims.product(source.slice(0, axis + 1))) + 1;
    if (toEnd === 0) return;
    runs.push({ from: from.slice(fromStart, at + 1), to: to.slice(toStart, toEnd) });
    [fromStart, toStart] = [at + 1, toEnd];
  });
  return runs;
}
