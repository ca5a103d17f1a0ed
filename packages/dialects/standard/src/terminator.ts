// The terminators that only pass values on: `return` and the many `yield`s.
import { defineOp, type Op, type Value } from '@weft/ir-core';

export type TerminatorOp = Op<{ readonly operands: readonly Value[] }, { readonly operands?: readonly Value[] }>;

export function terminatorOp(name: string): TerminatorOp {
  return defineOp({
    name,
    operands: { operands: 'many' },
    results: 0,
    traits: ['terminator'],
    format: 'attr-dict [ $operands `:` type($operands) ]',
  });
}
