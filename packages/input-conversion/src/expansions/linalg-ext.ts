// Expands the ops of iree_linalg_ext that the flow pipeline does not take.
import { attentionExpansions } from './attention.ts';
import { expansionPass } from './expansion.ts';
import { indexingExpansions } from './indexing.ts';
import { imageToColumns } from './patches.ts';
import { quantisationExpansions } from './quantisation.ts';
import { rankingExpansions } from './ranking.ts';
import { transformExpansions } from './transforms.ts';

export const expandLinalgExt = expansionPass(
  'iree-linalg-ext-expand',
  "Expands linalg.softmax, and all of iree_linalg_ext's ops but sort and scan.",
  [
    ...indexingExpansions,
    ...rankingExpansions,
    ...attentionExpansions,
    ...transformExpansions,
    ...quantisationExpansions,
    imageToColumns,
  ],
);
