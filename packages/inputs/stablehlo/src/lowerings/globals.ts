// State and external parameters, which StableHLO leaves to the util dialect.
import { util } from '@weft/dialect-util';
import { DenseElements, type Operation, type TensorType } from '@weft/ir-core';
import { boundaryType } from '@weft/tensor-builder';
import { declaredTypeOf, elementTypeOf, lower, tensorTypeOf, type Lowering } from '../lowering.ts';

export const globals: readonly Lowering[] = [
  lower(util.load, ({ global }, { builder, op }) => {
    const resultTypes = [boundaryType(declaredTypeOf(op.result))];
    return builder.wrap(util.load.build(builder.ir, { global }, { resultTypes }).result, elementTypeOf(op.result));
  }),
  lower(util.store, ({ global, value }, { builder, op }) => {
    util.store.build(builder.ir, { global, value: builder.unwrap(value, declaredTypeOf(op.operands[0])) });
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
