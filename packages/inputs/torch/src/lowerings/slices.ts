// Taking tensors apart along a dim, and joining them.
import { dims, type Dim } from '@weft/ir-core';
import { concat, generate, normaliseAxis, range, readIntegers, type Tensor } from '@weft/tensor-builder';
import {
  checkedPosition,
  chunkSizes,
  fromStart,
  replaceSlice,
  select,
  sliceAlong,
  split,
  stack,
  unsqueeze,
} from '@weft/tensor-builder/library';
import { aten, type Context, type Definition } from '../lowering.ts';
import { promoteAll } from '../promotion.ts';
import { atLeast1d, axisOf } from './views.ts';

function sizeOf(x: Tensor, dim: number): Dim {
  return x.shape[normaliseAxis(x.builder, dim, x.rank)];
}

/** The length of a list that an op gives. If that is dynamic, the number of declared results decides, and is checked. */
function listLength(count: Dim, { builder, name, declared }: Context): number {
  if (typeof count === 'number') return count;
  if (!declared.at(0)?.shape) builder.unsupported(`the number of results of ${name} must not depend on a dynamic size`);
  builder.requireEqual(
    count,
    declared.length,
    (show) => `${name} gives ${show(count)} tensors, but ${declared.length} are declared`,
  );
  return declared.length;
}

function splitEvenly(x: Tensor, size: Dim, dim: number, context: Context): Tensor[] {
  const whole = sizeOf(x, dim);
  const count = listLength(dims.max(dims.ceilDiv(whole, dims.max(size, 1)), 1), context);
  return split(x, dim, chunkSizes(x.builder, whole, size, count));
}

function chunk(x: Tensor, chunks: number, dim: number, context: Context): Tensor[] {
  const { builder, declared } = context;
  if (chunks < 1) builder.invalid(`the number of chunks must be positive, not ${chunks}`);
  const whole = sizeOf(x, dim);
  const size = dims.ceilDiv(whole, chunks);
  if (whole !== 0 && (typeof whole === 'number' || declared.at(0)?.shape)) return splitEvenly(x, size, dim, context);
  const sizes = chunkSizes(builder, whole, size, chunks);
  builder.requireAtMost(
    dims.min(whole, 1),
    sizes[chunks - 1],
    (show) => `a size of ${show(whole)} makes fewer than ${chunks} chunks`,
  );
  return split(x, dim, sizes);
}

function sections(x: Tensor, count: number, dim: number): Tensor[] {
  if (count < 1) x.builder.invalid(`the number of sections must be positive, not ${count}`);
  const ends = range(count).map((at) => {
    const whole = sizeOf(x, dim);
    return dims.add(dims.mul(dims.floorDiv(whole, count), at + 1), dims.min(dims.mod(whole, count), at + 1));
  });
  return splitAt(x, ends.slice(0, -1), dim);
}

function splitAt(x: Tensor, cuts: readonly Dim[], dim: number): Tensor[] {
  return [0, ...cuts].map((start, at) => sliceAlong(x, dim, { start, end: cuts.at(at) }));
}

function narrow(x: Tensor, dim: number, start: Dim, length: Dim): Tensor {
  const size = sizeOf(x, dim);
  const before = fromStart(x.builder, start, size);
  return split(x, dim, [before, length, dims.sub(size, dims.add(before, length))])[1];
}

/** An empty vector may stand among tensors of any shape, and counts only for its type. */
function cat(tensors: readonly Tensor[], dim: number, { builder, name }: Context): Tensor {
  if (tensors.length === 0) builder.invalid(`${name} needs at least one tensor`);
  const promoted = promoteAll(tensors);
  const pieces = promoted.filter(({ rank, shape }) => rank !== 1 || shape[0] !== 0);
  return pieces.length > 0 ? concat(pieces, normaliseAxis(builder, dim, pieces[0].rank)) : promoted[0];
}

function ofRank(rank: number, tensors: readonly Tensor[], context: Context): Tensor[] {
  return tensors.map((x) => context.call(`atleast_${rank}d`, x)[0] as Tensor);
}

