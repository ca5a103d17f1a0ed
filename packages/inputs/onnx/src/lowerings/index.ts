// Every lowering, by family.
import type { Lowering } from '../lowering.ts';
import { casts } from './casts.ts';
import { constants } from './constants.ts';
import { convolutions } from './convolutions.ts';
import { packedWeights } from './packed-weights.ts';
import { pools } from './pools.ts';
import { quantisation } from './quantisation.ts';

// prettier-ignore
export const lowerings: readonly Lowering[] = [
  ...casts,
  ...constants,
  ...packedWeights,
  ...quantisation,
  ...convolutions,
  ...pools,
];
