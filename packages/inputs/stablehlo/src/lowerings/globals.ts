// State and external parameters, which StableHLO leaves to the util dialect.
import { util } from '@weft/dialect-util';
import { DenseElements, type Operation, type TensorType } from '@weft/ir-core';
import { asElementType, boundaryType } from '@weft/tensor-builder';
import { declaredTypeOf, fromPort, lower, portTypeOf, tensorTypeOf, toPort, type Lowering } from '../lowering.ts';

export const globals: readonly Lowering[] = [
  lower(util.load, ({ global }, { builder, op }) => {
    if (builder.isInKernel) builder.unsupported(`a region that computes one element cannot load @${global}`);
    const type = portTypeOf(declaredTypeOf(op.result));
    const { result } = util.load.build(builder.ir, { global }, { resultTypes: [boundaryType(type)] });
    return fromPort(builder.wrap(result, asElementType(type.element)), op.result);
  }),
  lower(util.store, ({ global, value }, { builder, op }) => {
    const type = portTypeOf(declaredTypeOf(op.operands[0]));
    util.store.build(builder.ir, { global, value: builder.unwrap(toPort(value), type) });
    return [];
  }),
];

/** Gives a `util.global` the type that its loads and stores are converted to. */
export function convertGlobal(op: Operation): void {
  const { type: declared, initial_value: value } = util.global.read(op);
  const type = boundaryType(portTypeOf(tensorTypeOf(declared) as TensorType));
  if (type === declared) return;
  const initial_value =
    value?.kind === 'dense' ? DenseElements.fromBytes(type, value.expand()) : value && { ...value, type };
  util.global.update(op, { type, initial_value });
}
