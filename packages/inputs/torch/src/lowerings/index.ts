// Every lowering, by family.
import type { Definition } from '../lowering.ts';

// prettier-ignore
export const lowerings: readonly Definition[] = [
];
