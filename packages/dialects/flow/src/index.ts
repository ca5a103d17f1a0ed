import type { Dialect } from '@weft/ir-core';
import * as flowTensor from './flow-tensor.ts';
import { dispatch, executable, executableExport, region, ret } from './flow.ts';
import * as hal from './hal.ts';
import { hints } from './hints.ts';
import * as flowInput from './input.ts';

export { flowInput, flowTensor, hal, hints };
/** The ops that form, outline and launch dispatches. */
export const flow = { dispatch, executable, region, ret };
export { entryPointOf } from './flow.ts';
export { sizesOf } from './sized-type.ts';

/** The ops that the flow pipeline writes. */
export const flowDialect: Dialect = {
  name: 'flow',
  ops: [...Object.values(flow), ...Object.values(flowTensor), executableExport],
};

/** The ops of `flow` and `hal` that only inputs hold. */
export const flowInputDialects: readonly Dialect[] = [
  {
    name: 'flow',
    ops: [...Object.values(flowInput), ...hints],
    aliases: { 'flow.tensor.alloca': flowTensor.empty, 'iree_tensor_ext.bitcast': flowInput.bitcast },
  },
  { name: 'hal', ops: Object.values(hal) },
];
