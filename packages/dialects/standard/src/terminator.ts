// The terminators that only pass values on: `return` and the many `yield`s.
import { defineOp, type Op, type Value } from '@weft/ir-core';

/** The definition of an op that ends a block and passes its operands on. */
export type TerminatorOp = Op<{ readonly operands: readonly Value[] }, { readonly operands?: readonly Value[] }>;

/** Defines such an op. */
export function terminatorOp(name: string): TerminatorOp {
  return defineOp({
    name,
    operands: { operands: 'many' },
    results: 0,
    traits: ['terminator'],
    format: 'attr-dict [ $operands `:` type($operands) ]',
  });
}
