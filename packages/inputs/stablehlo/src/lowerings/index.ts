// Every lowering, by the op that it converts.
import type { OpDefinition } from '@weft/ir-core';
import type { Lowering } from '../lowering.ts';
import { barriers } from './barriers.ts';
import { batchNorm } from './batch-norm.ts';
import { broadcasting } from './broadcasting.ts';
import { calls } from './calls.ts';
import { composites } from './composites.ts';
import { controlFlow } from './control-flow.ts';
import { annotations, collectives } from './devices.ts';
import { elementwise } from './elementwise.ts';
import { globals } from './globals.ts';
import { indexing } from './indexing.ts';
import { legacy } from './legacy.ts';
import { linearAlgebra } from './linear-algebra.ts';
import { quantisation } from './quantisation.ts';
import { raggedDot } from './ragged-dot.ts';
import { random } from './random.ts';
import { reductions } from './reductions.ts';
import { shapeComputations } from './shape-computations.ts';
import { shapes } from './shapes.ts';

export const lowerings: ReadonlyMap<OpDefinition, Lowering> = new Map(
  [
    annotations,
    barriers,
    batchNorm,
    broadcasting,
    calls,
    collectives,
    composites,
    controlFlow,
    elementwise,
    globals,
    indexing,
    legacy,
    linearAlgebra,
    quantisation,
    raggedDot,
    random,
    reductions,
    shapeComputations,
    shapes,
  ]
    .flat()
    .map((lowering) => [lowering.definition, lowering]),
);
