// The ops that compute nothing: they hold values together, or pass them between torch's types and the builtin ones.
import { plainOp, readTorchTensorType, torch, torchC } from '@weft/dialect-torch';
import { i1, type OpDefinition, type Operation } from '@weft/ir-core';
import { asElementType } from '@weft/tensor-builder';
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
  [torch.print, nothing],
  // These are read before the walk, where they describe the function's arguments. Conversion finds all other sizes itself.
  [torch.symbolicInt, nothing],
  [torch.bindSymbolicShape, nothing],
  [torchC.fromBuiltinTensor, fromBuiltinTensor],
  [torchC.toBuiltinTensor, toBuiltinTensor],
  [torchC.fromI1, fromInteger],
  [torchC.fromI64, fromInteger],
]);
