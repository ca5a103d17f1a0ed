// Merging and splitting dims, as plain views. These ops are backend-legal, so they are decomposed only on request.
import { composite, type Definition } from '../lowering.ts';
import { flattenedShape, unflattenedShape } from '../lowerings/views.ts';

export const views: readonly Definition[] = [
  composite('flatten.using_ints(Tensor, int=0, int=-1)', ([x, start, end]) =>
    x.view(flattenedShape(x.tensor, start, end)),
  ),
  composite('unflatten.int(Tensor, int, SymInt[])', ([x, dim, sizes]) =>
    x.view(unflattenedShape(x.tensor, dim, sizes)),
  ),
];
