// Every lowering, by family.
import type { Lowering } from '../lowering.ts';
import { casts } from './casts.ts';
import { constants } from './constants.ts';

// prettier-ignore
export const lowerings: readonly Lowering[] = [
  ...casts,
  ...constants,
];
