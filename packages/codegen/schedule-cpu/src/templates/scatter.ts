// Scatter. Threads share out the parallel axes, and each takes the other axes in order, so collisions resolve alike.
import { scatter as scatterOp } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { areInside, asOneTerm, Body, costOf, Evaluation, MEMORY_COST } from '@weft/schedule-core';
import type { Index, KernelWriter } from '@weft/schedule-core';
import { forEachIndex, forEachItem } from '../loops.ts';
import type { Template } from '../template.ts';

/** How much of a parallel last axis goes in one item: several cache lines. */
const BLOCK = 128;

export const scatter: Template = (dispatch, { lanes }) => {
  const op = dispatch.ordered;
  if (!op || !scatterOp.is(op)) return undefined;
  const { updates, outputs, parallel_axes: parallel } = scatterOp.read(op);
  const [locate, combine] = op.regions.map((region) => region.entry);
  const [shape, bounds] = [updates[0], outputs[0]].map((value) => dispatch.shapeOf(value));
  const views = op.results.map((result) => dispatch.outputs.filter(({ value }) => value === result)[0].view);
  const last = shape.length - 1;
  const blocks = shape.map((extent, axis) =>
    axis < last ? extent : parallel.includes(axis) ? dims.ceilDiv(extent, BLOCK) : 1,
  );
  const [shared, serial] = [true, false].map((wanted) =>
    blocks.map((extent, axis) => (parallel.includes(axis) === wanted ? extent : 1)),
  );

  const update = (evaluation: Evaluation, index: Index, located: Index): void => {
    const { k } = evaluation;
    const target = located.map((position, axis) => asOneTerm(k, position, bounds[axis]));
    const argument = (at: number): Value =>
      at < views.length ? k.load(views[at], target) : evaluation.element(updates[at - views.length], index);
    new Body(evaluation).run(combine, argument).forEach((value, at) => k.store(views[at], target, value));
  };

  const updateOne = (k: KernelWriter, index: Index): void => {
    const evaluation = new Evaluation(k);
    const target = new Body(evaluation).locate(locate, index);
    const inside = areInside(k, target, bounds);
    if (inside) k.b.when(inside, () => update(evaluation, index, target));
  };

  /** Goes in vectors for as long as their targets are distinct, evenly spaced and in bounds. Gives where it stopped. */
  const updateVectors = (k: KernelWriter, outer: Index, from: Value, to: Value): Value => {
    const { b } = k;
    const [reached] = b.forWithExits(from, b.sub(to, lanes - 1), lanes, [from], (step, _, exitIf) => {
      const evaluation = new Evaluation(k);
      const first = k.counter(step, dims.sub(shape[last], lanes - 1));
      const index = [...outer, k.below(k.vector(first, lanes), shape[last])];
      const target = new Body(evaluation).locate(locate, index);
      const strides = target.map((position) => k.runOf(position)?.stride);
      const areDistinct =
        strides.every((stride) => typeof stride === 'number') && strides.some((stride) => stride !== 0);
      const inside = areDistinct ? areInside(k, target, bounds) : undefined;
      exitIf(inside ? b.not(inside) : b.constant('i1', 1), [step]);
      if (inside) update(evaluation, index, target);
      return [b.add(step, lanes)];
    });
    return reached;
  };

  const updateRun = (k: KernelWriter, index: Index): void => {
    const { b } = k;
    const [outer, end] = [index.slice(0, last), k.value(shape[last])];
    const from = k.value(dims.mul(index[last], BLOCK));
    const to = parallel.includes(last) ? b.min(b.add(from, BLOCK), end) : end;
    const rest = dims.isAtMost(shape[last], lanes - 1) ? from : updateVectors(k, outer, from, to);
    b.loop(rest, to, 1, (step) => updateOne(k, [...outer, k.counter(step, shape[last])]));
  };

  const run: Dim = last < 0 ? 1 : parallel.includes(last) ? dims.min(shape[last], BLOCK) : shape[last];
  return {
    items: shape.includes(0) || bounds.includes(0) ? 0 : dims.product(shared),
    itemCost: dims.product([...serial, run, costOf(locate) + costOf(combine) + 3 * MEMORY_COST * views.length]),
    write: (k) =>
      forEachItem(k, shared, (item) =>
        forEachIndex(k, serial, (steps) => {
          const index = item.map((position, axis) => (parallel.includes(axis) ? position : steps[axis]));
          (last < 0 ? updateOne : updateRun)(k, index);
        }),
      ),
  };
};
