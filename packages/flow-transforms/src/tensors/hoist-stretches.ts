// A dynamic size that may be a broadcasting 1 is read through a slice whose stride is 0 or 1. Kernels read through such a
// stretch for nothing, but only from memory, so one that stands between two ops keeps them from fusing. This moves it back
// to tensors that are stored anyway: before elementwise work, and from attention's scores or weights to its queries and keys.
//
// Where a size is indeed 1, the ops that a stretch has passed repeat their work. So outside attention it passes no product or reduction.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, matchContraction, type Access } from '@weft/dialect-linalg';
import { arith, tensor } from '@weft/dialect-standard';
import { Builder, dims, isDead, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, Pass, Value } from '@weft/ir-core';
import { followScores, hasPower } from '../attention/chain.ts';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, buildFill, buildReshape, buildSlice, shapedOf, windowOf, withShape } from '../views.ts';
import { canSlice, rebuildOn, restorePositions } from './partial-nests.ts';
import { axesAfterReshape } from './window-pads.ts';

/** Position i of `size` reads position `i * stride`. */
interface Step {
  readonly size: Dim;
  readonly stride: Dim;
}

/** By axis, or by loop. Any other is taken whole. */
type Steps = ReadonlyMap<number, Step>;

/** How many ops a search follows. From masked scores back to a cache of grouped keys is about ten. */
const MAX_DEPTH = 24;

export const hoistStretches: Pass = {
  name: 'weft-hoist-stretches',
  summary:
    'Moves the broadcast of a dynamic size that may be 1 ahead of the operations that it would keep from fusing.',
  run(module) {
    const shapes = new ShapeAnalysis();
    let hasChanged = false;
    for (const op of hostOps(module)) {
      const steps = tensor.extractSlice.is(op) ? stepsOf(op, shapes) : undefined;
      if (steps && new Hoisting(op, shapes).hoist(steps)) hasChanged = true;
    }
    if (hasChanged) removeDeadCode(module);
  },
};

/** What a slice takes of each axis that it changes, if it is a stretch. */
function stepsOf(op: Operation, shapes: ShapeAnalysis): Steps | undefined {
  const [{ offsets, sizes, strides }, whole] = [windowOf(shapes, op), shapes.shapeOf(op.operands[0])];
  const isStretch =
    op.result.tensorType.shape.length === whole.length &&
    offsets.every((offset) => offset === 0) &&
    strides.every((stride) => dims.isAtMost(stride, 1)) &&
    strides.some((stride) => stride !== 1);
  if (!isStretch) return undefined;
  const changed = [...whole.keys()].filter((axis) => strides[axis] !== 1 || sizes[axis] !== whole[axis]);
  return new Map(changed.map((axis) => [axis, { size: sizes[axis], stride: strides[axis] }]));
}

/** The ops are built anew where the slice stands, since its sizes are known and checked only from there on. */
class Hoisting {
  private readonly builder: Builder;
  private readonly isMasking: boolean;
  /** If the slice takes attention's weights, all from the scores on. Nothing else reads these, so they move together. */
  private readonly softmax: ReadonlySet<Value>;
  private readonly copies = new Map<Value, { steps: Steps; copy: Value }>();
  /** Each is after those that it reads. */
  private readonly passed: Operation[] = [];

  constructor(
    private readonly slice: Operation,
    private readonly shapes: ShapeAnalysis,
  ) {
    this.builder = Builder.before(slice);
    this.isMasking = reachesPower(slice.result);
    this.softmax = softmaxBefore(slice);
  }

  /** Says whether the slice has moved. */
  hoist(steps: Steps): boolean {
    const { slice, builder, shapes } = this;
    const value = this.rebuilt(slice.operands[0], steps, MAX_DEPTH);
    if (!value) return false;
    slice.replaceWith([buildReshape(builder, shapes, value, shapedOf(shapes, slice.result))]);
    // What they read must be seen to have one reader when the next stretch is moved.
    for (const op of this.passed.toReversed()) if (isDead(op)) op.erase();
    return true;
  }

  private stretched(value: Value, steps: Steps, depth: number): Value {
    if (steps.size === 0) return value;
    const { builder, shapes } = this;
    const like = withShape(value, this.shapeAfter(value, steps));
    const filler = linalg.fill.match(value)?.value;
    if (filler) return buildFill(builder, filler, like);
    if (tensor.empty.is(value.definingOp)) return buildEmpty(builder, like);
    const [offsets, strides] = [like.shape.map(() => 0), like.shape.map((_, axis) => steps.get(axis)?.stride ?? 1)];
    return (
      this.rebuilt(value, steps, depth) ?? buildSlice(builder, shapes, value, { offsets, sizes: like.shape, strides })
    );
  }

