// Every lowering, by family.
import type { Definition } from '../lowering.ts';
import { quantisation } from './quantisation.ts';

// prettier-ignore
export const lowerings: readonly Definition[] = [
  ...quantisation,
];
