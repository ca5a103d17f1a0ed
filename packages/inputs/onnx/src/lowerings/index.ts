// Every lowering, by family.
import type { Lowering } from '../lowering.ts';
import { activations } from './activations.ts';
import { casts } from './casts.ts';
import { constants } from './constants.ts';
import { controlFlow } from './control-flow.ts';
import { dropouts } from './dropout.ts';
import { losses } from './losses.ts';
import { normalisations } from './normalisation.ts';
import { sequences } from './sequences.ts';
import { convolutions } from './convolutions.ts';
import { packedWeights } from './packed-weights.ts';
import { pools } from './pools.ts';
import { quantisation } from './quantisation.ts';
import { softmaxes } from './softmax.ts';

// prettier-ignore
export const lowerings: readonly Lowering[] = [
  ...activations,
  ...casts,
  ...constants,
  ...controlFlow,
  ...dropouts,
  ...losses,
  ...normalisations,
  ...sequences,
  ...packedWeights,
  ...quantisation,
  ...convolutions,
  ...pools,
  ...softmaxes,
];