export const slices: readonly Definition[] = [
  aten('slice.Tensor(Tensor, int=0, SymInt?, SymInt?, SymInt=1)', ([x, dim, start, end, step], { builder }) => {
    builder.requireAtMost(1, step, () => "a slice's step must be positive");
    return sliceAlong(x, dim, { start, end, step });
  }),
  aten('slice_scatter(Tensor, Tensor, int=0, SymInt?, SymInt?, SymInt=1)', ([x, source, dim, start, end, step]) =>
    replaceSlice(x, source.convert(x.type), dim, { start, end, step }),
  ),
  aten('select.int(Tensor, int, SymInt)', ([x, dim, position]) => select(x, dim, position)),
  aten('select_scatter(Tensor, Tensor, int, SymInt)', ([x, source, dim, position], { builder }) => {
    const axis = normaliseAxis(builder, dim, x.rank);
    const start = checkedPosition(x, axis, position);
    return replaceSlice(x, unsqueeze(source.convert(x.type), [axis]), axis, { start, end: dims.add(start, 1) });
  }),
  aten('narrow(Tensor, int, SymInt, SymInt)', ([x, dim, start, length]) => narrow(x, dim, start, length)),
  aten('narrow.Tensor(Tensor, int, Tensor, SymInt)', ([x, dim, start, length]) =>
    narrow(x, dim, readIntegers(start.reshape([]))[0], length),
  ),
  aten('unfold(Tensor, int, SymInt, SymInt)', ([x, dim, size, step], { builder }) => {
    const [source, axis] = [atLeast1d(x), axisOf(x, dim)];
    const { shape } = source;
    builder.requireAtMost(1, step, () => "unfold's step must be positive");
    builder.requireAtMost(
      size,
      shape[axis],
      (show) => `a window of ${show(size)} doesn't fit along dim ${axis} of ${show(shape)}`,
    );
    if (x.rank === 0) return sliceAlong(source, 0, { end: size });
    const count = dims.add(dims.floorDiv(dims.sub(shape[axis], size), step), 1);
    return generate(builder, [...shape.with(axis, count), size], (position) =>
      x.at(position.slice(0, -1).with(axis, position[axis].mul(step).add(position[x.rank]))),
    );
  }),

  aten('split.Tensor|unsafe_split.Tensor(Tensor, SymInt, int=0)', ([x, size, dim], context) => [
    splitEvenly(x, size, dim, context),
  ]),
  aten('split_with_sizes|split.sizes|unsafe_split_with_sizes(Tensor, SymInt[], int=0)', ([x, sizes, dim]) => [
    split(x, dim, sizes),
  ]),
  aten('chunk|unsafe_chunk(Tensor, int, int=0)', ([x, chunks, dim], context) => [chunk(x, chunks, dim, context)]),
  aten('tensor_split.sections(Tensor, int, int=0)', ([x, count, dim]) => [sections(x, count, dim)]),
  aten('tensor_split.indices(Tensor, SymInt[], int=0)', ([x, cuts, dim]) => [splitAt(x, cuts, dim)]),
  aten('unbind.int(Tensor, int=0)', ([x, dim], context) => [
    range(listLength(sizeOf(x, dim), context)).map((at) => select(x, dim, at)),
  ]),

  aten('cat|concat|concatenate(Tensor[], int=0)', ([tensors, dim], context) => cat(tensors, dim, context)),
  aten('stack(Tensor[], int=0)', ([tensors, dim], { builder }) =>
    tensors.length > 0 ? stack(promoteAll(tensors), dim) : builder.invalid('stack needs at least one tensor'),
  ),
  aten('hstack(Tensor[])', ([tensors], context) =>
    cat(tensors.map(atLeast1d), (tensors.at(0)?.rank ?? 0) > 1 ? 1 : 0, context),
  ),
  aten('vstack|row_stack(Tensor[])', ([tensors], context) => cat(ofRank(2, tensors, context), 0, context)),
  aten('dstack(Tensor[])', ([tensors], context) => cat(ofRank(3, tensors, context), 2, context)),
  aten('column_stack(Tensor[])', ([tensors], context) =>
    cat(
      tensors.map((x) => (x.rank < 2 ? unsqueeze(atLeast1d(x), [1]) : x)),
      1,
      context,
    ),
  ),
];
