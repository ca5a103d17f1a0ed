// Elementwise work whose last axis is too short for a vector: the parts of complex numbers, or the channels of a pixel.
// Vectors run along the axis before it, one for each position of the last, and are woven together when stored.
import { dims } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import { Evaluation, offsetAt, pointwiseLoops } from '@weft/schedule-core';
import { vectorItems } from '../loops.ts';
import type { Template } from '../template.ts';

export const interleave: Template = (dispatch, { lanes }) => {
  const width = dispatch.outputs.length > 0 ? dispatch.shapeOf(dispatch.outputs[0].value).at(-1) : undefined;
  if ((width !== 2 && width !== 3) || !dispatch.nests.every((nest) => nest.isParallel)) return undefined;
  const loops = pointwiseLoops(dispatch);
  if (!loops || loops.extents.at(-1) !== width || dims.isAtMost(loops.extents.at(-2) ?? 0, lanes - 1)) return undefined;
  const { extents, expand, survey } = loops;
  const cover = vectorItems(extents.slice(0, -1), lanes);
  return {
    items: cover.items,
    itemCost: dims.product([cover.weight, width, survey.cost]),
    write: (k) =>
      cover.forEach(k, (outer) => {
        const evaluation = new Evaluation(k);
        const indices = Array.from({ length: width }, (_, position) => expand([...outer, position]));
        const results = dispatch.outputs.map(({ value }) => indices.map((index) => evaluation.element(value, index)));
        dispatch.outputs.forEach(({ view }, at) => {
          const [first, second] = indices.map((index) => offsetAt(view, index));
          const run = k.runOf(first);
          if (run?.stride !== width || dims.sub(second, first) !== 1) {
            return indices.forEach((index, position) => k.store(view, index, results[at][position]));
          }
          const parts = results[at].map((part) => k.b.splat(part, run.lanes));
          k.b.store(view.storage, ...k.address(view, run.first), weave(k.b, parts));
        });
      }),
  };
};

/** Lane 0 of each part, then lane 1 of each, and so on. */
function weave(b: KernelBuilder, [first, second, third]: readonly Value[]): Value {
  const { lanes } = first;
  const picks = (width: number): number[] =>
    Array.from({ length: width * lanes }, (_, at) => (at % width) * lanes + Math.floor(at / width));
  if (!third) return b.shuffle(first, second, picks(2));
  const join = (low: Value, high: Value): Value =>
    b.shuffle(
      low,
      high,
      Array.from({ length: 2 * lanes }, (_, lane) => lane),
    );
  return b.shuffle(join(first, second), join(third, third), picks(3));
}
