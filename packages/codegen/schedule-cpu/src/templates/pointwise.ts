// Outputs of one shape, in vectors along their last axis: elementwise work, fills, slices and insertions, and the
// reductions in which each lane has its own accumulator, such as column sums and pooling.
import { dims } from '@weft/ir-core';
import { collapse, type Collapsed } from '../dispatch/collapse.ts';
import type { Dispatch } from '../dispatch/dispatch.ts';
import { sharedExtents } from '../dispatch/shared-loops.ts';
import { probesFor, Survey } from '../dispatch/survey.ts';
import { Evaluation } from '../evaluation/evaluation.ts';
import { chooseLanes, vectorItems } from '../loops.ts';
import type { Template } from '../template.ts';

export interface PointwiseLoops extends Collapsed {
  /** Of one step. */
  readonly survey: Survey;
}

/** The loops over the outputs' elements, if they all have one shape. */
export function pointwiseLoops(dispatch: Dispatch): PointwiseLoops | undefined {
  const shape = sharedExtents(dispatch);
  if (!shape || dispatch.outputs.some(({ view }) => view.strides.length !== shape.length)) return undefined;
  const probes = probesFor(shape);
  const survey = new Survey(dispatch).outputs(dispatch.outputs, probes);
  return { ...collapse(shape, probes, survey), survey };
}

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