  /** The op that makes `value`, on stretched operands, if the stretch should pass it. */
  private rebuilt(value: Value, steps: Steps, depth: number): Value | undefined {
    const op = this.producerOf(value);
    if (!op || depth === 0) return undefined;
    const earlier = this.copies.get(value);
    if (earlier) return areSame(earlier.steps, steps) ? earlier.copy : undefined;
    const left = this.softmax.has(value) ? depth : depth - 1;
    const copy = flowTensor.reshape.is(op) ? this.rebuiltReshape(op, steps, left) : this.rebuiltNest(op, steps, left);
    if (!copy) return undefined;
    this.copies.set(value, { steps, copy });
    this.passed.push(op);
    return copy;
  }

  private rebuiltNest(op: Operation, steps: Steps, depth: number): Value | undefined {
    const nest = LoopNest.of(op);
    if (!nest || this.endsReduction(op.result, MAX_DEPTH)) return undefined;
    const loops = new Map([...steps].map(([axis, step]) => [nest.outputs[0].map.positions[axis], step]));
    if (loops.has(-1) || ![...loops.keys()].every((loop) => canSlice(nest, loop))) return undefined;
    const accesses = nest.accesses.map(({ value, map }): Access => {
      const own = map.positions.flatMap((loop, axis) => (loops.has(loop) ? [[axis, loops.get(loop)]] : []));
      return { value: this.stretched(value, new Map(own as [number, Step][]), depth), map };
    });
    this.builder.location = op.location;
    const copy = rebuildOn(this.builder, nest, accesses);
    for (const [loop, { stride }] of loops) if (stride !== 1) restorePositions(copy, loop, arith.muli, stride);
    return copy.result;
  }

  private rebuiltReshape(op: Operation, steps: Steps, depth: number): Value | undefined {
    const [{ builder, shapes }, [source]] = [this, op.operands];
    const ordered = [...steps].sort(([a], [b]) => a - b);
    const axes = ordered.map(([axis]) => axis);
    const moved = axesAfterReshape(axes, shapes.shapeOf(op.result), shapes.shapeOf(source));
    if (!moved) return undefined;
    const before = this.stretched(source, new Map(ordered.map(([, step], at) => [moved[at], step])), depth);
    return buildReshape(builder, shapes, before, withShape(op.result, this.shapeAfter(op.result, steps)));
  }

  /** The op in this block that makes `value` for one reader alone. With any other, it would be computed twice. */
  private producerOf(value: Value): Operation | undefined {
    const { definingOp: op, uses } = value;
    const isSole = this.softmax.has(value) || uses.filter(({ user }) => !tensor.dim.is(user)).length === 1;
    return isSole && op?.results.length === 1 && op.block === this.builder.block ? op : undefined;
  }

  /** Whether `value` is the result of a reduction that no stretch passes, or of work that will join that one's kernel. */
  private endsReduction(value: Value, depth: number): boolean {
    const op = this.producerOf(value);
    if (!op || depth === 0 || this.softmax.has(value)) return false;
    if (flowTensor.reshape.is(op)) return this.endsReduction(op.operands[0], depth - 1);
    const nest = LoopNest.of(op);
    if (!nest || nest.isCopy) return false;
    if (nest.isParallel) return nest.inputs.some((input) => this.endsReduction(input.value, depth - 1));
    return !(this.isMasking && matchContraction(nest)?.batch.length);
  }

  private shapeAfter(value: Value, steps: Steps): Dim[] {
    return this.shapes.shapeOf(value).map((size, axis) => steps.get(axis)?.size ?? size);
  }
}

function areSame(a: Steps, b: Steps): boolean {
  const isShared = ([at, { size, stride }]: [number, Step]): boolean =>
    b.get(at)?.size === size && b.get(at)?.stride === stride;
  return a.size === b.size && [...a].every(isShared);
}

/** The scores and all that is computed from them, if `slice` hands the weights of attention to its second product. */
function softmaxBefore(slice: Operation): ReadonlySet<Value> {
  const reader = slice.result.hasOneUse ? LoopNest.of(slice.result.uses[0].user) : undefined;
  const reached = new Set(reader && matchContraction(reader) ? [slice.operands[0]] : []);
  for (const { definingOp: op } of reached) {
    if (!op || reached.size > 2 * MAX_DEPTH) continue;
    const nest = LoopNest.of(op);
    const product = nest && matchContraction(nest);
    const inner = product?.batch.length ? followScores(op, slice)?.inner : undefined;
    if (inner?.has(slice.result)) return inner;
    if (flowTensor.reshape.is(op)) reached.add(op.operands[0]);
    else if (nest && !product) for (const { value } of nest.inputs) reached.add(value);
  }
  return new Set();
}

/** Whether elementwise work leads from `start` to an exponential, as it does from scores. */
function reachesPower(start: Value): boolean {
  const reached = new Set([start]);
  for (const { uses } of reached) {
    for (const { user } of reached.size > MAX_DEPTH ? [] : uses) {
      const nest = LoopNest.of(user);
      if (nest && hasPower(nest)) return true;
      if (nest?.isParallel || flowTensor.reshape.is(user)) reached.add(user.results[0]);
    }
  }
  return false;
}
