import type { Dialect } from '@weft/ir-core';
import * as chloBroadcasting from './chlo-broadcasting.ts';
import * as chlo from './chlo.ts';
import * as sdy from './sdy.ts';
import * as stablehlo from './stablehlo.ts';

export { chlo, chloBroadcasting, sdy, stablehlo };
export { rngAlgorithm } from './attributes.ts';
export type { BinaryOp, UnaryOp } from './families.ts';

/** StableHLO, CHLO, and the part of Shardy that JAX emits. Programs also need the `func` dialect. */
export const stablehloDialects: readonly Dialect[] = [
  { name: 'stablehlo', ops: Object.values(stablehlo) },
  { name: 'chlo', ops: [...Object.values(chlo), ...chloBroadcasting.ops] },
  { name: 'sdy', ops: Object.values(sdy) },
];
