// The ops that compute nothing, but need their operands in memory: barriers and traces.
import { flowTensor } from '@weft/dialect-flow';
import { stablehlo } from '@weft/dialect-stablehlo';
import { util } from '@weft/dialect-util';
import { DYNAMIC } from '@weft/ir-core';
import type { Tensor, TensorBuilder } from '@weft/tensor-builder';
import { borrow, lower, type Lowering } from '../lowering.ts';

/** The same tensors, of which nothing is known but their shapes. */
function hide(builder: TensorBuilder, tensors: readonly Tensor[]): readonly Tensor[] {
  if (builder.isInKernel || tensors.length === 0) return tensors;
  const { results } = util.optimizationBarrier.build(builder.ir, {
    operands: tensors.map((each) => builder.unwrap(each)),
  });
  return tensors.map(({ type, shape }, at) => builder.wrap(results[at], type).withShape(shape));
}

export const barriers: readonly Lowering[] = [
  // JAX's `remat` also passes sizes and loop counters, which would have to be read back if they were hidden.
  lower(stablehlo.optimizationBarrier, ({ operands }, { builder }) => {
    const data = operands.filter(({ integers }) => !integers);
    const hidden = hide(builder, data);
    const replacements = new Map(data.map((tensor, at) => [tensor, hidden[at]]));
    return operands.map((tensor) => replacements.get(tensor) ?? tensor);
  }),
  borrow(
    lower(util.optimizationBarrier, ({ operands }, { builder }) => hide(builder, operands)),
    ({ operands }) => operands.every(({ type }) => type.kind === 'tensor'),
  ),
  lower(flowTensor.trace, ({ key, values: tensors }, { builder }) => {
    const values = tensors.map((tensor) => builder.unwrap(tensor));
    const sizes = tensors.flatMap(({ shape }, at) =>
      shape.filter((_, axis) => values[at].tensorType.shape[axis] === DYNAMIC),
    );
    flowTensor.trace.build(builder.ir, { key, values, valueSizes: sizes.map((size) => builder.host.index(size)) });
    return [];
  }),
];
