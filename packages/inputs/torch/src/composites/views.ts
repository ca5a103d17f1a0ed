// Merging and splitting dims as plain views, and the gradients of views.
import { composite, type Definition } from '../lowering.ts';
import { flattenedShape, unflattenedShape } from '../lowerings/views.ts';

export const views: readonly Definition[] = [
  composite('flatten.using_ints(Tensor, int=0, int=-1)', ([x, start, end]) =>
    x.view(flattenedShape(x.tensor, start, end)),
  ),
  composite('unflatten.int(Tensor, int, SymInt[])', ([x, dim, sizes]) =>
    x.view(unflattenedShape(x.tensor, dim, sizes)),
  ),
  composite('slice_backward(Tensor, SymInt[], int, SymInt, SymInt, SymInt)', ([dy, shape, ...slice]) =>
    dy.op('new_zeros', shape).op('slice_scatter', dy, ...slice),
  ),
  composite('select_backward(Tensor, SymInt[], int, SymInt)', ([dy, shape, dim, position]) =>
    dy.op('new_zeros', shape).op('select_scatter', dy, dim, position),
  ),
];
