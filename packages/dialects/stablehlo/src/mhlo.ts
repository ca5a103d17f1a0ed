// The ops of MHLO that have no twin in StableHLO. All the others are read as their twins.
import { defineOp, type OpDefinition } from '@weft/ir-core';
import { acos, acosh, asin, asinh, atanh, cosh, erf, sinh } from './chlo.ts';
import { Constraints, INEXACT, INTEGER } from './constraints.ts';
import { binary, unary, type UnaryOp } from './families.ts';
import { topKOp } from './top-k.ts';

/** For some of CHLO's functions, the op that means the same. */
export const twins: ReadonlyMap<UnaryOp, UnaryOp> = new Map(
  [acos, acosh, asin, asinh, atanh, cosh, erf, sinh].map((op) => [
    op,
    unary(op.name.replace('chlo.', 'mhlo.'), INEXACT),
  ]),
);

export const mulhi = binary('mhlo.mulhi', INTEGER);
export const topK = topKOp('mhlo.topk');

export const copy = defineOp({
  name: 'mhlo.copy',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` same-type',
  verify({ operand }, op) {
    new Constraints(op).types('a result', op.results, [operand.type]);
  },
});

export const addDependency = defineOp({
  name: 'mhlo.add_dependency',
  operands: { operand: 'one', token: 'one' },
  traits: ['pure'],
  format: '$operand `,` $token attr-dict `:` function-type',
  verify({ operand }, op) {
    new Constraints(op).types('a result', op.results, [operand.type]);
  },
});

export const ops: readonly OpDefinition[] = [...twins.values(), mulhi, topK, copy, addDependency];
