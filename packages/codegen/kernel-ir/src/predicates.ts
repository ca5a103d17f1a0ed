// MLIR's comparison predicates in terms of the kernel IR's few comparisons.

import type { ExpressionBuilder } from './expression-builder.ts';
import type { Value } from './ir.ts';
import { isFloat } from './types.ts';

type Predicates = Readonly<Record<string, ((b: ExpressionBuilder, x: Value, y: Value) => Value) | undefined>>;

const integerPredicates: Predicates = {
  eq: (b, x, y) => b.eq(x, y),
  ne: (b, x, y) => b.ne(x, y),
  slt: (b, x, y) => b.lt(x, y),
  sle: (b, x, y) => b.le(x, y),
  sgt: (b, x, y) => b.gt(x, y),
  sge: (b, x, y) => b.ge(x, y),
  ult: (b, x, y) => b.apply('ltU', x, y),
  ule: (b, x, y) => b.apply('leU', x, y),
  ugt: (b, x, y) => b.apply('ltU', y, x),
  uge: (b, x, y) => b.apply('leU', y, x),
};

const floatPredicates: Predicates = {
  false: (b, x, y) => b.constant('i1', 0, Math.max(x.lanes, y.lanes)),
  true: (b, x, y) => b.constant('i1', 1, Math.max(x.lanes, y.lanes)),
  oeq: (b, x, y) => b.eq(x, y),
  olt: (b, x, y) => b.lt(x, y),
  ole: (b, x, y) => b.le(x, y),
  ogt: (b, x, y) => b.gt(x, y),
  oge: (b, x, y) => b.ge(x, y),
  one: (b, x, y) => b.or(b.lt(x, y), b.gt(x, y)),
  ord: (b, x, y) => b.and(b.eq(x, x), b.eq(y, y)),
  une: (b, x, y) => b.ne(x, y),
  ult: (b, x, y) => b.not(b.ge(x, y)),
  ule: (b, x, y) => b.not(b.gt(x, y)),
  ugt: (b, x, y) => b.not(b.le(x, y)),
  uge: (b, x, y) => b.not(b.lt(x, y)),
  ueq: (b, x, y) => b.not(b.or(b.lt(x, y), b.gt(x, y))),
  uno: (b, x, y) => b.or(b.ne(x, x), b.ne(y, y)),
};

/** Compares by the name of an `arith.cmpi` or `arith.cmpf` predicate, as the operands' type decides. */
export function compare(b: ExpressionBuilder, predicate: string, x: Value, y: Value): Value {
  const build = (isFloat(x.type) ? floatPredicates : integerPredicates)[predicate];
  if (!build) throw new Error(`'${predicate}' does not compare ${x.type}`);
  return build(b, x, y);
}
