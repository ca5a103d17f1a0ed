// Every decomposition, by family.
import type { Definition } from '../lowering.ts';
import { activations } from './activations.ts';
import { attentions } from './attention.ts';
import { batchNorms } from './batch-norm.ts';
import { convolutions } from './convolutions.ts';
import { dropouts } from './dropout.ts';
import { losses } from './losses.ts';
import { normalisations } from './normalisation.ts';
import { numerics } from './numerics.ts';
import { pools } from './pools.ts';
import { softmaxes } from './softmax.ts';
import { views } from './views.ts';

// prettier-ignore
export const composites: readonly Definition[] = [
  ...activations,
  ...attentions,
  ...batchNorms,
  ...dropouts,
  ...losses,
  ...normalisations,
  ...numerics,
  ...softmaxes,
  ...views,
  ...convolutions,
  ...pools,
];
