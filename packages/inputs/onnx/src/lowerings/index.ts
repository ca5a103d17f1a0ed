// Every lowering, by family.
import type { Lowering } from '../lowering.ts';
import { activations } from './activations.ts';
import { casts } from './casts.ts';
import { constants } from './constants.ts';
import { controlFlow } from './control-flow.ts';
import { creation } from './creation.ts';
import { dropouts } from './dropout.ts';
import { elementwise } from './elementwise.ts';
import { losses } from './losses.ts';
import { normalisations } from './normalisation.ts';
import { products } from './products.ts';
import { reductions } from './reductions.ts';
import { sequences } from './sequences.ts';
import { convolutions } from './convolutions.ts';
import { packedWeights } from './packed-weights.ts';
import { pools } from './pools.ts';
import { quantisation } from './quantisation.ts';
import { quantisedLayers } from './quantised-layers.ts';
import { quantisedProducts } from './quantised-products.ts';
import { softmaxes } from './softmax.ts';
import { gathers } from './gathers.ts';
import { rearrangements } from './rearrangements.ts';
import { selection } from './selection.ts';
import { shapes } from './shapes.ts';
import { slices } from './slices.ts';

// prettier-ignore
export const lowerings: readonly Lowering[] = [
  ...activations,
  ...casts,
  ...constants,
  ...controlFlow,
  ...creation,
  ...dropouts,
  ...elementwise,
  ...losses,
  ...normalisations,
  ...products,
  ...reductions,
  ...sequences,
  ...packedWeights,
  ...quantisation,
  ...quantisedLayers,
  ...quantisedProducts,
  ...convolutions,
  ...pools,
  ...softmaxes,
  ...gathers,
  ...rearrangements,
  ...selection,
  ...shapes,
  ...slices,
];
