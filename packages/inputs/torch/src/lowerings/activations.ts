// The one activation that is no formula in other ops.
import { aten, type Definition } from '../lowering.ts';

export const activations: readonly Definition[] = [aten('relu(Tensor)', ([x]) => x.map((value) => value.max(0)))];
