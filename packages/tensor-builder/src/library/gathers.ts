// Reading and writing at positions that tensors hold. A negative index counts from the end. One that is still out of range
// is clamped by a read and dropped by a write, unless it is known while compiling or its axis is empty. Those are errors.
import { dims, i32, i64, index, type Dim } from '@weft/ir-core';
import { domainOf, workingTypeOf } from '../element-types.ts';
import { commonShape, shapesOf, stretch } from '../ops/broadcasting.ts';
import { generate, map } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import type { Combiner } from '../ops/reduction.ts';
import { scatter } from '../ops/scatter.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { isStatic, normaliseAxis, otherAxes, range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { floorDivide } from './arithmetic.ts';
import { checkedPosition, select } from './slices.ts';

/** Gives an element's new value. */
export type Update = (old: Scalar, update: Scalar) => Scalar;

/** A mean of integers rounds down. */
export type ScatterReduction = 'add' | 'mul' | 'max' | 'min' | 'mean';

/** A set of places in a tensor, which may repeat, arranged in a shape of their own. */
export class Places {
  /** Two places that differ along any of `distinctAxes` are never one. */
  constructor(
    private readonly tensor: Tensor,
    readonly shape: Shape,
    private readonly locate: (position: Scalar[]) => Scalar[],
    private readonly distinctAxes: readonly number[],
  ) {}

  read(): Tensor {
    return generate(this.tensor.builder, this.shape, (position) => this.tensor.at(this.locate(position)));
  }

  /** The tensor after `updates` are combined into these places in row-major order. By default, the last one wins. */
  write(updates: Tensor, combine: Update = (_, update) => update): Tensor {
    return this.writeTogether([this.tensor], [updates], ([a], [b]) => [combine(a, b)])[0];
  }

  /** `write` by a named rule. Without `includesOld`, an element that is updated at all starts from its first update. */
  reduce(updates: Tensor, reduction: ScatterReduction, includesOld = true): Tensor {
    const { tensor, shape } = this;
    const { builder, type } = tensor;
    const combine: Update = (old, update) => old[reduction === 'mean' ? 'add' : reduction](update);
    if (includesOld && reduction !== 'mean') return this.write(updates, combine);
    // A mean must not overflow on its way.
    const wide = reduction === 'mean' && type.kind === 'integer' && type.width < 64 ? i64 : workingTypeOf(type);
    const [total, count] = this.writeTogether(
      [tensor.convert(wide), builder.full(tensor.shape, Number(includesOld), i32)],
      [updates.convert(wide), builder.full(shape, 1, i32)],
      ([old, seen], [update, one]) => [seen.eq(0).select(update, combine(old, update)), seen.add(one)],
    );
    if (reduction !== 'mean') return total.convert(type);
    return map([total, count], (sum, seen) => {
      const divisor = seen.max(1).convert(wide);
      return (wide.kind === 'integer' ? floorDivide(sum, divisor) : sum.div(divisor)).convert(type);
    });
  }

  /** `write`, into these places of several tensors of that shape at once. */
  writeTogether(targets: readonly Tensor[], updates: readonly Tensor[], combine: Combiner): Tensor[] {
    const fitted = updates.map((each) => conform(each, this.shape));
    return scatter(targets, fitted, this.locate, combine, this.distinctAxes);
  }
}

/** Along an empty axis no index is in range, so `x` may be empty only if the `places` that index it, by their shape, are too. */
export function requireIndexable({ builder, shape }: Tensor, places: Shape): void {
  shape.forEach((size, axis) => {
    if (places.some((other) => builder.areEqual(other, size))) return;
    builder.requireAtMost(dims.min(dims.product(places), 1), size, (show) => {
      return `axis ${axis} of the shape ${show(shape)} is empty, so no index is in range`;
    });
  });
}

function checkIndices(x: Tensor, indices: Tensor, axes: readonly number[]): void {
  const domain = domainOf(indices.type);
  if (domain !== 'signed' && domain !== 'unsigned') x.builder.invalid(`indices must be integers, but are ${indices}`);
  indices.integers?.forEach((position, at) => {
    const axis = axes[at % axes.length];
    if (isStatic([position, x.shape[axis]])) checkedPosition(x, axis, position);
  });
}

function wrapped(element: Scalar, size: Dim): Scalar {
  const position = element.convert(index);
  return position.lt(0).select(position.add(size), position);
}

/** Whole slices along one axis, which the axes of `indices` replace. */
export function slicesAt(x: Tensor, indices: Tensor, axis: number): Places {
  const at = normaliseAxis(x.builder, axis, x.rank);
  return placesAt(x, [...range(at).map(() => undefined), indices]);
}

/** The rows that a vector of `bins` names, for a write that counts on dropping those out of range, even if they are known. */
export function binsAt(x: Tensor, bins: Tensor): Places {
  const locate = ([at, ...others]: Scalar[]): Scalar[] => [wrapped(bins.at([at]), x.shape[0]), ...others];
  return new Places(x, x.shape.with(0, bins.shape[0]), locate, range(x.rank).slice(1));
}

/** Reads `slicesAt`. One index that the host knows makes it a view. */
export function gather(x: Tensor, indices: Tensor, axis: number): Tensor {
  const places = slicesAt(x, indices, axis);
  const known = indices.integers;
  return known?.length === 1 ? select(x, axis, known[0]).reshape(places.shape) : places.read();
}

