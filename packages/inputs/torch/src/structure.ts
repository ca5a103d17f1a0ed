// The ops that have no schema: they hold values together, steer control, or pass values to and from the builtin types.
import { scalarConstant } from '@weft/dialect-standard';
import { plainOp, readTorchTensorType, torch, torchC } from '@weft/dialect-torch';
import { f64, i1, type OpDefinition, type Operation } from '@weft/ir-core';
import { asElementType, readIntegers } from '@weft/tensor-builder';
import { convertIf, convertLoop } from './control-flow.ts';
import type { Converter } from './converter.ts';
import { describe, isList, TorchNumber } from './values.ts';

export type Structural = (op: Operation, converter: Converter) => void;

const nothing: Structural = () => undefined;
const forward: Structural = ({ result, operands }, converter) => converter.forward(result, operands[0]);
const copy: Structural = ({ result, operands }, converter) => converter.bind(result, converter.valueOf(operands[0]));

const pack: Structural = ({ result, operands }, converter) =>
  converter.bind(
    result,
    operands.map((operand) => converter.valueOf(operand)),
  );

const unpack: Structural = ({ results, operands }, converter) => {
  const list = converter.valueOf(operands[0]);
  if (!isList(list) || list.length !== results.length)
    return converter.builder.invalid(
      `expected a list of ${results.length}, but found ${isList(list) ? list.length : describe(list)}`,
    );
  results.forEach((result, at) => converter.bind(result, list[at]));
};

const literal: Structural = (op, converter) =>
  converter.bind(op.result, converter.builder.constant(torch.vtensorLiteral.read(op).value));

const overwrite: Structural = ({ operands: [value, overwritten] }, converter) => {
  const variable =
    converter.mutableOf(overwritten) ?? converter.builder.invalid('only a !torch.tensor can be overwritten');
  variable.update(converter.tensorOf(value), converter.depth);
};

const fromBuiltinTensor: Structural = ({ result, operands: [operand] }, converter) => {
  const element = readTorchTensorType(result.type)?.element ?? operand.tensorType.element;
  converter.bind(result, converter.foreign.tensorOf(operand, asElementType(element)));
};

const toBuiltinTensor: Structural = ({ result, operands }, converter) =>
  converter.foreign.setTensor(result, converter.tensorOf(operands[0]));

const fromInteger: Structural = ({ result, operands: [operand] }, converter) => {
  const make = operand.type === i1 ? 'bool' : 'int';
  converter.bind(result, TorchNumber[make](converter.builder, converter.foreign.integerOf(operand)));
};

const fromFloat: Structural = ({ result, operands }, converter) =>
  converter.bind(result, TorchNumber.item(converter.foreign.floatOf(operands[0])));

const toInteger: Structural = ({ result, operands }, converter) => {
  const number = converter.numberOf(operands[0]);
  converter.foreign.setInteger(result, readIntegers(number.tensor)[0], number.type);
};

const toFloat: Structural = ({ result, operands }, converter) => {
  const { builder, foreign } = converter;
  const value =
    converter.numberOf(operands[0]).constant ?? builder.unsupported('a float outside a kernel must be a constant');
  foreign.setValue(result, scalarConstant(builder.ir, f64, value));
};

const assertion: Structural = (op, converter) => {
  const { condition, message } = torch.runtimeAssert.read(op);
  converter.builder.assert(converter.numberOf(condition).tensor, message);
};

export const structuralOps: ReadonlyMap<OpDefinition, Structural> = new Map<OpDefinition, Structural>([
  [torch.vtensorLiteral, literal],
  [torch.tensorLiteral, literal],
  [torch.listConstruct, pack],
  [plainOp('torch.prim.TupleConstruct'), pack],
  [plainOp('torch.prim.ListUnpack'), unpack],
  [plainOp('torch.prim.TupleUnpack'), unpack],
  [plainOp('torch.prim.unchecked_cast'), forward],
  [torch.staticInfoCast, forward],
  [torch.derefine, forward],
  [torch.copyToTensor, copy],
  [torch.copyToVtensor, copy],
  [torch.overwrite, overwrite],
  [torch.primIf, convertIf],
  [torch.primLoop, convertLoop],
  [torch.runtimeAssert, assertion],
  [torch.print, nothing],
  // These are read before the walk, where they describe the function's arguments. Conversion finds all other sizes itself.
  [torch.symbolicInt, nothing],
  [torch.bindSymbolicShape, nothing],
  [torchC.fromBuiltinTensor, fromBuiltinTensor],
  [torchC.toBuiltinTensor, toBuiltinTensor],
  [torchC.fromI1, fromInteger],
  [torchC.fromI64, fromInteger],
  [torchC.fromF64, fromFloat],
  [torchC.toI1, toInteger],
  [torchC.toI64, toInteger],
  [torchC.toF64, toFloat],
]);
