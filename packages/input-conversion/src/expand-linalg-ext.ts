// Expands iree_linalg_ext's scatter, top-k and attention into the ops that the flow pipeline takes.
import { highLevelOps } from '@weft/dialect-linalg';
import {
  Builder,
  dims,
  i1,
  walk,
  type AffineMap,
  type Dim,
  type OpDefinition,
  type Operation,
  type Pass,
} from '@weft/ir-core';
import {
  applyRegion,
  broadcast,
  concat,
  iota,
  map,
  normaliseAxis,
  range,
  scalarTensor,
  scatter,
} from '@weft/tensor-builder';
import { sliceAxis, sort, TensorBuilder, workingTypeOf, type Scalar, type Tensor } from '@weft/tensor-builder';
import { attention } from '@weft/tensor-builder/library';

type Expansion = (op: Operation, builder: TensorBuilder) => readonly Tensor[];

/** The updates have the indices' batch axes, then those of the original that are not indexed. */
const expandScatter: Expansion = (op, builder) => {
  const { inputs, outputs, dimension_map: indexed, unique_indices } = highLevelOps.scatter.read(op);
  const [original, updates, indices, ...masks] = [...outputs, ...inputs].map((value) => builder.wrap(value));
  const batchRank = updates.rank - (original.rank - indexed.length);
  const isVector = indices.rank === batchRank + 1;
  const isPermutation = range(indexed.length).every((axis) => indexed.includes(axis));
  if (
    !isPermutation ||
    indexed.length > original.rank ||
    !(isVector || (indices.rank === batchRank && indexed.length === 1))
  )
    builder.invalid(`${updates} can't be scattered into ${original} at ${indices}, along [${indexed.join(', ')}]`);
  const expected = [...updates.shape.slice(0, batchRank), ...(isVector ? [indexed.length] : [])];
  builder.requireEqualShapes(
    indices.shape,
    expected,
    (show) => `the indices are ${show(indices.shape)}, not ${show(expected)}`,
  );
  const locate = (position: Scalar[]): Scalar[] => {
    const batch = position.slice(0, batchRank);
    const starts = range(indexed.length).map((axis) =>
      indices.at(isVector ? [...batch, indexed.indexOf(axis)] : batch),
    );
    // An update that is masked out is sent out of bounds, where it is dropped.
    const kept = starts.map((start) => masks.reduce((at, mask) => mask.at(batch).convert(i1).select(at, -1), start));
    return [...kept, ...position.slice(batchRank)];
  };
  const parallelAxes = range(updates.rank).slice(unique_indices ? 0 : batchRank);
  return scatter(
    [original],
    [updates],
    locate,
    ([old], [update]) => applyRegion(op.regions[0], [update, old]),
    parallelAxes,
  );
};

const expandTopK: Expansion = (op, builder) => {
  const { inputs, outputs, dimension } = highLevelOps.topk.read(op);
  const [best, bestIndices, values, ...given] = [...outputs, ...inputs].map((value) => builder.wrap(value));
  const axis = normaliseAxis(builder, dimension, values.rank);
  const indices = given.at(0) ?? iota(builder, values.shape, axis, bestIndices.type);
  const candidates = [concat([values, best], axis), concat([indices, bestIndices], axis)];
  const precedes = (a: Scalar, b: Scalar): Scalar => applyRegion(op.regions[0], [a, b])[0];
  const sorted = sort(candidates, axis, ([a, i], [b, j]) => {
    const [isBefore, isAfter] = [precedes(a, b), precedes(b, a)];
    return isBefore.xor(isAfter).select(isBefore, i.lt(j));
  });
  return sorted.map((tensor) => sliceAxis(tensor, axis, 0, best.shape[axis]));
};

const expandAttention: Expansion = (op, builder) => {
  const { inputs, outputs, indexing_maps } = highLevelOps.attention.read(op);
  const tensors = [...inputs.toSpliced(3, 1), ...outputs].map((value) => builder.wrap(value));
  const maps = indexing_maps.toSpliced(3, 1);
  const fits = ({ positions }: AffineMap, at: number): boolean =>
    !positions.includes(-1) && positions.length === tensors[at].rank;
  if (maps.length !== tensors.length || !maps.every(fits))
    builder.invalid('attention needs a map of plain loops for each operand');
  const sizes: Dim[] = [];
  maps.forEach(({ positions }, at) => positions.forEach((loop, axis) => (sizes[loop] ??= tensors[at].shape[axis])));

  // Each loop's role shows in which operands it indexes.
  const [q, k, v, result] = [0, 1, 2, maps.length - 1].map((at) => maps[at].usedLoops);
  const loopsWhere = (test: (loop: number) => boolean): number[] => range(sizes.length).filter(test);
  const batch = loopsWhere((loop) => result.has(loop) && k.has(loop));
  const rows = loopsWhere((loop) => result.has(loop) && q.has(loop) && !k.has(loop));
  const columns = loopsWhere((loop) => result.has(loop) && !q.has(loop) && !k.has(loop));
  const keys = loopsWhere((loop) => !result.has(loop) && v.has(loop));
  const depth = loopsWhere((loop) => !result.has(loop) && !v.has(loop));
  const sizesOf = (loops: readonly number[]): Dim[] => loops.map((loop) => sizes[loop]);
  const arranged = (at: number, first: readonly number[], second: readonly number[]): Tensor => {
    const order = [...batch, ...first, ...second];
    const whole = broadcast(
      tensors[at],
      sizesOf(order),
      maps[at].positions.map((loop) => order.indexOf(loop)),
    );
    return whole.reshape([
      ...(batch.length > 0 ? sizesOf(batch) : [1]),
      dims.product(sizesOf(first)),
      dims.product(sizesOf(second)),
    ]);
  };

  const type = workingTypeOf(tensors[0].type);
  const query = arranged(0, rows, depth).convert(type).mul(scalarTensor(builder, inputs[3]).convert(type));
  const masks = inputs.length > 4 ? [arranged(3, rows, keys)] : [];
  const { body } = op;
  const isPlain = body.first === body.last && body.terminator.operands[0] === body.arguments[0];
  const modifyScores = (scores: Tensor): Tensor =>
    map([scores, ...masks], (score, ...entries) =>
      entries.reduce(
        (masked, entry) => (entry.type === i1 ? entry.select(masked, -Infinity) : masked.add(entry.convert(type))),
        applyRegion(op.regions[0], [score])[0],
      ),
    );
  const { output } = attention(query, arranged(1, keys, depth), arranged(2, keys, columns), {
    scale: 1,
    ...(isPlain ? { masks } : { modifyScores }),
  });
  const order = [...batch, ...rows, ...columns];
  const permutation = maps[maps.length - 1].positions.map((loop) => order.indexOf(loop));
  return [
    output
      .reshape(sizesOf(order))
      .transpose(permutation)
      .convert(tensors[tensors.length - 1].type),
  ];
};

const EXPANSIONS = new Map<OpDefinition, Expansion>([
  [highLevelOps.scatter, expandScatter],
  [highLevelOps.topk, expandTopK],
  [highLevelOps.attention, expandAttention],
]);

export const expandLinalgExt: Pass = {
  name: 'iree-linalg-ext-expand',
  summary: "Expands iree_linalg_ext's scatter, top-k and attention",
  run(module) {
    walk(module, (op) => {
      const expand = EXPANSIONS.get(op.definition);
      if (!expand) return;
      const builder = new TensorBuilder(Builder.before(op));
      op.replaceWith(expand(op, builder).map((tensor, at) => builder.unwrap(tensor, op.results[at].tensorType)));
    });
  },
};
