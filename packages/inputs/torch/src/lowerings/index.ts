// Every lowering, by family.
import type { Definition } from '../lowering.ts';
import { activations } from './activations.ts';
import { attentions } from './attention.ts';
import { lists } from './lists.ts';
import { numbers } from './numbers.ts';
import { properties } from './properties.ts';
import { quantisation } from './quantisation.ts';

// prettier-ignore
export const lowerings: readonly Definition[] = [
  ...activations,
  ...attentions,
  ...lists,
  ...numbers,
  ...properties,
  ...quantisation,
];
