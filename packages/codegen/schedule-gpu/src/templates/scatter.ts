// Scatter. Updates that may collide are made in their order, so results are those of a CPU, and need no atomics on floats.
import { scatter as scatterOp } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { areInside, Body, Evaluation, type Index } from '@weft/schedule-core';
import type { Template } from '../plan.ts';
import { range, reaches } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';

/** A thread takes a line of updates alone if it has no more than this, or if the lines would fill this share of the GPU. */
const [FEW_UPDATES, FILLED] = [16, 1 / 4];

const DROPPED = -1;

export const scatter: Template = (dispatch, plan) => {
  const op = dispatch.ordered;
  if (!op || !scatterOp.is(op)) return false;
  const { updates, outputs, parallel_axes: parallel } = scatterOp.read(op);
  const [locate, combine] = op.regions.map((region) => region.entry);
  const [shape, bounds] = [updates[0], outputs[0]].map((value) => dispatch.shapeOf(value));
  if (shape.includes(0) || bounds.includes(0)) return true;
  const views = op.results.map((result) => dispatch.outputs.filter(({ value }) => value === result)[0].view);
  // Updates in different lines never collide.
  const [across, along] = [true, false].map((wanted) =>
    shape.map((extent, axis) => (parallel.includes(axis) === wanted ? extent : 1)),
  );
  const [lines, length] = [across, along].map(dims.product);

  const indexOf = (k: ThreadWriter, line: Index, position: Value): Index =>
    k.split(k.symbol(position), along).map((step, axis) => dims.add(step, line[axis]));
  const targetOf = (k: ThreadWriter, index: Index): [Index, isInside: Value] => {
    const target = new Body(new Evaluation(k)).locate(locate, index);
    return [target, areInside(k, target, bounds) as Value];
  };
  const update = (k: ThreadWriter, index: Index, target: Index): void => {
    const evaluation = new Evaluation(k);
    const argument = (at: number): Value =>
      at < views.length ? k.load(views[at], target) : evaluation.element(updates[at - views.length], index);
    new Body(evaluation).run(combine, argument).forEach((value, at) => k.store(views[at], target, value));
  };

  const byThreads = (): void => {
    plan.addThreads({ template: 'scatter', dispatch }, lines, (k, item) => {
      const line = k.split(item, across);
      k.b.loop(0, k.value(length), 1, (position) => {
        const index = indexOf(k, line, position);
        const [target, isInside] = targetOf(k, index);
        k.b.when(isInside, () => update(k, index, target));
      });
    });
  };

  // A workgroup takes a block of the line at a time. The first thread with each target makes all the block's updates to it.
  const threads = plan.gpu.maxThreads;
  const byBlocks = () =>
    plan.add({
      template: 'scatterBlocks',
      dispatch,
      groups: lines,
      threads,
      write(k) {
        const [{ b }, thread] = [k, k.value(k.thread)];
        const [line, targets] = [k.split(k.group, across), b.shared(threads)];
        const strides = bounds.map((_, axis): Dim => dims.product(bounds.slice(axis + 1)));
        b.loop(0, k.value(length), threads, (start) => {
          const position = b.add(start, thread);
          const [target, isInside] = targetOf(k, indexOf(k, line, b.min(position, k.value(dims.sub(length, 1)))));
          const isLive = b.and(isInside, b.lt(position, k.value(length)));
          const own = b.select(isLive, k.value(dims.weightedSum(target, strides)), DROPPED);
          b.store('i32', targets, thread, own);
          b.barrier();
          const [first, last] = b.for(
            0,
            b.min(b.sub(k.value(length), start), threads),
            4,
            [thread, thread],
            (quad, ends) =>
              range(4).reduce(([least, most], at) => {
                const other = b.select(b.eq(b.load('i32', targets, b.add(quad, at)), own), b.add(quad, at), thread);
                return [b.min(least, other), b.max(most, other)];
              }, ends),
          );
          b.when(b.and(isLive, b.eq(first, thread)), () =>
            b.loop(thread, b.add(last, 1), 1, (other) =>
              b.when(b.eq(b.load('i32', targets, other), own), () =>
                update(k, indexOf(k, line, b.add(start, other)), target),
              ),
            ),
          );
          b.barrier('bindings');
          b.barrier();
        });
      },
    });

  const suitsThreads = dims.max(dims.less(length, FEW_UPDATES + 1), reaches(lines, FILLED * plan.gpu.busyThreads));
  return plan.either(suitsThreads, byThreads, byBlocks);
};
