// Outputs of one shape, in vectors along their last axis: elementwise work, fills, slices and insertions, and the
// reductions in which each lane has its own accumulator, such as column sums and pooling.
import { dims } from '@weft/ir-core';
import { Evaluation, pointwiseLoops } from '@weft/schedule-core';
import { chooseLanes, vectorItems } from '../loops.ts';
import type { Template } from '../template.ts';

export const pointwise: Template = (dispatch, cpu) => {
  const loops = pointwiseLoops(dispatch);
  if (!loops) return undefined;
  const { extents, expand, survey } = loops;
  const reductions = dispatch.nests.filter((nest) => !nest.isParallel);
  const total = dims.product(reductions.length > 0 ? dispatch.extentsOf(reductions[0]) : extents);
  const cover = vectorItems(extents, chooseLanes(cpu, extents.at(-1) ?? 1, total, survey.isWide));
  return {
    items: cover.items,
    itemCost: dims.mul(cover.weight, survey.cost),
    write: (k) =>
      cover.forEach(k, (counters) => {
        const [evaluation, index] = [new Evaluation(k), expand(counters)];
        // In order, so that no reduction is first needed inside the loop of another.
        for (const { op } of reductions) evaluation.element(op.results[0], index);
        evaluation.storeOutputs(index);
      }),
  };
};
