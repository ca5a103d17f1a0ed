// Making a tensor longer: with a padding value, or with other tensors.
import { shapedType, splitMixed, tensor as tensorDialect } from '@weft/dialect-standard';
import { dims, index, type Dim } from '@weft/ir-core';
import { storedTypeOf, type Literal } from '../element-types.ts';
import { checkTypes, scalarRegion } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkAxes, checkPerAxis, isSmall, type Shape } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { generate } from './elementwise.ts';
import { extract, insert } from './slicing.ts';
import { span } from './windows.ts';

/** Amounts for each axis. A negative `low` or `high` removes elements, after `interior` has spread them out. */
export interface Padding {
  readonly low: Shape;
  readonly high: Shape;
  readonly interior?: Shape;
}

/** Puts a value before, after and between the elements along each axis. */
export function pad(x: Tensor, padding: Tensor | Literal, { low, high, interior = low.map(() => 0) }: Padding): Tensor {
  const { builder } = x;
  const value = x.like(padding);
  checkTypes(builder, 'a padding value', [value], [x.type]);
  if (value.rank > 0) builder.invalid(`a padding value must have rank 0, but is ${value}`);
  checkPerAxis(builder, x.shape, { 'low paddings': low, 'high paddings': high, 'interior paddings': interior });
  for (const gap of interior) {
    builder.requireAtMost(0, gap, (show) => `the interior padding ${show(interior)} must not be negative`);
  }
  const strides = interior.map((gap) => dims.add(gap, 1));
  const spread = x.shape.map((size, axis) => span(size, strides[axis]));
  const shape = spread.map((size, axis) => dims.sum([low[axis], size, high[axis]]));
  for (const size of shape) {
    builder.requireAtMost(0, size, (show) => {
      return `padding the shape ${show(x.shape)} by ${show(low)} and ${show(high)} leaves a negative size`;
    });
  }
  if (x.shape.includes(0)) return Tensor.filled(shape, value);

  const positive = (amount: Dim): Dim => (builder.isAtMost(0, amount) ? amount : dims.max(amount, 0));
  const [before, after] = [low.map(positive), high.map(positive)];
  const sizes = spread.map((size, axis) => dims.sum([before[axis], size, after[axis]]));
  const window = { offsets: before, sizes: x.shape, strides };
  const isPlain = interior.every((gap) => gap === 0) && [...before, ...after].some((amount) => amount !== 0);
  const grown = x.mapParts((part, which) => {
    const { splat } = value[which];
    if (isPlain && splat?.attribute && !part.isKnown && !builder.isInKernel)
      return padEdges(part, splat, before, after, sizes);
    return insert(Tensor.filled(sizes, value[which]), part, window);
  });
  const offsets = low.map((amount, axis) => dims.sub(before[axis], amount));
  return extract(grown, { offsets, sizes: shape, strides: shape.map(() => 1) });
}

function padEdges(x: Tensor, value: Scalar, before: Shape, after: Shape, shape: Shape): Tensor {
  const { builder, type } = x;
  const [low, high] = [before, after].map((amounts) => splitMixed(builder.host.sizes.mixed(amounts)));
  const signature = { parameters: shape.map(() => index), results: [type] };
  const op = tensorDialect.pad.build(
    builder.ir,
    { source: x.value, low: low.values, high: high.values, static_low: low.constants, static_high: high.constants },
    {
      resultTypes: [shapedType(shape, storedTypeOf(type))],
      regions: [scalarRegion(builder, tensorDialect.yieldOp, signature, () => [value])],
    },
  );
  return Tensor.stored(builder, op.result, type, shape);
}

/** Joins tensors along an axis. Their other sizes must agree. */
export function concat(tensors: readonly Tensor[], axis: number): Tensor {
  const [first] = tensors;
  const { builder } = first;
  checkAxes(builder, [axis], first.shape);
  const common = tensors.reduce((shape: Shape, tensor) => {
    checkTypes(builder, 'each tensor to concatenate', [tensor], [first.type]);
    return builder.requireEqualShapes(shape.with(axis, tensor.shape[axis] ?? 0), tensor.shape, (show) => {
      return `the shapes ${show(first.shape)} and ${show(tensor.shape)} can't be concatenated along axis ${axis}`;
    });
  }, first.shape);
  const shape = common.with(axis, dims.sum(tensors.map((tensor) => tensor.shape[axis])));
  if (shape.includes(0)) return builder.full(shape, 0, first.type);
  const pieces = tensors
    .filter((tensor) => tensor.shape[axis] !== 0)
    .map((tensor) => tensor.withShape(common.with(axis, tensor.shape[axis])));
  if (pieces.length === 1) return pieces[0];

  return first.mapParts(({ type }, which) => {
    const parts = pieces.map((piece) => piece[which]);
    if (builder.isInKernel || (isSmall(shape) && parts.every((part) => part.isKnown))) {
      return generate(builder, shape, (position) => elementOfConcatenation(parts, axis, position));
    }
    const fields = { inputs: parts.map(({ value }) => value), dim: axis };
    const resultTypes = [shapedType(shape, storedTypeOf(type))];
    return Tensor.stored(
      builder,
      tensorDialect.concat.build(builder.host.ir, fields, { resultTypes }).result,
      type,
      shape,
    );
  });
}

function elementOfConcatenation([first, ...rest]: readonly Tensor[], axis: number, position: Scalar[]): Scalar {
  if (rest.length === 0) return first.at(position);
  const isHere = position[axis].lt(first.shape[axis]);
  if (isHere.constant) return first.at(position);
  const later = elementOfConcatenation(rest, axis, position.with(axis, position[axis].sub(first.shape[axis])));
  return isHere.constant === 0n ? later : isHere.select(first.at(position), later);
}
