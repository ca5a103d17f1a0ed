// Reading and replacing rectangular parts of a tensor.
import { sliceFields, shapedType, tensor as tensorDialect } from '@weft/dialect-standard';
import { dims, index, type Dim } from '@weft/ir-core';
import { isIntegral, storedTypeOf } from '../element-types.ts';
import { asDestination } from '../materialise.ts';
import { checkTypes } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { exactDimsOf } from '../scalar/symbolic.ts';
import { checkPerAxis, isSmall, isStatic, range, type Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import { Tensor } from '../tensor.ts';
import { generate } from './elementwise.ts';
import { uniformly } from './layout.ts';
import { scatter } from './scatter.ts';

/** Evenly spaced positions along each axis. */
export interface Window {
  readonly offsets: Shape;
  readonly sizes: Shape;
  readonly strides: Shape;
}

/** The elements from `starts` up to `limits`, which must be in bounds. */
export function slice(x: Tensor, starts: Shape, limits: Shape, strides: Shape = starts.map(() => 1)): Tensor {
  const { builder, shape } = x;
  checkPerAxis(builder, shape, { starts, limits, strides });
  const explain = (show: (sizes: Shape) => string): string =>
    `the slice from ${show(starts)} to ${show(limits)} doesn't fit in the shape ${show(shape)}`;
  const sizes = shape.map((size, axis) => {
    builder.requireAtMost(1, strides[axis], (show) => `the strides ${show(strides)} must be positive`);
    builder.requireAtMost(0, starts[axis], explain);
    builder.requireAtMost(starts[axis], limits[axis], explain);
    builder.requireAtMost(limits[axis], size, explain);
    return dims.ceilDiv(dims.sub(limits[axis], starts[axis]), strides[axis]);
  });
  return extract(x, { offsets: starts, sizes, strides });
}

/** `size` elements along one axis, from `start` on. */
export function sliceAxis(x: Tensor, axis: number, start: Dim, size: Dim): Tensor {
  return slice(x, x.shape.map((): Dim => 0).with(axis, start), x.shape.with(axis, dims.add(start, size)));
}

/** The part of shape `sizes` at `starts`, each of which is first clamped so that the part fits. */
export function dynamicSlice(x: Tensor, starts: readonly (Tensor | Dim)[], sizes: Shape): Tensor {
  checkPerAxis(x.builder, x.shape, { starts, sizes });
  x.builder.requireSizes(sizes);
  const placement = new Placement(x, starts, sizes);
  if (placement.window) return extract(x, placement.window);
  return x.mapParts(
    (part) => uniformly(part, sizes) ?? generate(x.builder, sizes, (position) => part.at(placement.locate(position))),
  );
}

/** `x` with `update` at `starts`, each of which is first clamped so that the update fits. */
export function updateSlice(x: Tensor, update: Tensor, starts: readonly (Tensor | Dim)[]): Tensor {
  const { builder } = x;
  checkTypes(builder, 'an update', [update], [x.type]);
  checkPerAxis(builder, x.shape, { starts, 'axes in an update': update.shape });
  const placement = new Placement(x, starts, update.shape);
  if (placement.window) return insert(x, update, placement.window);
  const locate = (position: Scalar[]): Scalar[] => placement.locate(position);
  return scatter([x], [update], locate, (_, updates) => updates, range(x.rank))[0];
}

/** Where a part lies in a whole. A start that depends on data stays in its tensor, so that the host need not wait. */
class Placement {
  /** Set if the host knows every start. */
  readonly window: Window | undefined;
  private readonly starts: readonly (Tensor | Dim)[];
  private readonly slack: Shape;

  constructor({ builder, shape }: Tensor, starts: readonly (Tensor | Dim)[], sizes: Shape) {
    this.slack = shape.map((size, axis) => {
      builder.requireAtMost(sizes[axis], size, (show) => `the shape ${show(sizes)} doesn't fit in ${show(shape)}`);
      return builder.areEqual(sizes[axis], size) ? 0 : dims.sub(size, sizes[axis]);
    });
    this.starts = starts.map((start, axis) => {
      if (start instanceof Tensor && (start.rank > 0 || !isIntegral(start.type))) {
        builder.invalid(`a start must be one integer, not ${start}`);
      }
      const known = this.slack[axis] === 0 ? 0 : start instanceof Tensor ? knownStart(start) : start;
      return known === undefined ? start : dims.min(dims.max(known, 0), this.slack[axis]);
    });
    const offsets = this.starts.filter((start): start is Dim => !(start instanceof Tensor));
    this.window = offsets.length === shape.length ? { offsets, sizes, strides: shape.map(() => 1) } : undefined;
  }

  /** The position in the whole, for one in the part. */
  locate(position: readonly Scalar[]): Scalar[] {
    return this.starts.map((start, axis) => {
      if (start === 0) return position[axis];
      return position[axis].add(
        start instanceof Tensor ? start.at([]).convert(index).clamp(0, this.slack[axis]) : start,
      );
    });
  }
}

function knownStart(start: Tensor): Dim | undefined {
  return start.isKnown ? exactDimsOf(start.at([]))?.[0] : undefined;
}

function coversAll({ builder, shape }: Tensor, { sizes }: Window): boolean {
  return sizes.every((size, axis) => builder.areEqual(size, shape[axis]));
}

function windowFields(builder: TensorBuilder, { offsets, sizes, strides }: Window): ReturnType<typeof sliceFields> {
  const emitter = builder.host.sizes;
  return sliceFields({ offsets: emitter.mixed(offsets), sizes: emitter.mixed(sizes), strides: emitter.mixed(strides) });
}

/** The part of `x` in a window that is known to be in bounds. */
export function extract(x: Tensor, window: Window): Tensor {
  const { builder } = x;
  const { offsets, sizes, strides } = window;
  if (coversAll(x, window)) return x.withShape(sizes);
  return x.mapParts((part) => {
    const { contents } = part;
    const uniform = uniformly(part, sizes);
    if (uniform) return uniform;
    if (builder.isInKernel || (part.isKnown && isSmall(sizes) && isStatic([...offsets, ...strides]))) {
      return generate(builder, sizes, (at) => part.at(at.map((i, axis) => i.mul(strides[axis]).add(offsets[axis]))));
    }
    if (contents.kind === 'broadcast') {
      const pick = (list: Shape, unit: number): Shape => contents.axes.map((axis) => list[axis] ?? unit);
      const inner = { offsets: pick(offsets, 0), sizes: pick(sizes, 1), strides: pick(strides, 1) };
      return extract(contents.source, inner).expanded(sizes, contents.axes);
    }
    const fields = { source: part.value, ...windowFields(builder, window) };
    const resultTypes = [shapedType(sizes, storedTypeOf(part.type))];
    return Tensor.stored(
      builder,
      tensorDialect.extractSlice.build(builder.ir, fields, { resultTypes }).result,
      part.type,
      sizes,
    );
  });
}

/** `x` with `update` in a window that is known to be in bounds, and that has the update's shape. */
export function insert(x: Tensor, update: Tensor, window: Window): Tensor {
  const { builder, shape } = x;
  const { offsets, sizes, strides } = window;
  if (sizes.includes(0)) return x;
  if (coversAll(x, window)) return update.withShape(shape);
  return x.mapParts((part, which) => {
    if (builder.isInKernel || (part.isKnown && update.isKnown && isSmall(shape) && isStatic(offsets))) {
      return generate(builder, shape, (position) => {
        const distances = position.map((at, axis) => at.sub(offsets[axis]));
        const steps = distances.map((distance, axis) => distance.div(strides[axis]));
        const hits = distances.map((distance, axis) =>
          distance.ge(0).and(distance.rem(strides[axis]).eq(0)).and(steps[axis].lt(sizes[axis])),
        );
        return hits.reduce((a, b) => a.and(b)).select(update[which].at(steps), part.at(position));
      });
    }
    const fields = { source: update[which].value, destination: asDestination(part), ...windowFields(builder, window) };
    return Tensor.stored(builder, tensorDialect.insertSlice.build(builder.ir, fields).result, part.type, shape);
  });
}
