// Reductions along axes, with any combiner.
import { linalg, type IteratorType } from '@weft/dialect-linalg';
import { AffineMap, f32, loop, type Dim, type Value } from '@weft/ir-core';
import type { Literal } from '../element-types.ts';
import { asDestination } from '../materialise.ts';
import { checkTypes, resultsOf, scalarRegion, splitParts, typesOf } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkAxes, isSmall, otherAxes, positionsOf, range, type Shape } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { mapMany } from './elementwise.ts';
import { ofOneShape } from './layout.ts';
import { extract } from './slicing.ts';

/** Gives the new accumulators. It must be associative, since elements may be combined in any grouping. */
export type Combiner = (accumulators: Scalar[], elements: Scalar[]) => readonly Scalar[];

/** Reduces tensors of one shape together. Each result has the type of its initial value, and lacks `axes`. */
export function reduce(
  operands: readonly Tensor[],
  initial: readonly (Tensor | Literal)[],
  axes: readonly number[],
  combine: Combiner,
): Tensor[] {
  const inputs = ofOneShape(operands);
  const [{ builder, shape, rank }] = inputs;
  checkAxes(builder, axes, shape);
  const kept = otherAxes(rank, axes);
  const resultShape = kept.map((axis) => shape[axis]);
  const starts = initialValues(inputs, initial).map((start) => Tensor.filled(resultShape, start));
  if (shape.includes(0)) return starts;
  const isFoldable =
    builder.isInKernel || [...inputs, ...starts].every(({ isKnown, type }) => isKnown && type.kind === 'integer');
  if (axes.length === 0 || (isSmall(shape) && isFoldable)) return unrolled(inputs, starts, axes, combine);

  const order = [...kept, ...axes.toSorted((a, b) => a - b)];
  const indices = range(rank).map((axis) => loop(order.indexOf(axis)));
  const accesses = inputs.map((tensor) => ({ tensor, indices }));
  return reducingNest(accesses, starts, axes.length, combine);
}

/** One tensor of rank 0 for each input. */
export function initialValues(inputs: readonly Tensor[], initial: readonly (Tensor | Literal)[]): Tensor[] {
  const [{ builder }] = inputs;
  if (initial.length !== inputs.length) builder.invalid('a reduction needs one initial value for each input');
  return inputs.map((input, at) => {
    const start = input.like(initial[at]);
    return start.rank === 0 ? start : builder.invalid(`an initial value must have rank 0, but is ${start}`);
  });
}

/** Combines one slice after another, so that known elements fold. */
function unrolled(inputs: readonly Tensor[], starts: Tensor[], axes: readonly number[], combine: Combiner): Tensor[] {
  const [{ builder, shape }] = inputs;
  const sizes = shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
  return positionsOf(axes.map((axis) => shape[axis] as number)).reduce((accumulators, position) => {
    const offsets = shape.map((_, axis) => position[axes.indexOf(axis)] ?? 0);
    const window = { offsets, sizes, strides: shape.map(() => 1) };
    const slices = inputs.map((input) => extract(input, window).reshape(starts[0].shape));
    const results = mapMany([...accumulators, ...slices], (...scalars) =>
      combine(scalars.slice(0, starts.length), scalars.slice(starts.length)),
    );
    checkTypes(builder, 'the results of a combiner', results, typesOf(starts));
    return results;
  }, starts);
}

/** A tensor, and its indices in terms of a nest's loops. */
export interface Read {
  readonly tensor: Tensor;
  readonly indices: readonly Dim[];
}

/**
 * A `linalg.generic` with a parallel loop for each axis of `starts`, and then `reductionCount` more. `window` gives the
 * extents of those, where no input does.
 */
export function reducingNest(
  reads: readonly Read[],
  starts: readonly Tensor[],
  reductionCount: number,
  combine: Combiner,
  window?: Shape,
): Tensor[] {
  const [{ builder, shape, rank }] = starts;
  const { host } = builder;
  const loopCount = rank + reductionCount;
  const inputs: Value[] = [];
  const maps: AffineMap[] = [];
  const parameters = reads.map(({ tensor, indices }) => {
    for (const { value } of splitParts([tensor])) {
      inputs.push(value);
      maps.push(AffineMap.of(loopCount, indices));
    }
    return tensor.type;
  });
  if (window) {
    inputs.push(host.sizes.empty(window, f32));
    maps.push(AffineMap.select(loopCount, range(loopCount).slice(rank)));
    parameters.push(f32);
  }
  const types = typesOf(starts);
  const outputs = splitParts(starts).map(asDestination);
  const region = scalarRegion(
    builder,
    linalg.yieldOp,
    { parameters: [...parameters, ...types], results: types },
    (all) => combine(all.slice(parameters.length), all.slice(0, reads.length)),
  );
  const fields = {
    inputs,
    outputs,
    indexing_maps: [...maps, ...outputs.map(() => AffineMap.identity(loopCount, rank))],
    iterator_types: range(loopCount).map((at): IteratorType => (at < rank ? 'parallel' : 'reduction')),
  };
  return resultsOf(builder, linalg.generic.build(host.ir, fields, { regions: [region] }), types, shape);
}
