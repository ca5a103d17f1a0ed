// Every lowering, by family.
import type { Definition } from '../lowering.ts';
import { activations } from './activations.ts';
import { arithmetic } from './arithmetic.ts';
import { attentions } from './attention.ts';
import { casts } from './casts.ts';
import { comparisons } from './comparisons.ts';
import { convolutions } from './convolutions.ts';
import { creation } from './creation.ts';
import { diagonals } from './diagonals.ts';
import { distances } from './distances.ts';
import { embeddings } from './embeddings.ts';
import { functions } from './functions.ts';
import { gathers } from './gathers.ts';
import { linearAlgebra } from './linear-algebra.ts';
import { lists } from './lists.ts';
import { numbers } from './numbers.ts';
import { pools } from './pools.ts';
import { products } from './products.ts';
import { properties } from './properties.ts';
import { quantisation } from './quantisation.ts';
import { randomDraws } from './random-draws.ts';
import { orderStatistics } from './order-statistics.ts';
import { rearrangements } from './rearrangements.ts';
import { recurrences } from './recurrence.ts';
import { reductions } from './reductions.ts';
import { sampling } from './sampling.ts';
import { selection } from './selection.ts';
import { signals } from './signals.ts';
import { singularAndEigenvalues } from './singular-values.ts';
import { slices } from './slices.ts';
import { strides } from './strides.ts';
import { upsampling } from './upsampling.ts';
import { views } from './views.ts';

// prettier-ignore
export const lowerings: readonly Definition[] = [
  ...activations,
  ...arithmetic,
  ...attentions,
  ...casts,
  ...comparisons,
  ...creation,
  ...distances,
  ...functions,
  ...linearAlgebra,
  ...singularAndEigenvalues,
  ...lists,
  ...numbers,
  ...products,
  ...properties,
  ...quantisation,
  ...randomDraws,
  ...recurrences,
  ...reductions,
  ...diagonals,
  ...embeddings,
  ...gathers,
  ...orderStatistics,
  ...rearrangements,
  ...selection,
  ...signals,
  ...slices,
  ...strides,
  ...views,
  ...convolutions,
  ...pools,
  ...upsampling,
  ...sampling,
];
