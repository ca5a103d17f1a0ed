// Gather and scatter, whose constraints mirror each other.
import { attr, defineOp, type Value } from '@weft/ir-core';
import { axisList, falseByDefault, record, type Decoded } from './attributes.ts';
import { Constraints, elementTypeOf, INTEGER, rankOf, shapeOf, unknownShape, withoutAxes } from './constraints.ts';

const indexVectorDim = attr.withDefault(attr.integer, 0);

const gatherDimensions = record('stablehlo.gather', {
  offset_dims: axisList,
  collapsed_slice_dims: axisList,
  operand_batching_dims: axisList,
  start_indices_batching_dims: axisList,
  start_index_map: axisList,
  index_vector_dim: indexVectorDim,
});

const scatterDimensions = record('stablehlo.scatter', {
  update_window_dims: axisList,
  inserted_window_dims: axisList,
  input_batching_dims: axisList,
  scatter_indices_batching_dims: axisList,
  scatter_dims_to_operand_dims: axisList,
  index_vector_dim: indexVectorDim,
});

export type GatherDimensions = Decoded<typeof gatherDimensions>;
export type ScatterDimensions = Decoded<typeof scatterDimensions>;

/**
 * Checks either kind of dimension numbers, whose fields correspond in order. Gives the shape of the gathered or
 * scattered tensor, for windows of `sizes`.
 */
function checkIndexing(
  check: Constraints,
  { operand, indices, sizes }: { operand: Value; indices: Value; sizes: readonly number[] },
  { index_vector_dim: vectorAxis, ...lists }: GatherDimensions | ScatterDimensions,
): number[] {
  const [windowName, collapsedName, batchingName, indicesBatchingName, mapName] = Object.keys(lists);
  const [window, collapsed, batching, indicesBatching, map] = Object.values(lists);
  const rank = rankOf(operand);
  check.elementIn('indices', indices, INTEGER);
  check.axis('index_vector_dim', vectorAxis, rankOf(indices) + 1);
  check.sameSize(`${mapName} and the index vector`, map.length, shapeOf(indices).at(vectorAxis) ?? 1);
  check.count(`${windowName}, ${collapsedName} and ${batchingName}`, [...window, ...collapsed, ...batching], rank);
  check.axes(`${collapsedName} and ${batchingName}`, [...collapsed, ...batching], rank);
  check.axes(`${mapName} and ${batchingName}`, [...map, ...batching], rank);
  check.axes(indicesBatchingName, indicesBatching, rankOf(indices));
  check.that(!indicesBatching.includes(vectorAxis), `${indicesBatchingName} without index_vector_dim`);
  check.count(indicesBatchingName, indicesBatching, batching.length);
  batching.forEach((axis, at) =>
    check.sameSize('batching dimensions', shapeOf(operand)[axis], shapeOf(indices)[indicesBatching[at]]),
  );
  const shape = withoutAxes(shapeOf(indices), [vectorAxis]);
  check.ascending(windowName, window);
  check.axes(windowName, window, shape.length + window.length);
  withoutAxes(sizes, [...collapsed, ...batching]).forEach((size, at) => shape.splice(window[at], 0, size));
  return shape;
}

export const gather = defineOp({
  name: 'stablehlo.gather',
  operands: { operand: 'one', start_indices: 'one' },
  attributes: { dimension_numbers: gatherDimensions, slice_sizes: attr.integers, indices_are_sorted: falseByDefault },
  traits: ['pure'],
  verify({ operand, start_indices: indices, dimension_numbers, slice_sizes: sizes }, op) {
    const check = new Constraints(op);
    check.sliceSizes(sizes, operand);
    const shape = checkIndexing(check, { operand, indices, sizes }, dimension_numbers);
    for (const axis of [...dimension_numbers.collapsed_slice_dims, ...dimension_numbers.operand_batching_dims])
      check.that(sizes[axis] <= 1, `a slice size of at most 1 for the collapsed or batching dimension ${axis}`);
    check.result(shape, elementTypeOf(operand));
  },
});

export const dynamicGather = defineOp({
  name: 'stablehlo.dynamic_gather',
  operands: { operand: 'one', start_indices: 'one', slice_sizes: 'one' },
  attributes: { dimension_numbers: gatherDimensions, indices_are_sorted: falseByDefault },
  traits: ['pure'],
  verify({ operand, start_indices: indices, slice_sizes, dimension_numbers }, op) {
    const check = new Constraints(op);
    check.integerTensor('slice_sizes', slice_sizes, [rankOf(operand)]);
    const sizes = unknownShape(rankOf(operand));
    check.result(checkIndexing(check, { operand, indices, sizes }, dimension_numbers), elementTypeOf(operand));
  },
});

export const scatter = defineOp({
  name: 'stablehlo.scatter',
  operands: { inputs: 'many', scatter_indices: 'one', updates: 'many' },
  equalGroups: true,
  attributes: {
    scatter_dimension_numbers: scatterDimensions,
    indices_are_sorted: falseByDefault,
    unique_indices: falseByDefault,
  },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  verify({ inputs, scatter_indices: indices, updates, scatter_dimension_numbers: numbers }, op) {
    const check = new Constraints(op);
    check.that(inputs.length > 0, 'at least one input');
    check.sameShapes('inputs', inputs);
    check.sameShapes('updates', updates);
    inputs.forEach((input, at) => check.sameElements('each input and its update', [input, updates[at]]));
    const [operand] = inputs;
    const sizes = unknownShape(rankOf(operand));
    check.shape('updates', updates[0], checkIndexing(check, { operand, indices, sizes }, numbers));
    const window = numbers.update_window_dims.map((axis) => shapeOf(updates[0])[axis]);
    const room = withoutAxes(shapeOf(operand), [...numbers.inserted_window_dims, ...numbers.input_batching_dims]);
    check.fitsIn('an update window', window, room);
    check.count('its results', op.results, inputs.length);
    check
      .combiner('update_computation', op.regions[0], inputs)
      .forEach((element, at) => check.result(shapeOf(operand), element, at));
  },
});
