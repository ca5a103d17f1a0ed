// Reductions and the work around them, on rows too short for a vector: a softmax of two classes, the norm of a point.
// Each lane takes a row of its own, and the positions in the row are unrolled.
import { dims } from '@weft/ir-core';
import { Evaluation, probesFor, sharedExtents, Survey } from '@weft/schedule-core';
import { MIN_LANES, vectorItems } from '../loops.ts';
import type { Template } from '../template.ts';

export const shortRows: Template = (dispatch, { lanes }) => {
  const reductions = dispatch.nests.filter((nest) => !nest.isParallel);
  const shared = reductions.length > 0 ? sharedExtents(dispatch) : undefined;
  if (!shared || dims.isAtMost(shared.at(-1) ?? 1, lanes - 1)) return undefined;
  const [width, ...others] = dispatch.nests.flatMap((nest) => dispatch.extentsOf(nest).slice(shared.length));
  if (typeof width !== 'number' || width >= MIN_LANES || others.some((extent) => extent !== width)) return undefined;
  const [single, whole] = [0, 1].map((extra) =>
    dispatch.outputs.filter(({ view }) => view.strides.length === shared.length + extra),
  );
  if (whole.length === 0 || single.length + whole.length < dispatch.outputs.length) return undefined;
  if (whole.some(({ value }) => !dispatch.producerOf(value))) return undefined;

  const positions = Array.from({ length: width }, (_, position) => position);
  const probes = probesFor(shared);
  const survey = new Survey(dispatch).outputs(single, probes);
  for (const position of positions) survey.outputs(whole, [...probes, position]);
  const cover = vectorItems(shared, lanes);
  return {
    items: cover.items,
    itemCost: dims.mul(cover.weight, survey.cost),
    write: (k) =>
      cover.forEach(k, (row) => {
        const evaluation = new Evaluation(k);
        // In order, so that no value of the whole row is first needed inside the loop of a reduction.
        for (const nest of dispatch.nests)
          if (nest.parallelCount === shared.length) evaluation.element(nest.op.results[0], row);
        for (const position of positions) evaluation.storeOutputs([...row, position], whole);
        evaluation.storeOutputs(row, single);
      }),
  };
};
