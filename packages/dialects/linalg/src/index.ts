import type { Dialect } from '@weft/ir-core';
import { highLevelOps } from './high-level.ts';
import * as linalgExt from './linalg-ext.ts';
import * as linalg from './linalg.ts';
import { namedOps } from './named-ops.ts';
import { pack, unpack } from './packing.ts';
import { scatter, weftYield } from './scatter.ts';

export { linalg, linalgExt, scatter, weftYield };
export { matchAttention, type AttentionNests, type AttentionProduct } from './attention.ts';
export { holdsCodes, loopsBehind, matchDecodingContraction, type DecodingContraction } from './decoding.ts';
export { coordinateSizes } from './im2col.ts';
export { irregularityOf } from './irregularity.ts';
export { namedStructureOf } from './named-ops.ts';
export type { Computation, ElementwiseKind, NamedStructure } from './named-structure.ts';
export { pack, unpack, type Tiling } from './packing.ts';
export { highLevelOps, insOutsOp, type InsOutsOp } from './high-level.ts';
export type { IteratorType } from './linalg.ts';
export { LoopNest, type Access, type LoopNestParts } from './loop-nest.ts';
export {
  beforeWidening,
  factorsOf,
  isWidening,
  matchCombiner,
  matchContraction,
  type Combiner,
  type Contraction,
} from './reduction.ts';

/** The ops of `linalg`, `iree_linalg_ext` and `weft` that outlast input conversion. */
export const linalgDialects: readonly Dialect[] = [
  { name: 'linalg', ops: Object.values(linalg) },
  { name: 'iree_linalg_ext', ops: Object.values(linalgExt) },
  { name: 'weft', ops: [scatter, weftYield] },
];

/** The ops that only inputs hold. Some have had other names. */
export const linalgInputDialects: readonly Dialect[] = [
  { name: 'linalg', ops: [...namedOps, pack, unpack], aliases: { 'tensor.pack': pack, 'tensor.unpack': unpack } },
  {
    name: 'iree_linalg_ext',
    ops: Object.values(highLevelOps),
    aliases: {
      'iree_linalg_ext.map_gather': highLevelOps.mapLoad,
      'iree_linalg_ext.map_scatter': highLevelOps.mapStore,
    },
  },
];
