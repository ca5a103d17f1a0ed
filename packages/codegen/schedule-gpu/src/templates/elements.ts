// Outputs of one shape, with a thread for each small block of them: elementwise work, transposes, fills, slices and insertions,
// and the reductions that one thread does alone, such as pooling and depthwise convolution.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { byteWidth } from '@weft/kernel-ir';
import {
  collapse,
  costOf,
  Evaluation,
  foldLoops,
  pointwiseLoops,
  probesFor,
  sumsOf,
  Survey,
} from '@weft/schedule-core';
import type { Dispatch, Index, PointwiseLoops } from '@weft/schedule-core';
import { pointsOfBlock } from '../axis.ts';
import type { GpuCapabilities } from '../capabilities.ts';
import type { Template } from '../plan.ts';
import { chunks, guess, range } from '../sizes.ts';

/** A thread's block is no more work than this, in multiply-adds, so that the kernel's code stays short. */
const MOST_COST = 600;

/** A window's last loop is written out up to this length, so that neighbouring results share their loads. */
const UNROLLED_TAPS = 7;

export const elements: Template = (dispatch, plan) => {
  const loops = pointwiseLoops(dispatch);
  if (!loops) return false;
  const { extents, expand } = loops;
  const sizes = chooseBlock(dispatch, loops, plan.gpu);
  const counts = extents.map((extent, axis) => dims.floorDiv(extent, sizes[axis]));
  return plan.addThreads({ template: 'elements', dispatch }, dims.product(counts), (k, item) => {
    const [evaluation, isInside] = [new Evaluation(k), k.b.constant('i1', 1)];
    const indices = pointsOfBlock(k, k.split(item, counts), sizes, extents).map(expand);
    // In order, so that no reduction is first needed inside the loop of another.
    for (const nest of dispatch.nests) if (!nest.isParallel) reduceTogether(evaluation, nest, indices);
    k.storeAll(
      evaluation,
      indices.map((index) => ({ index, isInside })),
    );
  });
};

/** Four along the last axis make whole vectors, and whole words of bytes. Four more make vectors of what a transpose reads. */
function chooseBlock(dispatch: Dispatch, { extents, probes, survey }: PointwiseLoops, gpu: GpuCapabilities): number[] {
  const [sizes, last] = [extents.map(() => 1), extents.length - 1];
  const cost = dispatch.nests.reduce((sum, { op }) => sum + costOf(op.body), 1);
  if (last < 0 || dims.mod(extents[last], 4) !== 0 || 4 * cost > MOST_COST) return sizes;
  const [total, along] = [guess(dims.product(extents)), survey.readStrides(probes[last])];
  const isNarrow = dispatch.outputs.some(({ view }) => byteWidth(view.storage) < 4);
  if (total < gpu.busyThreads && !isNarrow) return sizes;

  const isScattered = (stride: Dim | undefined): boolean => stride !== 0 && stride !== 1;
  const reduces = dispatch.nests.some(({ isParallel }) => !isParallel);
  if (!along.some(isScattered)) {
    const takesStrip = reduces && total >= 8 * gpu.busyThreads && last > 0 && dims.mod(extents[last - 1], 2) === 0;
    return (takesStrip ? sizes.with(last - 1, 2) : sizes).with(last, 4);
  }
  const across = probes.findIndex((probe) =>
    survey.readStrides(probe).some((stride, at) => stride === 1 && isScattered(along[at])),
  );
  const transposes = across >= 0 && !reduces && dims.mod(extents[across], 4) === 0 && 16 * cost <= MOST_COST;
  return transposes ? sizes.with(across, 4).with(last, 4) : sizes.with(last, isNarrow ? 4 : 1);
}

/** Runs a reduction for all the indices in one set of loops. Each takes its terms in order. */
function reduceTogether(evaluation: Evaluation, nest: LoopNest, indices: readonly Index[]): void {
  const { k } = evaluation;
  const probes = probesFor(k.dispatch.extentsOf(nest));
  const [reduced, along] = [k.dispatch.extentsOf(nest), probes].map((list) => list.slice(nest.parallelCount));
  const { extents, expand } = collapse(reduced, along, new Survey(k.dispatch).step(nest, probes));
  const last = extents.at(-1);
  const isShort =
    typeof last === 'number' && last <= UNROLLED_TAPS && last * indices.length * costOf(nest.op.body) <= MOST_COST;
  const [outer, taps] = isShort ? [extents.slice(0, -1), range(last).map((tap) => [tap])] : [extents, [[]]];

  const count = nest.outputs.length;
  const initial = indices.flatMap((index) => nest.outputs.map(({ value }) => evaluation.element(value, index)));
  const sums = indices.flatMap(() => sumsOf(nest));
  const results = foldLoops(k, outer, initial, sums, (counters, carried) => {
    const inner = evaluation.nested();
    return chunks(carried, count).flatMap((start, at) =>
      taps.reduce((values, tap) => inner.step(nest, [...indices[at], ...expand([...counters, ...tap])], values), start),
    );
  });
  results.forEach((value, at) =>
    evaluation.define(nest.op.results[at % count], indices[Math.floor(at / count)], value),
  );
}
