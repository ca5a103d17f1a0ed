import type { OpDefinition } from '@weft/ir-core';
import type { Lowering } from '../lowering.ts';
import { batchNorm } from './batch-norm.ts';
import { broadcasting } from './broadcasting.ts';
import { calls } from './calls.ts';
import { controlFlow } from './control-flow.ts';
import { annotations, collectives } from './devices.ts';
import { elementwise } from './elementwise.ts';
import { globals } from './globals.ts';
import { indexing } from './indexing.ts';
import { linearAlgebra } from './linear-algebra.ts';
import { random } from './random.ts';
import { reductions } from './reductions.ts';
import { shapes } from './shapes.ts';

export const lowerings: ReadonlyMap<OpDefinition, Lowering> = new Map(
  [
    annotations,
    batchNorm,
    broadcasting,
    calls,
    collectives,
    controlFlow,
    elementwise,
    globals,
    indexing,
    linearAlgebra,
    random,
    reductions,
    shapes,
  ]
    .flat()
    .map((lowering) => [lowering.definition, lowering]),
);
