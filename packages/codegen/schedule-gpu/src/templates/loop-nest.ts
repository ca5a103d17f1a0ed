// The fallback: a thread for each element of each output, which computes it from the arguments.
import { dims } from '@weft/ir-core';
import { Evaluation } from '@weft/schedule-core';
import type { Template } from '../plan.ts';

export const loopNest: Template = (dispatch, plan) => {
  for (const output of dispatch.outputs) {
    const shape = dispatch.shapeOf(output.value);
    plan.addThreads({ template: 'loopNest', dispatch }, dims.product(shape), (k, item) =>
      new Evaluation(k).storeOutputs(k.split(item, shape), [output]),
    );
  }
  return true;
};
