// Writes the constants with which tests keep a compiler from folding as plain constants behind barriers, and gives poison a value.
import { flowInput, flowTensor } from '@weft/dialect-flow';
import { arith, indexConstant, standardInput } from '@weft/dialect-standard';
import { util, utilInput } from '@weft/dialect-util';
import { Builder, DYNAMIC, walk, type Operation, type Pass, type Value } from '@weft/ir-core';
import { placeholder } from './placeholder.ts';

export const CONSTANT_OPS = [
  utilInput.unfoldableConstant,
  flowInput.dynamicConstant,
  flowInput.constant,
  standardInput.ub.poison,
];

export const lowerConstants: Pass = {
  name: 'weft-lower-constants',
  summary:
    'Converts unfoldable and dynamic constants to constants behind barriers, and ub.poison to zero or an empty tensor.',
  run(module) {
    walk(module, (op) => CONSTANT_OPS.some((kind) => kind.is(op)) && op.replaceWith([lowerConstant(op)]));
  },
};

function lowerConstant(op: Operation): Value {
  const builder = Builder.before(op);
  if (standardInput.ub.poison.is(op)) return placeholder(builder, op.result.type);
  const hidden = (value: Value): Value => util.optimizationBarrier.build(builder, { operands: [value] }).result;
  const { value } = arith.constant.read(op);
  const constant = arith.constant.build(builder, { value }).result;
  if (flowInput.constant.is(op)) return constant;
  if (value.type === op.result.type) return hidden(constant);
  const type = op.result.tensorType;
  const sizes = constant.tensorType.shape.filter((_, axis) => type.shape[axis] === DYNAMIC);
  const resultSizes = sizes.map((size) => hidden(indexConstant(builder, size)));
  return flowTensor.reshape.build(builder, { source: hidden(constant), resultSizes }, { resultTypes: [type] }).result;
}
