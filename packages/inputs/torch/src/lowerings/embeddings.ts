// Rows of a table, looked up by number: alone, or reduced in bags.
import { dims, f64, i32, i64, type Dim } from '@weft/ir-core';
import { generate, map, readIntegers, reduce, stretch, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { binsAt, flatten, gather, runOfEach, sliceAlong, unsqueeze } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

const [SUM, MEAN, MAX] = [0, 1, 2];

interface Bags {
  readonly mode: number;
  readonly weights: Tensor | undefined;
  readonly hasLastOffset: boolean;
  /** The row that counts for nothing. */
  readonly padding: Dim | undefined;
}

/** How many of `indices` name each of `count` rows. */
function occurrences(indices: Tensor, count: Dim): Tensor {
  const { builder } = indices;
  return binsAt(builder.full([count], 0, i32), indices).reduce(builder.full(indices.shape, 1, i32), 'add');
}

/** The bags, and what the gradient needs: each index's bag, each bag's size, and the rows that the maxima came from. */
function embeddingBag(
  table: Tensor,
  indices: Tensor,
  offsets: Tensor,
  { mode, weights, hasLastOffset, padding }: Bags,
): Tensor[] {
  const { builder, type } = table;
  if (table.rank !== 2 || indices.rank !== 1 || offsets.rank !== 1)
    builder.invalid('embedding_bag takes a matrix, and vectors of indices and offsets');
  if (![SUM, MEAN, MAX].includes(mode) || (weights && mode !== SUM))
    builder.invalid(`embedding_bag has no mode ${mode}${weights ? ' with weights' : ''}`);
  const count = dims.sub(offsets.shape[0], Number(hasLastOffset));
  const shape = [count, table.shape[1]];
  const bagOf = runOfEach(sliceAlong(offsets, 0, { start: 1 }), indices.shape[0]);
  // A write beyond the last bag is dropped.
  const targets =
    padding === undefined ? bagOf : map([bagOf, indices], (bag, row) => row.eq(padding).select(bag.like(count), bag));
  const sizes = occurrences(targets, count);
  const working = workingTypeOf(type);
  const rows = gather(table, indices, 0).convert(working);
  const zeros = builder.full(shape, 0, working);
  const places = binsAt(zeros, targets);
  const extras = [bagOf, sizes].map((each) => each.convert(indices.type));
  if (mode === MAX) {
    const [peaks, sources] = places.writeTogether(
      [zeros, builder.full(shape, -1, indices.type)],
      [rows, stretch(unsqueeze(indices, [1]), rows.shape)],
      (old, update) => old.map((kept, at) => old[1].lt(0).or(update[0].gt(old[0])).select(update[at], kept)),
    );
    return [peaks.convert(type), ...extras, sources.map((row) => row.max(0))];
  }
  const sums = places.reduce(weights ? rows.mul(unsqueeze(weights.convert(working), [1])) : rows, 'add');
  if (mode === MEAN) {
    const means = map([sums, unsqueeze(sizes, [1])], (sum, size) => sum.div(size.max(1).convert(working)));
    return [means.convert(type), ...extras, extras[1]];
  }
  // A sum's gradient needs no sizes, and PyTorch leaves them zero. Its quickest way of summing numbers no bags either.
  const [unsized, unnumbered] = [count, 0].map((size) => builder.full([size], 0, indices.type));
  return [sums.convert(type), padding === undefined && type !== f64 ? unnumbered : extras[0], unsized, unsized];
}

export const embeddings: readonly Definition[] = [
  // The other arguments bear only on the gradient.
  aten('embedding(Tensor, Tensor, _, _, _)', ([table, indices]) => gather(table, indices, 0)),
  aten(
    'embedding_dense_backward(Tensor, Tensor, SymInt, SymInt, bool)',
    ([gradient, indices, count, padding, isScaled], { builder }) => {
      const working = workingTypeOf(gradient.type);
      const rows = flatten(indices).map((row) => row.eq(padding).select(row.like(count), row));
      let updates = flatten(gradient, 0, indices.rank).convert(working);
      if (isScaled)
        updates = updates.div(unsqueeze(binsAt(occurrences(rows, count), rows).read().convert(working), [1]));
      return binsAt(builder.full(updates.shape.with(0, count), 0, working), rows)
        .reduce(updates, 'add')
        .convert(gradient.type);
    },
  ),
  aten(
    '_embedding_bag|_embedding_bag_forward_only|embedding_bag|embedding_bag.padding_idx(Tensor, Tensor, Tensor, _, int=0, _, Tensor?, bool=false, int?)',
    ([table, indices, offsets, , mode, , weights, hasLastOffset, given], { name }) => {
      // Only the public overload counts a negative row from the end. To the others, it means that there is none.
      const fromEnd = name.endsWith('padding_idx');
      const padding = given === undefined || given >= 0 ? given : fromEnd ? dims.add(table.shape[0], given) : undefined;
      return embeddingBag(table, indices, offsets, { mode, weights, hasLastOffset, padding });
    },
  ),
  aten('embedding_renorm(Tensor, Tensor, float, float)', ([table, indices, limit, order], context) => {
    const [norms] = context.call('linalg_vector_norm', table, order, [1], true) as Tensor[];
    const uses = unsqueeze(occurrences(flatten(indices), table.shape[0]), [1]);
    return map([table, norms, uses], (element, norm, count) =>
      count
        .gt(0)
        .and(norm.gt(limit))
        .select(element.mul(norm.like(limit).div(norm.add(1e-7))), element),
    );
  }),
  aten('one_hot(Tensor, SymInt=-1)', ([indices, classes], { builder }) => {
    const greatest = (): Dim => readIntegers(reduce([flatten(indices)], [-1], [0], ([a], [b]) => [a.max(b)])[0])[0];
    const shape = [...indices.shape, classes === -1 ? dims.add(greatest(), 1) : classes];
    return generate(builder, shape, (position) => {
      const hot = indices.at(position.slice(0, -1));
      return hot.eq(position[indices.rank].convert(hot.type)).convert(i64);
    });
  }),
];
