import type { Dialect } from '@weft/ir-core';
import * as linalgExt from './linalg-ext.ts';
import * as linalg from './linalg.ts';
import { scatter, weftYield } from './scatter.ts';

export { linalg, linalgExt, scatter, weftYield };
export { holdsCodes, matchDecodingContraction, type DecodingContraction } from './decoding.ts';
export { highLevelDialect, highLevelOps, insOutsOp, type InsOutsOp } from './high-level.ts';
export type { IteratorType } from './linalg.ts';
export { LoopNest, type Access, type LoopNestParts } from './loop-nest.ts';
export { isWidening, matchCombiner, matchContraction, type Combiner, type Contraction } from './reduction.ts';

export const linalgDialects: readonly Dialect[] = [
  { name: 'linalg', ops: Object.values(linalg) },
  { name: 'iree_linalg_ext', ops: Object.values(linalgExt) },
  { name: 'weft', ops: [scatter, weftYield] },
];
