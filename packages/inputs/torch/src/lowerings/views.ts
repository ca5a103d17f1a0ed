// The same elements under another shape, or in another order of axes. Tensors are values here, so a copy is the tensor itself.
import { dims, type Dim } from '@weft/ir-core';
import {
  commonShape,
  conform,
  normaliseAxis,
  otherAxes,
  pad,
  range,
  stretch,
  type Shape,
  type Tensor,
} from '@weft/tensor-builder';
import { flatten, inferShape, sliceAlong, squeeze, squeezeAll, unsqueeze } from '@weft/tensor-builder/library';
import { aten, type Context, type Definition } from '../lowering.ts';

/** A dim that may count from the end. A tensor of rank 0 is taken to have one. */
export function axisOf(x: Tensor, dim: number): number {
  return normaliseAxis(x.builder, dim, Math.max(x.rank, 1));
}

export function atLeast1d(x: Tensor): Tensor {
  return x.rank > 0 ? x : x.reshape([1]);
}

/** A -1 beside a 0 could be any size. torch-mlir's decompositions write one even so, and declare which they mean. */
function view(x: Tensor, shape: Shape, { declared }: Context): Tensor {
  const meant = shape.includes(0) ? declared.at(0)?.shape : undefined;
  const sizes = shape.map((size, axis) => (size === -1 ? (meant?.at(axis) ?? size) : size));
  return x.reshape(inferShape(x.builder, x.shape, sizes));
}

function expand(x: Tensor, shape: Shape): Tensor {
  return stretch(
    x,
    shape.map((size, axis) => (size === -1 ? (x.shape[axis - shape.length + x.rank] ?? size) : size)),
  );
}

/** As when the model was exported, a dynamic size is not 1, unless the declared result says otherwise. */
function squeezed(x: Tensor, named: readonly number[], { declared }: Context): Tensor {
  const axes = named.map((dim) => axisOf(x, dim));
  if (x.rank === 0) return x;
  const units = axes.filter((axis) => x.builder.areEqual(x.shape[axis], 1));
  const rank = declared.at(0)?.shape?.length ?? x.rank - units.length;
  if (rank >= x.rank - units.length) return squeeze(x, units);
  if (axes.length === x.rank) return squeezeAll(x, rank);
  return squeeze(
    x,
    axes.filter((axis) => x.shape[axis] === 1 || typeof x.shape[axis] !== 'number'),
  );
}

function swapped(x: Tensor, first: number, second: number): Tensor {
  const [a, b] = [axisOf(x, first), axisOf(x, second)];
  return x.transpose(range(x.rank).map((axis) => (axis === a ? b : axis === b ? a : axis)));
}

function reversedAxes(x: Tensor): Tensor {
  return x.transpose(range(x.rank).reverse());
}

/** The shape with the dims from `start` to `end`, inclusive, as one. */
export function flattenedShape(x: Tensor, start: number, end: number): Dim[] {
  const [first, last] = [axisOf(x, start), axisOf(x, end)];
  if (first > last) x.builder.invalid(`dim ${start} comes after dim ${end}, so they can't be flattened`);
  return x.shape.toSpliced(first, last - first + 1, dims.product(x.shape.slice(first, last + 1)));
}

/** The shape with one dim as several, of which one may be -1. */
export function unflattenedShape(x: Tensor, dim: number, requested: Shape): Dim[] {
  const { builder, shape } = x;
  const axis = normaliseAxis(builder, dim, x.rank);
  const sizes = inferShape(builder, [shape[axis]], requested);
  builder.requireEqual(shape[axis], dims.product(sizes), (show) => {
    return `dim ${axis} of the shape ${show(shape)} can't be unflattened to ${show(requested)}`;
  });
  return shape.toSpliced(axis, 1, ...sizes);
}

/** Elements that the old shape lacks are unspecified, and are zeros here. */
function resized(x: Tensor, shape: Shape): Tensor {
  const count = dims.product(shape);
  const kept = sliceAlong(flatten(x), 0, { end: count });
  return pad(kept, 0, { low: [0], high: [dims.sub(count, kept.shape[0])] }).reshape(shape);
}

function atLeast(x: Tensor, rank: number): Tensor {
  if (x.rank >= rank) return x;
  return unsqueeze(x, rank < 3 || x.rank === 0 ? range(rank - x.rank) : x.rank === 1 ? [0, 2] : [2]);
}

