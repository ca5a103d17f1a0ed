import type { Dialect } from '@weft/ir-core';
import * as chloBroadcasting from './chlo-broadcasting.ts';
import * as chlo from './chlo.ts';
import * as mhlo from './mhlo.ts';
import { parseQuantisedType } from './quantised-type.ts';
import * as sdy from './sdy.ts';
import * as shape from './shape.ts';
import * as stablehlo from './stablehlo.ts';
import { parseFutureType } from './tuple-types.ts';

export { chlo, chloBroadcasting, mhlo, sdy, shape, stablehlo };
export { rngAlgorithm } from './attributes.ts';
export type { BinaryOp, UnaryOp } from './families.ts';
export { limitsOf, quantisationOf, quantisedType, type Quantisation } from './quantised-type.ts';
export { contentsOf } from './tuple-types.ts';

/** StableHLO and CHLO, and what their producers use of MHLO, Shardy, shape and quant. Programs also need `func`. */
export const stablehloDialects: readonly Dialect[] = [
  { name: 'stablehlo', formerName: 'mhlo', ops: Object.values(stablehlo), parseType: parseFutureType },
  { name: 'chlo', ops: [...Object.values(chlo), ...chloBroadcasting.ops] },
  { name: 'mhlo', ops: mhlo.ops },
  { name: 'sdy', ops: Object.values(sdy) },
  { name: 'shape', ops: Object.values(shape) },
  { name: 'quant', ops: [], parseType: parseQuantisedType },
];
