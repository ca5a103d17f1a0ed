// Every decomposition, by family.
import type { Definition } from '../lowering.ts';

// prettier-ignore
export const composites: readonly Definition[] = [
];
