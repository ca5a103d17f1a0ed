// Stores the elements of each tensor of indices as i64. An `index` is only ever a scalar after this.
import { linalg, scatter } from '@weft/dialect-linalg';
import { flowTensor } from '@weft/dialect-flow';
import { arith, func, tensor, withElement } from '@weft/dialect-standard';
import { Builder, elementOf, i64, index, walk } from '@weft/ir-core';
import type { Operation, Pass, Type, Use, Value } from '@weft/ir-core';
import { isControlFlow } from './bodies.ts';
import { retypeData, retypeValue, updateSignature, valuesDefinedBy } from './retyping.ts';
import { castScalar } from './scalar-casts.ts';

const stored = (type: Type): Type => (type.kind === 'tensor' && type.element === index ? withElement(type, i64) : type);

export const storeIndices: Pass = {
  name: 'weft-store-indices-as-i64',
  summary: 'Converts tensors of index to tensors of i64.',
  isModuleWide: true,
  run(module) {
    const affected: Operation[] = [];
    const isAffected = ({ type }: Value): boolean => stored(type) !== type;
    walk(module, (op) => {
      retypeData(op, stored);
      if (op.operands.some(isAffected) || valuesDefinedBy(op).some(isAffected)) affected.push(op);
    });
    for (const value of affected.flatMap(valuesDefinedBy)) value.type = stored(value.type);
    for (const op of affected) mend(op);
    for (const op of module.body.operations) if (func.func.is(op)) updateSignature(op);
  },
};

/** Adds casts wherever an element of one of the op's tensors was an `index`. */
function mend(op: Operation): void {
  const read = (value: Value): void => {
    if (value.type === index) retypeValue(value, i64, (builder) => castScalar(builder, value, index));
  };
  const write = (use: Use): void => {
    if (use.value.type === index) use.set(castScalar(Builder.before(use.user), use.value, i64));
  };
  if (tensor.extract.is(op) || flowTensor.load.is(op)) read(op.result);
  else if (linalg.fill.is(op)) write(op.uses[0]);
  else if (arith.indexCast.is(op) || arith.indexCastui.is(op)) op.replaceWith([resized(op)]);
  else if (op.regions.length > 0 && !op.has('isolated') && !isControlFlow(op)) {
    const body = op.regions[scatter.is(op) ? 1 : 0].entry;
    if (!tensor.pad.is(op)) body.arguments.forEach(read);
    body.terminator.uses.forEach(write);
  }
}

/** What is left of a cast of a whole tensor to or from indices. */
function resized(op: Operation): Value {
  const [[operand], { type }] = [op.operands, op.result];
  if (operand.type === type) return operand;
  const extension = arith.indexCast.is(op) ? arith.extsi : arith.extui;
  const cast = elementOf(type) === i64 ? extension : arith.trunci;
  return cast.build(Builder.before(op), { operand }, { resultTypes: [type] }).result;
}
