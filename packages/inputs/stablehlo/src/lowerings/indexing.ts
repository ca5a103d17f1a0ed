// Gather and scatter. Both relate the elements of a tensor of windows to positions in an operand, in the same way.
import { stablehlo } from '@weft/dialect-stablehlo';
import { dims, index, type Dim, type FieldsOf, type Operation } from '@weft/ir-core';
import {
  conform,
  dynamicSlice,
  generate,
  mapMany,
  otherAxes,
  readIntegers,
  scatter,
  updateSlice,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import { requireIndexable } from '@weft/tensor-builder/library';
import { lower, onScalars, promoted, type Context, type Converted, type Lowering } from '../lowering.ts';
import { ofOneShape } from './elementwise.ts';
import { components } from './shapes.ts';

/** Windows of an operand that start at `indices`. The tensor of windows is a gather's result, or a scatter's updates. */
class Windows {
  /** The operand's axes that a window extends along, in the order of `offset_dims`. */
  readonly spannedAxes: readonly number[];
  /** The axes of the tensor of windows that choose a window, and the axes of `indices` that they match. */
  readonly choosingAxes: readonly number[];
  readonly indexAxes: readonly number[];

  constructor(
    private readonly operand: Tensor,
    private readonly indices: Tensor,
    readonly numbers: stablehlo.GatherDimensions,
  ) {
    const { builder } = operand;
    this.spannedAxes = otherAxes(operand.rank, [...numbers.collapsed_slice_dims, ...numbers.operand_batching_dims]);
    this.indexAxes = otherAxes(indices.rank, [numbers.index_vector_dim]);
    this.choosingAxes = otherAxes(this.indexAxes.length + this.spannedAxes.length, numbers.offset_dims);
    const vectorSize = indices.shape.at(numbers.index_vector_dim) ?? 1;
    builder.requireEqual(vectorSize, numbers.start_index_map.length, () => 'an index vector has the wrong size');
    numbers.operand_batching_dims.forEach((axis, at) => {
      const size = indices.shape[numbers.start_indices_batching_dims[at]];
      builder.requireEqual(
        operand.shape[axis],
        size,
        (show) => `the batching dimensions of ${show(operand.shape)} and ${show(indices.shape)} differ`,
      );
    });
  }

  get isSingle(): boolean {
    return this.indexAxes.every((axis) => this.indices.shape[axis] === 1);
  }

  /** The shape of the tensor of windows, where a window has `sizes` in the operand. */
  shapeFor(sizes: readonly Dim[]): Dim[] {
    const shape = this.indexAxes.map((axis) => this.indices.shape[axis]);
    this.numbers.offset_dims.forEach((axis, at) => shape.splice(axis, 0, sizes[this.spannedAxes[at]]));
    return shape;
  }

  /** The inverse of `shapeFor`. */
  sizesIn(shape: readonly Dim[]): Dim[] {
    const sizes: Dim[] = this.operand.shape.map(() => 1);
    this.spannedAxes.forEach((axis, at) => (sizes[axis] = shape[this.numbers.offset_dims[at]]));
    return sizes;
  }

  /** Where a single window starts, from its index vector. */
  startsFrom<T>(component: (at: number) => T): (T | 0)[] {
    const { start_index_map } = this.numbers;
    return this.operand.shape.map((_, axis) =>
      start_index_map.includes(axis) ? component(start_index_map.indexOf(axis)) : 0,
    );
  }

  /** The operand's position for `position` in the tensor of windows. `place` combines a start and an offset from it. */
  locate(position: readonly Scalar[], place: (start: Scalar, offset: Scalar, axis: number) => Scalar): Scalar[] {
    const { builder } = this.operand;
    const { offset_dims, operand_batching_dims, start_indices_batching_dims, start_index_map, index_vector_dim } =
      this.numbers;
    const zero = builder.scalar(0, index);
    const choice = this.indices.shape.map(() => zero);
    this.indexAxes.forEach((axis, at) => (choice[axis] = position[this.choosingAxes[at]]));
    const located = this.operand.shape.map(() => zero);
    this.spannedAxes.forEach((axis, at) => (located[axis] = position[offset_dims[at]]));
    operand_batching_dims.forEach((axis, at) => (located[axis] = choice[start_indices_batching_dims[at]]));
    start_index_map.forEach((axis, component) => {
      const start = this.indices.at(choice.map((at, indexAxis) => (indexAxis === index_vector_dim ? component : at)));
      located[axis] = place(start.convert(index), located[axis], axis);
    });
    return located;
  }
}

function checkFit(operand: Tensor, sizes: readonly Dim[], axes: readonly number[]): void {
  for (const axis of axes)
    operand.builder.requireAtMost(
      sizes[axis],
      operand.shape[axis],
      (show) => `a window of ${show(sizes)} doesn't fit in ${show(operand.shape)}`,
    );
}

/** Each start is clamped so that its window lies in the operand. */
function gather(
  operand: Tensor,
  indices: Tensor,
  numbers: stablehlo.GatherDimensions,
  sliceSizes: readonly Dim[],
): Tensor {
  const { builder } = operand;
  const windows = new Windows(operand, indices, numbers);
  const shape = windows.shapeFor(sliceSizes);
  const sizes = windows.sizesIn(shape);
  checkFit(operand, sizes, windows.spannedAxes);
  requireIndexable(operand, shape);
  if (operand.shape.includes(0)) return builder.full(shape, 0, operand.type);
  if (windows.isSingle && sliceSizes.every((size, axis) => size === sizes[axis])) {
    const vector = components(indices, numbers.start_index_map.length);
    const starts = windows.startsFrom((at) => vector[at]);
    return dynamicSlice(operand, starts, sizes).reshape(shape);
  }
  const place = (start: Scalar, offset: Scalar, axis: number): Scalar => {
    // Reading clamps each coordinate, which is all that a window of size 1 needs.
    if (sizes[axis] === 1) return start;
    const last = builder.scalar(dims.sub(operand.shape[axis], sizes[axis]), index);
    return start.min(last).max(0).add(offset);
  };
  return generate(builder, shape, (position) => operand.at(windows.locate(position, place)));
}

/**
 * Of a window that is partly out of bounds, the specification drops the elements outside, and XLA drops all. JAX's gradient
 * of a gather depends on XLA's rule, and JAX marks each module that it writes with XLA's counts of devices.
 */
function dropsWholeWindows({ parent }: Operation): boolean {
  return parent !== undefined && ('mhlo.num_partitions' in parent.attributes || dropsWholeWindows(parent));
}

function scatterWindows(fields: Converted<FieldsOf<typeof stablehlo.scatter>>, context: Context): Tensor[] {
  const { builder } = context;
  const { scatter_indices: indices, scatter_dimension_numbers: numbers } = fields;
  const targets = promoted(context, ofOneShape(fields.inputs));
  const [{ shape }] = targets;
  const windows = new Windows(targets[0], indices, {
    offset_dims: numbers.update_window_dims,
    collapsed_slice_dims: numbers.inserted_window_dims,
    operand_batching_dims: numbers.input_batching_dims,
    start_indices_batching_dims: numbers.scatter_indices_batching_dims,
    start_index_map: numbers.scatter_dims_to_operand_dims,
    index_vector_dim: numbers.index_vector_dim,
  });
  const sizes = windows.sizesIn(fields.updates[0].shape);
  checkFit(targets[0], sizes, windows.spannedAxes);
  const updates = promoted(
    context,
    fields.updates.map((update) => conform(update, windows.shapeFor(sizes))),
  );
  const combine = onScalars(context, context.op.regions[0]);
  const lastStarts = shape.map((size, axis) => dims.sub(size, sizes[axis]));

  const vector = windows.isSingle ? indices.integers : undefined;
  const starts = vector && windows.startsFrom((at) => vector[at]);
  if (starts?.every((start, axis) => dims.isAtMost(0, start) && dims.isAtMost(start, lastStarts[axis]))) {
    const old = targets.map((target) => dynamicSlice(target, starts, sizes));
    const combined = mapMany([...old, ...updates.map((update) => update.reshape(sizes))], (...elements) =>
      combine(elements),
    );
    return targets.map((target, at) => updateSlice(target, combined[at], starts));
  }

  const isAllOrNothing = dropsWholeWindows(context.op);
  const place = (start: Scalar, offset: Scalar, axis: number): Scalar => {
    if (sizes[axis] === 1) return start;
    // The scatter drops each position that is out of bounds. Capping the start keeps the sum from wrapping around.
    if (!isAllOrNothing) return start.min(builder.scalar(shape[axis], index)).add(offset);
    return start
      .ge(0)
      .and(start.le(builder.scalar(lastStarts[axis], index)))
      .select(start.add(offset), start.like(-1));
  };
  const axes = fields.unique_indices ? [...updates[0].shape.keys()] : separatingAxes(windows);
  return scatter(targets, updates, (position) => windows.locate(position, place), combine, axes);
}

/** The axes of the updates along which no index can make two of them meet. */
function separatingAxes({ numbers, spannedAxes, choosingAxes, indexAxes }: Windows): number[] {
  return [
    ...numbers.offset_dims.filter((_, at) => !numbers.start_index_map.includes(spannedAxes[at])),
    ...choosingAxes.filter((_, at) => numbers.start_indices_batching_dims.includes(indexAxes[at])),
  ].sort((a, b) => a - b);
}

export const indexing: readonly Lowering[] = [
  lower(stablehlo.gather, ({ operand, start_indices, dimension_numbers, slice_sizes }) =>
    gather(operand, start_indices, dimension_numbers, slice_sizes),
  ),
  lower(stablehlo.dynamicGather, ({ operand, start_indices, dimension_numbers, slice_sizes }) =>
    gather(operand, start_indices, dimension_numbers, readIntegers(slice_sizes)),
  ),
  lower(stablehlo.scatter, scatterWindows),
];
