// The torch_c dialect: casts between torch's types and the builtin ones.
import { defineOp, f64, i1, i64, type Op, type Type, type Value } from '@weft/ir-core';
import { torchTypes } from './types.ts';

type Cast = Op<{ readonly operand: Value }>;

const cast = { operands: { operand: 'one' }, traits: ['pure'] } as const;

function tensorCast(name: string): Cast {
  return defineOp({ name, ...cast, format: '$operand attr-dict `:` type($operand) `->` type(results)' });
}

function scalarCast(name: string, from: Type, to: Type): Cast {
  return defineOp({
    name,
    ...cast,
    format: '$operand attr-dict',
    infer: () => [to],
    verify: ({ operand }) => operand.type !== from && `takes a ${from.text}, not a ${operand.type.text}`,
  });
}

export const toBuiltinTensor = tensorCast('torch_c.to_builtin_tensor');
export const fromBuiltinTensor = tensorCast('torch_c.from_builtin_tensor');
export const toI1 = scalarCast('torch_c.to_i1', torchTypes.bool, i1);
export const fromI1 = scalarCast('torch_c.from_i1', i1, torchTypes.bool);
export const toI64 = scalarCast('torch_c.to_i64', torchTypes.int, i64);
export const fromI64 = scalarCast('torch_c.from_i64', i64, torchTypes.int);
export const toF64 = scalarCast('torch_c.to_f64', torchTypes.float, f64);
export const fromF64 = scalarCast('torch_c.from_f64', f64, torchTypes.float);
