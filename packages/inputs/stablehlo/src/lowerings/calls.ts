// Calls and composites, which are inlined.
import { quantisationOf, stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { attr } from '@weft/ir-core';
import { topK } from '@weft/tensor-builder';
import { lower, type Lowering } from '../lowering.ts';
import { divideSizes } from '../size-division.ts';
import { convertCustomCall } from './custom-calls.ts';
import { UNARY } from './elementwise.ts';

/** JAX writes CHLO ops as composites, whose decompositions are slower than their own lowerings. */
const CHLO_FUNCTIONS = new Map(
  UNARY.filter(([{ name }]) => name.startsWith('chlo.')).map(([{ name }, compute]) => [name, compute]),
);

export const calls: readonly Lowering[] = [
  lower(
    func.call,
    ({ callee, operands }, context) => divideSizes(callee, operands, context) ?? context.call(callee, operands),
  ),
  lower(stablehlo.composite, ({ name, inputs, decomposition, composite_attributes: attributes }, context) => {
    if (context.op.operands.some(({ type }) => quantisationOf(type))) return context.call(decomposition, inputs);
    const compute = CHLO_FUNCTIONS.get(name);
    if (compute && inputs.length === 1) return inputs[0].map(compute);
    const k = name === 'chlo.top_k' && 'k' in attributes ? attr.integer.decode(attributes.k) : undefined;
    return k !== undefined && inputs.length === 1 ? topK(inputs[0], k) : context.call(decomposition, inputs);
  }),
  lower(stablehlo.customCall, convertCustomCall),
];