export const views: readonly Definition[] = [
  aten('alias|detach|lift|lift_fresh|cpu|resolve_conj|resolve_neg|prims.view_of(Tensor)', ([x]) => x),
  aten('clone|contiguous(Tensor, _)', ([x]) => x),
  aten('copy(Tensor, Tensor, _)', ([x, source]) => {
    const extra = range(source.rank - x.rank);
    return conform(stretch(squeeze(source, extra).convert(x.type), x.shape), x.shape);
  }),

  aten('view|reshape|_unsafe_view(Tensor, SymInt[])', ([x, shape], context) => view(x, shape, context)),
  aten('_reshape_alias(Tensor, SymInt[], _)', ([x, shape], context) => view(x, shape, context)),
  aten('view_as|reshape_as(Tensor, Tensor)', ([x, other]) => x.reshape(other.shape)),
  aten('resize(Tensor, SymInt[], _)', ([x, shape]) => resized(x, shape)),
  aten('resize_as(Tensor, Tensor, _)', ([x, other]) => resized(x, other.shape)),
  aten('ravel(Tensor)', ([x]) => flatten(x)),
  aten('flatten.using_ints(Tensor, int=0, int=-1)', ([x, start, end]) => x.reshape(flattenedShape(x, start, end))),
  aten('prims.collapse(Tensor, int, int)', ([x, start, end]) => x.reshape(flattenedShape(x, start, end))),
  aten('unflatten.int(Tensor, int, SymInt[])', ([x, dim, sizes]) => x.reshape(unflattenedShape(x, dim, sizes))),
  aten('prims.split_dim(Tensor, int, SymInt)', ([x, dim, outer]) => x.reshape(unflattenedShape(x, dim, [outer, -1]))),
  aten('unsqueeze(Tensor, int)', ([x, dim]) => unsqueeze(x, [dim])),
  aten('squeeze(Tensor)', ([x], context) => squeezed(x, range(x.rank), context)),
  aten('squeeze.dim|squeeze.dims(Tensor, int[])', ([x, named], context) => squeezed(x, named, context)),
  aten('prims.squeeze(Tensor, int[])', ([x, axes]) => (x.rank === 0 ? x : squeeze(x, axes))),
  ...[1, 2, 3].flatMap((rank) => [
    aten(`atleast_${rank}d(Tensor)`, ([x]) => atLeast(x, rank)),
    aten(`atleast_${rank}d.Sequence(Tensor[])`, ([tensors]) => [tensors.map((x) => atLeast(x, rank))]),
  ]),

  aten('expand(Tensor, SymInt[], _=false)', ([x, shape]) => expand(x, shape)),
  aten('broadcast_to(Tensor, SymInt[])', ([x, shape]) => expand(x, shape)),
  aten('expand_as(Tensor, Tensor)', ([x, other]) => stretch(x, other.shape)),
  aten('broadcast_tensors(Tensor[])', ([tensors], { builder }) => {
    const shape =
      tensors.length > 0
        ? commonShape(
            builder,
            tensors.map((x) => x.shape),
          )
        : [];
    return [tensors.map((x) => stretch(x, shape))];
  }),
  aten('meshgrid|meshgrid.indexing(Tensor[], str="ij")', ([tensors, indexing], { builder }) => {
    if (indexing !== 'ij' && indexing !== 'xy')
      builder.invalid(`the indexing of meshgrid must be ij or xy, not ${indexing}`);
    const axes = range(tensors.length).map((at) => (indexing === 'xy' && tensors.length > 1 && at < 2 ? 1 - at : at));
    const shape = axes.map((axis) => dims.product(tensors[axis].shape));
    return [tensors.map((x, at) => stretch(unsqueeze(atLeast1d(x), otherAxes(shape.length, [axes[at]])), shape))];
  }),

  aten('permute(Tensor, int[])', ([x, order]) => x.transpose(order.map((dim) => axisOf(x, dim)))),
  aten('transpose.int|swapaxes|swapdims(Tensor, int, int)', ([x, first, second]) => swapped(x, first, second)),
  aten('t(Tensor)', ([x], { builder }) =>
    x.rank > 2 ? builder.invalid(`t takes at most a matrix, not ${x}`) : reversedAxes(x),
  ),
  aten('numpy_T(Tensor)', ([x]) => reversedAxes(x)),
  aten('mT(Tensor)', ([x]) => swapped(x, -2, -1)),
  aten('mH|adjoint|matrix_H(Tensor)', ([x]) =>
    swapped(x, x.rank > 0 ? -2 : -1, -1).map((element) => element.conjugate()),
  ),
  aten(
    'movedim.int|movedim.intlist|moveaxis.int|moveaxis.intlist(Tensor, int[], int[])',
    ([x, ...lists], { builder }) => {
      const [from, to] = lists.map((list) => list.map((dim) => axisOf(x, dim)));
      if (from.length !== to.length || new Set(to).size < to.length)
        builder.invalid('movedim needs one distinct destination for each source');
      const others = otherAxes(x.rank, from);
      return x.transpose(range(x.rank).map((axis) => from[to.indexOf(axis)] ?? others.shift()));
    },
  ),
];
