// State, external parameters, barriers and traces, which StableHLO leaves to other dialects.
import { flowTensor } from '@weft/dialect-flow';
import { util } from '@weft/dialect-util';
import { DenseElements, DYNAMIC, type Operation, type TensorType } from '@weft/ir-core';
import { boundaryType } from '@weft/tensor-builder';
import { borrow, declaredTypeOf, elementTypeOf, lower, tensorTypeOf, type Lowering } from '../lowering.ts';

export const globals: readonly Lowering[] = [
  lower(util.load, ({ global }, { builder, op }) => {
    const resultTypes = [boundaryType(declaredTypeOf(op.result))];
    return builder.wrap(util.load.build(builder.ir, { global }, { resultTypes }).result, elementTypeOf(op.result));
  }),
  lower(util.store, ({ global, value }, { builder, op }) => {
    util.store.build(builder.ir, { global, value: builder.unwrap(value, declaredTypeOf(op.operands[0])) });
    return [];
  }),
  borrow(
    lower(util.optimizationBarrier, ({ operands }, { builder }) => {
      if (builder.isInKernel) return operands;
      const { results } = util.optimizationBarrier.build(builder.ir, {
        operands: operands.map((each) => builder.unwrap(each)),
      });
      return operands.map(({ type, shape }, at) => builder.wrap(results[at], type).withShape(shape));
    }),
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

/** Gives a `util.global` the type that its loads and stores are converted to. */
export function convertGlobal(op: Operation): void {
  const { type: declared, initial_value: value } = util.global.read(op);
  const type = boundaryType(tensorTypeOf(declared) as TensorType);
  if (type === declared) return;
  const initial_value =
    value?.kind === 'dense' ? DenseElements.fromBytes(type, value.expand()) : value && { ...value, type };
  util.global.update(op, { type, initial_value });
}
