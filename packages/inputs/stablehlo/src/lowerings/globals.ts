// State and external parameters, which StableHLO leaves to other dialects.
import { util } from '@weft/dialect-util';
import { lower, type Lowering } from '../lowering.ts';

export const globals: readonly Lowering[] = [
  lower(util.load, ({ global }, { builder, op }) =>
    builder.wrap(util.load.build(builder.ir, { global }, { resultTypes: [op.result.type] }).result),
  ),
  lower(util.store, ({ global, value }, { builder, op }) => {
    util.store.build(builder.ir, { global, value: builder.unwrap(value, op.operands[0].tensorType) });
    return [];
  }),
];