/** One element for each of `indices`, which gives its position along `axis`. Along the others it has that of the index. */
export function elementsAt(x: Tensor, indices: Tensor, axis: number): Places {
  const { builder, shape } = x;
  const at = normaliseAxis(builder, axis, x.rank);
  if (indices.rank !== x.rank) builder.invalid(`the indices ${indices} must have the rank of ${x}`);
  checkIndices(x, indices, [at]);
  const others = otherAxes(x.rank, [at]);
  for (const other of indices.shape.includes(0) ? [] : others) {
    builder.requireAtMost(indices.shape[other], shape[other], (show) => {
      return `indices of the shape ${show(indices.shape)} don't fit in ${show(shape)} along axis ${other}`;
    });
  }
  requireIndexable(x, indices.shape);
  return new Places(
    x,
    indices.shape,
    (position) => position.with(at, wrapped(indices.at(position), shape[at])),
    others,
  );
}

/** The slices that the vectors along the last axis of `indices` point at. The first `batchRank` axes of both correspond. */
export function slicesAtVectors(x: Tensor, indices: Tensor, batchRank = 0): Places {
  const { builder, shape } = x;
  const length = indices.shape.at(-1) ?? builder.invalid('a tensor of index vectors must have an axis');
  if (typeof length !== 'number') return builder.needsStaticSize('the length of an index vector must not be dynamic');
  if (batchRank < 0 || batchRank >= indices.rank || batchRank + length > x.rank)
    builder.invalid(`the indices ${indices}, with ${batchRank} batch axes, don't suit ${x}`);
  builder.requireEqualShapes(shape.slice(0, batchRank), indices.shape.slice(0, batchRank), (show) => {
    return `the batch axes of ${show(shape)} and of the indices ${show(indices.shape)} differ`;
  });
  const indexed = range(length).map((at) => batchRank + at);
  checkIndices(x, indices, indexed);
  const outer = indices.rank - 1;
  const sizes = [...indices.shape.slice(0, outer), ...shape.slice(batchRank + length)];
  requireIndexable(x, sizes);
  const locate = (position: Scalar[]): Scalar[] => [
    ...position.slice(0, batchRank),
    ...indexed.map((axis, at) => wrapped(indices.at([...position.slice(0, outer), at]), shape[axis])),
    ...position.slice(outer),
  ];
  return new Places(x, sizes, locate, range(sizes.length).toSpliced(batchRank, outer - batchRank));
}

/**
 * NumPy's advanced indexing, where an axis with no indices is taken whole. The indices broadcast together. Their axes take the
 * place of those that they index if those are adjacent, and else come first.
 */
export function placesAt(x: Tensor, indices: readonly (Tensor | undefined)[]): Places {
  const { builder, shape } = x;
  if (indices.length > x.rank) builder.invalid(`there are ${indices.length} indices for ${x}`);
  const indexed = range(indices.length).filter((axis) => indices[axis]);
  const given = indices.filter((each) => each !== undefined);
  given.forEach((each, at) => checkIndices(x, each, [indexed[at]]));
  const common = given.length > 0 ? commonShape(builder, shapesOf(given)) : [];
  const stretched = given.map((each) => stretch(each, common));
  const whole = otherAxes(x.rank, indexed);
  const first = indexed.every((axis, at) => axis === indexed[0] + at) ? (indexed.at(0) ?? 0) : 0;
  const sizes = whole.map((axis) => shape[axis]).toSpliced(first, 0, ...common);
  requireIndexable(x, sizes);
  const rest = range(sizes.length).toSpliced(first, common.length);
  const locate = (position: Scalar[]): Scalar[] =>
    shape.map((size, axis) => {
      if (!indices[axis]) return position[rest[whole.indexOf(axis)]];
      return wrapped(stretched[indexed.indexOf(axis)].at(position.slice(first, first + common.length)), size);
    });
  return new Places(x, sizes, locate, rest);
}

/** The elements at `offset`, and from there by `strides`, of `x` in row-major order. They must all lie within it. */
export function stridedPlaces(x: Tensor, shape: Shape, strides: Shape, offset: Dim): Places {
  const { builder } = x;
  const count = dims.product(x.shape);
  if (strides.length !== shape.length)
    builder.invalid(`${shape.length} sizes need as many strides, not ${strides.length}`);
  builder.requireSizes(shape);
  const reach = dims.weightedSum(
    shape.map((size) => dims.sub(size, 1)),
    strides,
    dims.add(offset, 1),
  );
  const isEmpty = dims.equal(dims.product(shape), 0);
  const explain = (show: (sizes: Dim | Shape) => string): string =>
    `the sizes ${show(shape)} with the strides ${show(strides)} from ${show(offset)} don't fit in ${show(x.shape)}`;
  for (const each of [offset, ...strides]) builder.requireAtMost(0, each, explain);
  builder.requireAtMost(dims.mul(reach, dims.sub(1, isEmpty)), count, explain);
  const locate = (position: Scalar[]): Scalar[] => [
    position.reduce((sum, at, axis) => sum.add(at.mul(strides[axis])), builder.scalar(offset, index)),
  ];
  return new Places(x.reshape([count]), shape, locate, []);
}
