// Every lowering, by family.
import type { Definition } from '../lowering.ts';
import { activations } from './activations.ts';
import { arithmetic } from './arithmetic.ts';
import { attentions } from './attention.ts';
import { casts } from './casts.ts';
import { comparisons } from './comparisons.ts';
import { creation } from './creation.ts';
import { functions } from './functions.ts';
import { lists } from './lists.ts';
import { numbers } from './numbers.ts';
import { products } from './products.ts';
import { properties } from './properties.ts';
import { quantisation } from './quantisation.ts';
import { reductions } from './reductions.ts';
import { diagonals } from './diagonals.ts';
import { embeddings } from './embeddings.ts';
import { gathers } from './gathers.ts';
import { rearrangements } from './rearrangements.ts';
import { selection } from './selection.ts';
import { slices } from './slices.ts';
import { views } from './views.ts';

// prettier-ignore
export const lowerings: readonly Definition[] = [
  ...activations,
  ...arithmetic,
  ...attentions,
  ...casts,
  ...comparisons,
  ...creation,
  ...functions,
  ...lists,
  ...numbers,
  ...products,
  ...properties,
  ...quantisation,
  ...reductions,
  ...diagonals,
  ...embeddings,
  ...gathers,
  ...rearrangements,
  ...selection,
  ...slices,
  ...views,
];
