// Every lowering, by family.
import type { Lowering } from '../lowering.ts';
import { activations } from './activations.ts';
import { attentions } from './attention.ts';
import { bitPacking } from './bit-packing.ts';
import { casts } from './casts.ts';
import { constants } from './constants.ts';
import { controlFlow } from './control-flow.ts';
import { convolutions } from './convolutions.ts';
import { creation } from './creation.ts';
import { detection } from './detection.ts';
import { dropouts } from './dropout.ts';
import { elementwise } from './elementwise.ts';
import { embeddings } from './embeddings.ts';
import { fusedLayers } from './fused-layers.ts';
import { gathers } from './gathers.ts';
import { groupedQueryAttention } from './grouped-query-attention.ts';
import { linearAttentions } from './linear-attention.ts';
import { losses } from './losses.ts';
import { multiHeadAttentions } from './multi-head-attention.ts';
import { nGrams } from './n-grams.ts';
import { normalisations } from './normalisation.ts';
import { gguf } from './gguf.ts';
import { packedWeights } from './packed-weights.ts';
import { pools } from './pools.ts';
import { products } from './products.ts';
import { quantisation } from './quantisation.ts';
import { randomDraws } from './random-draws.ts';
import { quantisedLayers } from './quantised-layers.ts';
import { quantisedProducts } from './quantised-products.ts';
import { rearrangements } from './rearrangements.ts';
import { recurrences } from './recurrence.ts';
import { reductions } from './reductions.ts';
import { resizing } from './resizing.ts';
import { rotaryEmbeddings } from './rotary-embedding.ts';
import { sampling } from './sampling.ts';
import { selection } from './selection.ts';
import { sequences } from './sequences.ts';
import { shapes } from './shapes.ts';
import { signals } from './signals.ts';
import { slices } from './slices.ts';
import { softmaxes } from './softmax.ts';

// prettier-ignore
export const lowerings: readonly Lowering[] = [
  ...activations,
  ...attentions,
  ...bitPacking,
  ...casts,
  ...constants,
  ...controlFlow,
  ...creation,
  ...dropouts,
  ...elementwise,
  ...embeddings,
  ...fusedLayers,
  ...groupedQueryAttention,
  ...linearAttentions,
  ...losses,
  ...multiHeadAttentions,
  ...nGrams,
  ...normalisations,
  ...products,
  ...recurrences,
  ...reductions,
  ...rotaryEmbeddings,
  ...sequences,
  ...gguf,
  ...packedWeights,
  ...quantisation,
  ...randomDraws,
  ...quantisedLayers,
  ...quantisedProducts,
  ...convolutions,
  ...pools,
  ...signals,
  ...softmaxes,
  ...gathers,
  ...rearrangements,
  ...selection,
  ...shapes,
  ...slices,
  ...resizing,
  ...sampling,
  ...detection,
];
