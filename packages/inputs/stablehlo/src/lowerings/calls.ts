// Calls, which are inlined, and custom calls, which are expanded.
import { stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { lower, type Lowering } from '../lowering.ts';
import { divideSizes } from '../size-division.ts';
import { convertCustomCall } from './custom-calls.ts';

export const calls: readonly Lowering[] = [
  lower(
    func.call,
    ({ callee, operands }, context) => divideSizes(callee, operands, context) ?? context.call(callee, operands),
  ),
  lower(stablehlo.customCall, convertCustomCall),
];
