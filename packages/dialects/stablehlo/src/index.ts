import type { Dialect } from '@weft/ir-core';
import * as chlo from './chlo.ts';
import * as sdy from './sdy.ts';
import * as stablehlo from './stablehlo.ts';

export { chlo, sdy, stablehlo };
export { rngAlgorithm, type Padding } from './attributes.ts';
export { Constraints } from './constraints.ts';
export type { BinaryOp, UnaryOp } from './families.ts';

/** StableHLO, CHLO, and the part of Shardy that JAX emits. Programs also need the `func` dialect. */
export const stablehloDialects: readonly Dialect[] = Object.entries({ stablehlo, chlo, sdy }).map(([name, ops]) => ({
  name,
  ops: Object.values(ops),
}));
