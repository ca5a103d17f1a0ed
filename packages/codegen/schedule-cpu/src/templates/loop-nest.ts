// The fallback: a plain loop nest for each output, which computes every element from the arguments.
import { dims } from '@weft/ir-core';
import { Evaluation, probesFor, Survey, type Dispatch } from '@weft/schedule-core';
import { forEachItem, SCALAR_PENALTY } from '../loops.ts';
import type { Plan } from '../template.ts';

/** Item i is element i of each output that has so many. */
export function loopNest(dispatch: Dispatch): Plan {
  const outputs = dispatch.outputs
    .map((output) => ({ output, shape: dispatch.shapeOf(output.value) }))
    .filter(({ shape }) => !shape.includes(0));
  const survey = new Survey(dispatch);
  for (const { output, shape } of outputs) survey.outputs([output], probesFor(shape));
  return {
    items: outputs.map(({ shape }) => dims.product(shape)).reduce(dims.max, 0),
    itemCost: dims.mul(survey.cost, SCALAR_PENALTY),
    write(k) {
      for (const { output, shape } of outputs) {
        const end = k.b.min(k.end, k.value(dims.product(shape)));
        k.b.when(k.b.lt(k.begin, end), () =>
          forEachItem(k, shape, (index) => new Evaluation(k).storeOutputs(index, [output]), end),
        );
      }
    },
  };
}
