// Scatter. Updates that may collide are made in their order, so results are those of a CPU, and need no atomics on floats.
import { scatter as scatterOp } from '@weft/dialect-linalg';
import { dims, type Dim, type Operation } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import { areInside, Body, Evaluation, offsetAt, type Dispatch, type Index, type View } from '@weft/schedule-core';
import type { Plan, Template } from '../plan.ts';
import { range, reaches } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';

/** A thread takes a line of updates alone if it has no more than this, or if the lines would fill this share of the GPU. */
const [FEW_UPDATES, FILLED] = [16, 1 / 4];

const DROPPED = -1;

export const scatter: Template = (dispatch, plan) => {
  const op = dispatch.ordered;
  if (!op || !scatterOp.is(op)) return false;
  const updates = new Updates(dispatch, op);
  const { count, length, bounds } = updates;
  if ([count, length, ...bounds].includes(0)) return true;
  plan.lengths.add(count).add(length);
  return plan.either(
    dims.max(dims.less(length, FEW_UPDATES + 1), reaches(count, FILLED * plan.gpu.busyThreads)),
    () => byThreads(updates, plan),
    () => byBlocks(updates, plan),
  );
};

/** The updates, in `count` lines of `length`. Those in different lines never collide. */
class Updates {
  readonly count: Dim;
  readonly length: Dim;
  readonly bounds: readonly Dim[];
  readonly views: readonly View[];
  readonly #across: readonly Dim[];
  readonly #along: readonly Dim[];

  constructor(
    readonly dispatch: Dispatch,
    private readonly op: Operation,
  ) {
    const { updates, outputs, parallel_axes: parallel } = scatterOp.read(op);
    const shape = dispatch.shapeOf(updates[0]);
    this.#across = shape.map((extent, axis) => (parallel.includes(axis) ? extent : 1));
    this.#along = shape.map((extent, axis) => (parallel.includes(axis) ? 1 : extent));
    [this.count, this.length] = [dims.product(this.#across), dims.product(this.#along)];
    this.bounds = dispatch.shapeOf(outputs[0]);
    this.views = op.results.map((result) => dispatch.outputs.filter(({ value }) => value === result)[0].view);
  }

  indexOf(k: ThreadWriter, line: Dim, position: Value): Index {
    const start = k.split(line, this.#across);
    return k.split(k.symbol(position), this.#along).map((step, axis) => dims.add(step, start[axis]));
  }

  targetOf(k: ThreadWriter, index: Index): [Index, isInside: Value] {
    const target = new Body(new Evaluation(k)).locate(this.op.regions[0].entry, index);
    return [target, areInside(k, target, this.bounds) as Value];
  }

  apply(k: ThreadWriter, index: Index, target: Index): void {
    const [{ op, views }, evaluation] = [this, new Evaluation(k)];
    const { updates } = scatterOp.read(op);
    const argument = (at: number): Value =>
      at < views.length ? k.load(views[at], target) : evaluation.element(updates[at - views.length], index);
    new Body(evaluation).run(op.regions[1].entry, argument).forEach((value, at) => k.store(views[at], target, value));
  }
}

function byThreads(updates: Updates, plan: Plan): void {
  const { dispatch, count, length } = updates;
  plan.addThreads({ template: 'scatter', dispatch }, count, (k, line) =>
    k.b.loop(0, k.value(length), 1, (position) => {
      const index = updates.indexOf(k, line, position);
      const [target, isInside] = updates.targetOf(k, index);
      k.b.when(isInside, () => updates.apply(k, index, target));
    }),
  );
}

/** A workgroup takes a block of its line at a time. The first thread with each target makes all the block's updates to it. */
function byBlocks(updates: Updates, plan: Plan): void {
  const [{ dispatch, count, length, views }, threads] = [updates, plan.gpu.maxThreads];
  plan.add({
    template: 'scatterBlocks',
    dispatch,
    groups: count,
    threads,
    write(k) {
      const [{ b }, thread, end] = [k, k.value(k.thread), k.value(length)];
      const targets = b.shared(threads);
      b.loop(0, end, threads, (start) => {
        const size = b.min(b.sub(end, start), threads);
        const indexAt = (place: Value): Index => updates.indexOf(k, k.group, b.add(start, place));
        const [target, isInside] = updates.targetOf(k, indexAt(b.min(thread, b.sub(size, 1))));
        const isLive = b.and(isInside, b.lt(thread, size));
        const own = b.select(isLive, k.value(offsetAt(views[0], target)), DROPPED);
        b.store('i32', targets, thread, own);
        b.barrier();
        const collides = (other: Value): Value => b.eq(b.load('i32', targets, other), own);
        const [first, last] = spanOf(b, size, thread, collides);
        b.when(b.and(isLive, b.eq(first, thread)), () =>
          b.loop(thread, b.add(last, 1), 1, (other) =>
            b.when(collides(other), () => updates.apply(k, indexAt(other), target)),
          ),
        );
        b.barrier('bindings');
        b.barrier();
      });
    },
  });
}

/** The first and last of the places below `size` that pass a test, counting `own`. It tries four at a time. */
function spanOf(b: KernelBuilder, size: Value, own: Value, passes: (place: Value) => Value): readonly Value[] {
  return b.for(0, size, 4, [own, own], (quad, span) =>
    range(4).reduce(([first, last], at) => {
      const place = b.select(passes(b.add(quad, at)), b.add(quad, at), own);
      return [b.min(first, place), b.max(last, place)];
    }, span),
  );
}
